/* Transposed tiles: one bit for each horse, so that rules are gates and counts are popcounts. */
#include "sim/kernel/copies.h"

/* Swaps the high part of each of a's fields with the low part of b's. */
#define SWAP(a, b, width, low)                                                                     \
    do {                                                                                           \
        hs_word_t old = (a);                                                                       \
        (a) = (old & (low)) | ((b) << (width) & ~(low));                                           \
        (b) = (old >> (width) & (low)) | ((b) & ~(low));                                           \
    } while (0)

/* Three of the six steps of a 64 by 64 transposition, on eight words that are `step` apart. */
static inline __attribute__((always_inline)) void
transpose_eight(const hs_word_t *in, hs_word_t *out, size_t step, unsigned width, hs_word_t low4,
                hs_word_t low2, hs_word_t low1)
{
    hs_word_t a = in[0], b = in[step], c = in[2 * step], d = in[3 * step];
    hs_word_t e = in[4 * step], f = in[5 * step], g = in[6 * step], h = in[7 * step];
    SWAP(a, e, 4 * width, low4);
    SWAP(b, f, 4 * width, low4);
    SWAP(c, g, 4 * width, low4);
    SWAP(d, h, 4 * width, low4);
    SWAP(a, c, 2 * width, low2);
    SWAP(b, d, 2 * width, low2);
    SWAP(e, g, 2 * width, low2);
    SWAP(f, h, 2 * width, low2);
    SWAP(a, b, width, low1);
    SWAP(c, d, width, low1);
    SWAP(e, f, width, low1);
    SWAP(g, h, width, low1);
    out[0] = a, out[step] = b, out[2 * step] = c, out[3 * step] = d;
    out[4 * step] = e, out[5 * step] = f, out[6 * step] = g, out[7 * step] = h;
}

/* Transposes each 8 by 8 square of bits that a byte makes with those of the next seven planes. */
static inline __attribute__((always_inline)) void
transpose_bytes(hs_plane_t *planes)
{
    hs_word_t *eight = (hs_word_t *) planes;
#pragma omp simd
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        transpose_eight(eight + lane, eight + lane, HS_LANES, 1, 0x0f0f0f0f0f0f0f0fU,
                        0x3333333333333333U, 0x5555555555555555U);
    }
}

/* What the first half of a transposition leaves for one byte, which is less work than all eight. */
static inline __attribute__((always_inline)) void
pick_byte(const hs_word_t *restrict column, hs_word_t shift, hs_word_t *restrict out)
{
#pragma omp simd
    for (size_t i = 0; i < 8 * HS_LANES; i++) {
        hs_word_t bytes = 0;
#pragma GCC unroll 8
        for (size_t k = 0; k < 8; k++) {
            bytes |= (column[i + k * 8 * HS_LANES] >> shift & 0xff) << 8 * k;
        }
        out[i] = bytes;
    }
}

/* Transposes a column into 64 planes, each lane by itself. Only those of `bytes` are needed. */
static void
transpose(const hs_word_t *restrict column, unsigned bytes, hs_plane_t *planes)
{
    enum { MOST_PICKED = 2 };
    const bool picking = __builtin_popcount(bytes) <= MOST_PICKED;
    hs_word_t *restrict out = (hs_word_t *) planes;
    if (!picking) {
#pragma omp simd
        for (size_t i = 0; i < 8 * HS_LANES; i++) {
            transpose_eight(column + i, out + i, 8 * HS_LANES, 8, 0x00000000ffffffffU,
                            0x0000ffff0000ffffU, 0x00ff00ff00ff00ffU);
        }
    }
    for (; bytes != 0; bytes &= bytes - 1) {
        const size_t bit = 8 * (size_t) __builtin_ctz(bytes);
        if (picking) {
            pick_byte(column, bit, out + bit * HS_LANES);
        }
        transpose_bytes((hs_plane_t *) out + bit);
    }
}

static void
transpose_word(hs_tile_t *tile, const hs_circuit_t *circuit, size_t word)
{
    for (size_t column = 2 * word; column < 2 * word + 2; column++) {
        transpose(tile->words[column], circuit->reads_word[word],
                  tile->planes + HS_FIRST_BIT + 64 * column);
    }
}

static inline hs_word_t
gate_lane(const hs_plane_t *planes, hs_gate_t gate, size_t lane)
{
    return read_wire(planes, gate.left, lane) & read_wire(planes, gate.right, lane);
}

static void
run_gates(hs_plane_t *planes, const hs_circuit_t *circuit)
{
    const hs_gate_t *gates = (const hs_gate_t *) circuit->gates->data;
    const size_t count = circuit->gates->len;
    for (size_t i = 0; i < count; i++) {
        const hs_gate_t gate = gates[i];
#pragma omp simd
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            planes[gate.out.plane].lanes[lane] = gate_lane(planes, gate, lane);
        }
    }
}

