/* Which lines a span's horses still hold. */
#include "sim/kernel/line_columns.h"

void
FORM(list_hues)(const hs_tile_t *tile, const hs_span_t *span, hs_word_t *lists, uint16_t *lengths)
{
    const hs_locus_t *locus = tile->model->lines.hue;
    const hs_line_t line = line_of(tile, locus);
    const hs_word_t mask = hs_locus_mask(locus), none = hs_field_without_value(locus);
    const size_t lanes = (size_t) 1 << tile->model->lane_shift, count = padded(span->count);
    _Alignas(64) hs_column_t copies[2], holds[2];
    for (size_t side = 0; side < 2; side++) {
        const hs_word_t *restrict words = columns_of(tile, hs_locus_field(locus)) + side * HS_TILE;
        const hs_word_t *restrict ids = columns_of(tile, line.id) + side * HS_TILE;
        const hs_word_t *restrict values = columns_of(tile, line.held) + side * HS_TILE;
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            copies[side][i] = hs_field_read(line.id, ids[i]) | hs_field_read(line.held, values[i])
                                                                   << 32;
            holds[side][i] = (words[i] & mask) != none;
        }
    }
    for (size_t lane = 0; lane < lanes; lane++) {
        hs_word_t *list = lists + lane * (2 * HS_TILE / lanes), *next = list;
        const size_t end = lanes > 1
                               ? (size_t) __builtin_popcountll(span->horses.lanes[lane]) * lanes
                               : span->count;
        for (size_t i = lane; i < end; i += lanes) {
#pragma GCC unroll 2
            for (size_t side = 0; side < 2; side++) {
                *next = copies[side][i];
                next += holds[side][i];
            }
        }
        lengths[lane] = (uint16_t) (next - list);
    }
}

/* Where there are few words, a vector loop for each beats setting the bits one by one. */
static void
mark_by_word(const hs_word_t *restrict ids, hs_field_t field, const hs_span_t *span, size_t words,
             hs_word_t *seen)
{
    const hs_word_t mask = hs_field_read(field, UINT64_MAX), shift = field.shift;
    for (size_t first = 0; first < HS_LANES; first += SIDE) {
        for (size_t word = 0; word < words; word++) {
            vector_t bits = { 0 }, left = load_vector(span->horses.lanes + first);
            for (size_t i = first; i < span->count; i += HS_LANES, left >>= 1) {
#pragma GCC unroll 2
                for (size_t side = 0; side < 2; side++) {
                    const vector_t bit =
                        (load_vector(ids + side * HS_TILE + i) >> shift & mask) ^ 64 * word;
                    bits |= (left & 1 & (vector_t) (bit < 64)) << (bit & 63);
                }
            }
            hs_word_t *own = seen + word * HS_LANES + first;
            store_vector(own, load_vector(own) | bits);
        }
    }
}

/* Fetches `blocks` of the `later` rows for every 32 copies, because this leaves memory idle. */
static void
mark_by_copy(const hs_word_t *restrict ids, hs_field_t field, const uint32_t *restrict absent,
             size_t count, uint32_t words, unsigned shift, hs_word_t *restrict seen,
             const hs_word_t *later, size_t blocks)
{
    _Alignas(64) uint32_t bits[2][HS_TILE];
    for (size_t side = 0; side < 2; side++) {
#pragma omp simd
        for (uint32_t i = 0; i < (uint32_t) count; i++) {
            const uint32_t id =
                (uint32_t) hs_field_read(field, ids[side * HS_TILE + i]) | absent[i];
            const uint32_t word = MIN(id >> 6, words) << shift | (i & ((1U << shift) - 1));
            bits[side][i] = word << 6 | (id & 63);
        }
    }
    for (size_t from = 0; from < count; from += 16) {
        for (size_t k = 0; k < blocks; k++, later += HS_BLOCK) {
            __builtin_prefetch(later, 0, 2);
        }
#pragma GCC unroll 32
        for (size_t k = 0; k < 32; k++) {
            const uint32_t bit = bits[k / 16][from + k % 16];
            seen[bit >> 6] |= (hs_word_t) 1 << (bit & 63);
        }
    }
}

void
FORM(mark_founders)(const hs_tile_t *tile, const hs_span_t *span, size_t words, hs_word_t *seen,
                    bool fetches)
{
    const unsigned shift = tile->model->lane_shift;
    const size_t count = padded(span->count);
    const bool by_word = shift > 0 && words <= SIDE / 2;
    _Alignas(64) uint32_t absent[HS_TILE];
    for (size_t from = 0; !by_word && from < count; from += HS_LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            absent[from + lane] = (uint32_t) (span->horses.lanes[lane] >> from / HS_LANES & 1) - 1;
        }
    }
    /* Each marker fetches its share. */
    const size_t share = fetches ? HS_TILE / HS_NUM_MARKERS * tile->model->genome.stride : 0;
    for (size_t marker = 0; marker < HS_NUM_MARKERS; marker++, seen += (words + 1) << shift) {
        const hs_field_t field = marker_id(tile, marker);
        if (by_word) {
            mark_by_word(columns_of(tile, field), field, span, words, seen);
        } else {
            mark_by_copy(columns_of(tile, field), field, absent, count, (uint32_t) words, shift,
                         seen, span->rows - (HS_NUM_MARKERS - marker) * share,
                         share / HS_BLOCK / (HS_TILE / 16));
        }
    }
}