void
FORM(evaluate_tries)(hs_tile_t *tile, const hs_circuit_t *circuit)
{
    const size_t depth = (tile->count + HS_LANES - 1) / HS_LANES;
    hs_plane_t colts = { 0 };
    for (size_t bit = 0; circuit->reads_sex && bit < depth; bit++) {
#pragma omp simd
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            colts.lanes[lane] |= (hs_word_t) tile->colt[bit * HS_LANES + lane] << bit;
        }
    }
    tile->planes[HS_STALLION_PLANE] = colts;
    for (size_t word = 0; word < circuit->genome->num_words; word++) {
        if (circuit->reads_word[word]) {
            transpose_word(tile, circuit, word);
        }
    }
    run_gates(tile->planes, circuit);
}

/* The tries whose draw goes against their chance to live, once the filter has been evaluated. */
static hs_plane_t
draw_deaths(const hs_tile_t *tile, const hs_circuit_t *filter, const GArray *survival)
{
    const size_t depth = padded(tile->count) / HS_LANES;
    _Alignas(64) double chance[HS_TILE];
    for (size_t i = 0; i < HS_TILE; i++) {
        chance[i] = 0x1p31;
    }
    for (size_t k = 0; k < survival->len; k++) {
        const hs_wire_t wire = hs_circuit_output(filter, HS_FILTER_SURVIVAL + k);
        const double share = hs_survival_at(survival, k)->share;
        for (size_t bit = 0; bit < depth; bit++) {
#pragma omp simd
            for (size_t lane = 0; lane < HS_LANES; lane++) {
                chance[bit * HS_LANES + lane] *=
                    read_wire(tile->planes, wire, lane) >> bit & 1 ? share : 1;
            }
        }
    }
    _Alignas(64) hs_column_t random[4];
    FORM(draw)(tile, SURVIVAL_CALL, random);
    hs_plane_t dead = { 0 };
    for (size_t bit = 0; bit < depth; bit++) {
#pragma omp simd
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            const size_t i = bit * HS_LANES + lane;
            dead.lanes[lane] |= (hs_word_t) ((int32_t) (random[0][i] >> 33) >= chance[i]) << bit;
        }
    }
    return dead;
}

void
FORM(filter)(hs_tile_t *tile, const hs_circuit_t *filter, const GArray *survival)
{
    FORM(evaluate_tries)(tile, filter);
    const hs_plane_t dead =
        survival != NULL ? draw_deaths(tile, filter, survival) : (hs_plane_t){ 0 };
    hs_plane_t lethal, sold;
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        lethal.lanes[lane] =
            read_wire(tile->planes, hs_circuit_output(filter, HS_FILTER_LETHAL), lane);
        sold.lanes[lane] =
            ~read_wire(tile->planes, hs_circuit_output(filter, HS_FILTER_KEEP), lane);
    }
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        for (hs_word_t left = lethal.lanes[lane] | dead.lanes[lane] | sold.lanes[lane]; left != 0;
             left &= left - 1) {
            size_t bit = (size_t) __builtin_ctzll(left);
            uint8_t *result = &tile->result[bit * HS_LANES + lane];
            uint8_t found = lethal.lanes[lane] >> bit & 1 ? HS_LETHAL
                            : dead.lanes[lane] >> bit & 1 ? HS_NOT_SURVIVED
                                                          : HS_SOLD;
            *result = *result == HS_KEPT ? found : *result;
        }
    }
}

void
FORM(split)(hs_tile_t *tile, const hs_span_t *span, size_t column)
{
    const hs_word_t *restrict in = span->rows + column;
    hs_word_t *restrict first = tile->words[column];
    hs_word_t *restrict second = tile->words[column + 1];
    const size_t count = span->count;
    const size_t stride = tile->model->genome.stride;
    size_t i = 0;
    for (; i + SIDE <= count; i += SIDE) {
        vector_t copies[2];
        load_copies(in, stride, NULL, i, copies);
        store_vector(first + i, copies[0]);
        store_vector(second + i, copies[1]);
    }
    for (; i < count; i++) {
        first[i] = in[i * stride];
        second[i] = in[i * stride + 1];
    }
}

void
FORM(evaluate)(hs_tile_t *tile, const hs_circuit_t *circuit, const hs_span_t *span)
{
    if (has_wide_rows(tile->model)) {
        fetch_row(span->rows, span->count * circuit->genome->stride);
    }
    for (size_t word = 0; word < circuit->genome->num_words; word++) {
        if (circuit->reads_word[word]) {
            FORM(split)(tile, span, 2 * word);
            transpose_word(tile, circuit, word);
        }
    }
    tile->planes[HS_STALLION_PLANE] = span->stallions;
    run_gates(tile->planes, circuit);
}

static void
count_carriers(hs_tile_t *tile, const hs_carrier_scan_t *scan, const hs_span_t *span,
               uint32_t *restrict counts, size_t stride)
{
    const hs_word_t *restrict from_sire = tile->words[2 * scan->word + HS_FROM_SIRE];
    const hs_word_t *restrict from_dam = tile->words[2 * scan->word + HS_FROM_DAM];
    const hs_word_t mask = scan->mask, plain = scan->plain;
    const size_t count = padded(span->count);
    _Alignas(64) hs_word_t left[HS_TILE]; /* the fields that are not plain, and not yet counted */
    for (size_t bit = 0; bit < HS_TILE / HS_LANES; bit++) {
#pragma omp simd
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            const size_t i = bit * HS_LANES + lane;
            left[i] = ((from_sire[i] ^ plain) | (from_dam[i] ^ plain)) & mask &
                      -(span->horses.lanes[lane] >> bit & 1);
        }
    }
    _Alignas(64) uint8_t carries[HS_TILE];
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        carries[i] = left[i] != 0;
    }
    /* Each round counts one locus of each carrier, so no branch depends on how many it has. */
    uint16_t list[HS_TILE];
    for (size_t listed = list_marked(carries, count, list), kept = 0; listed > 0;
         listed = kept, kept = 0) {
        for (size_t k = 0; k < listed; k++) {
            const size_t i = list[k];
            const hs_scanned_locus_t locus = scan->by_bit[__builtin_ctzll(left[i])];
            uint32_t row = locus.rows[(from_sire[i] & locus.mask) >> locus.shift << locus.width |
                                      (from_dam[i] & locus.mask) >> locus.shift];
            counts[row * stride + i % HS_LANES] += row != 0;
            hs_mark_row(tile->counted, row);
            left[i] &= ~locus.mask;
            list[kept] = (uint16_t) i;
            kept += left[i] != 0;
        }
    }
}

/* Where vectors have no popcount, adding up ever wider fields beats taking the lanes one by one. */
static inline __attribute__((always_inline)) hs_word_t
count_ones(hs_word_t bits)
{
#if defined(__x86_64__) && !defined(__AVX512VPOPCNTDQ__)
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU;
    bits += bits >> 8;
    bits += bits >> 16;
    return (bits + (bits >> 32)) & 0x7f;
#else
    return (hs_word_t) __builtin_popcountll(bits);
#endif
}

/* Apart from the loop that finds them, since one of mixed widths would get narrower vectors. */
static inline __attribute__((always_inline)) void
add_lanes(const hs_plane_t *restrict found, uint32_t *restrict row)
{
#pragma omp simd
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        row[lane] += (uint32_t) found->lanes[lane];
    }
}

void
FORM(count)(hs_tile_t *tile, const hs_circuit_t *circuit, const hs_span_t *span,
            uint32_t *restrict counts, size_t stride)
{
    HS_FOR_EACH (const hs_carrier_scan_t, scan, circuit->scans) {
        if (!circuit->reads_word[scan->word]) {
            FORM(split)(tile, span, 2 * scan->word);
        }
        count_carriers(tile, scan, span, counts, stride);
    }
    const hs_plane_t *restrict planes = tile->planes;
    const hs_plane_t horses = span->horses;
    const hs_gate_t *counters = (const hs_gate_t *) circuit->counters->data;
    const size_t num_counters = circuit->counters->len;
    /* The next span's rows are fetched meanwhile, a line at a time. */
    const size_t ahead = has_wide_rows(tile->model) ? span->count * circuit->genome->stride : 0;
    for (size_t i = 0; i < num_counters; i++) {
        const hs_gate_t counter = counters[i];
        if (8 * i < ahead) {
            __builtin_prefetch(span->rows + ahead + 8 * i, 0, 2);
        }
        hs_plane_t found;
#pragma omp simd
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            found.lanes[lane] = count_ones((gate_lane(planes, counter, lane) ^ counter.out.flip) &
                                           horses.lanes[lane]);
        }
        add_lanes(&found, counts + counter.out.plane * stride);
    }
}

/* Binary counts of each bit of each lane, a plane for each digit. They take in STEP words a lane at
 * a time, by carry-save addition. */
enum { DIGITS = 8, STEP = 8, STEP_ROWS = STEP * HS_LANES, MOST_ROWS = 255 / STEP * STEP_ROWS };

/* Returns the carry. */
static inline __attribute__((always_inline)) vector_t
add_to_digit(vector_t *digit, vector_t a, vector_t b)
{
    const vector_t old = *digit;
    *digit = old ^ a ^ b;
    return (a & b) | (old & (a | b));
}

static inline __attribute__((always_inline)) void
add_step(vector_t digits[DIGITS], const vector_t words[STEP])
{
    vector_t fours[2];
#pragma GCC unroll 2
    for (size_t k = 0; k < 2; k++) {
        const vector_t two = add_to_digit(&digits[0], words[4 * k], words[4 * k + 1]);
        fours[k] = add_to_digit(&digits[1], two,
                                add_to_digit(&digits[0], words[4 * k + 2], words[4 * k + 3]));
    }
    vector_t carry = add_to_digit(&digits[2], fours[0], fours[1]);
#pragma GCC unroll 8
    for (size_t digit = 3; digit < DIGITS; digit++) {
        carry = add_to_digit(&digits[digit], carry, (vector_t){ 0 });
    }
}

/* Of the SIDE lanes from `lane` on: the rows with a bit set on both sides, and those with it clear.
 */
static inline __attribute__((always_inline)) void
add_rows(const hs_word_t *word, size_t count, size_t row_words, size_t lane,
         hs_plane_t digits[2][DIGITS])
{
    vector_t sums[2][DIGITS] = { 0 };
    for (size_t from = 0; from < count; from += STEP_ROWS) {
        const hs_word_t *copies = word + from * row_words;
        size_t stride = row_words;
        _Alignas(64) hs_word_t last[2 * STEP_ROWS];
        if (count - from < STEP_ROWS) {
            /* A heterozygote is counted by neither kind of counter. */
            static const hs_word_t padding[2] = { 0, UINT64_MAX };
            for (size_t i = 0; i < STEP_ROWS; i++) {
                memcpy(&last[2 * i], from + i < count ? &copies[i * row_words] : padding,
                       sizeof padding);
            }
            copies = last;
            stride = 2;
        }
        vector_t set[STEP], clear[STEP];
#pragma GCC unroll 8
        for (size_t k = 0; k < STEP; k++) {
            vector_t sides[2];
            load_copies(copies, stride, NULL, k * HS_LANES + lane, sides);
            set[k] = sides[0] & sides[1];
            clear[k] = ~(sides[0] | sides[1]);
        }
        add_step(sums[0], set);
        add_step(sums[1], clear);
    }
#pragma GCC unroll 8
    for (size_t digit = 0; digit < DIGITS; digit++) {
        store_vector(&digits[0][digit].lanes[lane], sums[0][digit]);
        store_vector(&digits[1][digit].lanes[lane], sums[1][digit]);
    }
}

static void
count_word_bits(const hs_bit_counters_t *word, const hs_word_t *rows, size_t count,
                size_t row_words, hs_plane_t living, uint32_t *restrict counts, size_t stride)
{
    hs_plane_t digits[2][DIGITS];
    for (size_t lane = 0; lane < HS_LANES; lane += SIDE) {
        BY_STRIDE(row_words, add_rows(rows + 2 * word->word, count, step, lane, digits);)
    }
    /* This leaves the count of bit b in byte b / 8 of plane b % 8. */
    for (int clear = 0; clear < 2; clear++) {
        transpose_bytes(digits[clear]);
    }
    HS_FOR_EACH_OF (const hs_bit_counter_t, counter, word->counters, word->count) {
        const hs_plane_t *bytes = &digits[counter->clear][counter->bit % 8];
        const hs_word_t shift = counter->bit / 8 * 8;
        hs_plane_t found;
#pragma omp simd
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            found.lanes[lane] = bytes->lanes[lane] >> shift & living.lanes[lane] & 0xff;
        }
        add_lanes(&found, counts + counter->row * stride);
    }
}

void
FORM(count_bits)(const hs_circuit_t *circuit, const hs_word_t *rows, size_t count,
                 const hs_plane_t *living, uint32_t *counts, size_t stride)
{
    const size_t row_words = circuit->genome->stride;
    for (size_t from = 0; from < count; from += MOST_ROWS) {
        HS_FOR_EACH (const hs_bit_counters_t, word, circuit->bit_counters) {
            count_word_bits(word, rows + from * row_words, MIN(count - from, MOST_ROWS), row_words,
                            *living, counts, stride);
        }
    }
}

void
FORM(match)(const hs_tile_t *tile, const hs_circuit_t *circuit, size_t count,
            uint8_t *restrict matches)
{
    _Alignas(64) hs_word_t wide[HS_TILE] = { 0 };
    for (size_t k = 0; k < circuit->outputs->len; k++) {
        const hs_wire_t wire = hs_circuit_output(circuit, k);
        for (size_t bit = 0; bit < 64; bit++) {
#pragma omp simd
            for (size_t lane = 0; lane < HS_LANES; lane++) {
                wide[bit * HS_LANES + lane] |= (read_wire(tile->planes, wire, lane) >> bit & 1)
                                               << k;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        matches[i] = (uint8_t) wide[i];
    }
}
