/* Foals: places, parents, gametes. */
#include "sim/kernel/draw.h"

void
FORM(list)(uint32_t *restrict reps, uint32_t *restrict places, uint32_t count, uint32_t rep,
           uint32_t place, unsigned lane_shift)
{
#pragma omp simd
    for (uint32_t row = 0; row < count; row++) {
        reps[row] = rep + (row & ((1U << lane_shift) - 1));
        places[row] = place + (row >> lane_shift);
    }
}

/* Drawing keeps the vector units busy, and the parents of a large herd must come from far-off
 * memory. So this takes turns between the two in short steps, and the processor does them side by
 * side. */
static inline __attribute__((always_inline)) void
draw_and_fetch(hs_tile_t *restrict tile, hs_panmictic_herd_t herd, size_t stride)
{
    enum { STEP = 16, LAG = STEP, ROWS_IN_LINE = 4 };
    const uint32_t *restrict rep = tile->rep;
    const uint32_t *restrict place = tile->place;
    hs_word_t *restrict random = tile->random[0];
    const uint64_t seed = tile->model->seed;
    const uint64_t first_replicate = tile->first_replicate;
    const uint64_t attempt = tile->attempt;
    const uint64_t when = hs_stream_counter(tile->generation, tile->herd, 0);
    const uint32_t capacity = tile->model->capacity;
    const unsigned shift = tile->model->lane_shift;
    const size_t count = padded(tile->count);
    for (size_t from = 0; from < count + LAG; from += STEP) {
        if (from < count) {
#pragma omp simd
            for (size_t k = 0; k < STEP; k++) {
                const size_t i = from + k;
                draw_four(random + i, HS_TILE, seed, 0, place[i], first_replicate + rep[i], when,
                          attempt);
                uint32_t sire = (uint32_t) ((random[i] >> 32) * herd.stallions >> 32);
                uint32_t dam =
                    herd.stallions + (uint32_t) ((random[i] & UINT32_MAX) * herd.mares >> 32);
                uint32_t first = hs_row_of(rep[i], herd.first_place, capacity, shift);
                tile->parent[HS_FROM_SIRE][i] = first + (sire << shift);
                tile->parent[HS_FROM_DAM][i] = first + (dam << shift);
            }
        }
        if (from >= LAG && shift == 0) {
#pragma GCC unroll 16
            for (size_t k = 0; k < STEP; k++) {
                const size_t i = from - LAG + k;
                for (int side = 0; side < 2; side++) {
                    fetch_row(&herd.rows[tile->parent[side][i] * stride], stride);
                }
            }
            /* Other cores still hold the rows of two generations ago, and are slow to let go. */
            for (size_t i = from - LAG; stride == 2 && i < from; i += ROWS_IN_LINE) {
                __builtin_prefetch(&herd.foals[(herd.first_place + (size_t) place[i]) * stride], 1);
            }
        }
    }
}

void
FORM(start_tries)(hs_tile_t *tile, uint32_t stallions, bool random_sex,
                  const hs_panmictic_herd_t *herd)
{
    if (herd != NULL) {
        BY_STRIDE(tile->model->genome.stride, draw_and_fetch(tile, *herd, step);)
    }
    size_t columns = HS_RANDOM_MEIOSIS + 2 * tile->model->genome.num_words;
    for (unsigned call = herd != NULL; 4 * call < columns; call++) {
        FORM(draw)(tile, call, tile->random + 4 * call);
    }
    const uint32_t *restrict place = tile->place;
    const hs_word_t *restrict events = tile->random[HS_RANDOM_EVENTS];
    const size_t count = padded(tile->count);
    if (random_sex) {
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            tile->colt[i] = (uint32_t) events[i] >> HS_EVENT_SEX;
        }
    } else {
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            tile->colt[i] = place[i] < stallions;
        }
    }
    memset(tile->result, HS_KEPT, sizeof tile->result);
}

void
FORM(pick_slots)(const hs_word_t *restrict random, unsigned half, size_t count,
                 const hs_weight_class_t *classes, size_t num_classes, uint32_t *restrict slots)
{
    for (size_t c = 0; c < num_classes; c++) {
        const hs_weight_class_t weight_class = classes[c];
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            uint32_t number = (uint32_t) (random[i] >> 32 * half);
            uint32_t slot = weight_class.first_slot +
                            (uint32_t) ((number - weight_class.from) * weight_class.scale >>
                                        weight_class.shift);
            uint32_t earlier = slots[i];
            slots[i] = number >= weight_class.from ? slot : earlier;
        }
    }
}

/* Both copies of one word of each parent, side by side. */
static inline __attribute__((always_inline)) void
gather(const uint32_t *restrict parent, size_t count, const hs_word_t *restrict word, size_t stride,
       hs_word_t *restrict copies)
{
    BY_STRIDE(
        stride, _Pragma("GCC unroll 8") for (size_t i = 0; i < count; i++) {
            memcpy(&copies[2 * i], &word[parent[i] * step], 2 * sizeof(hs_word_t));
        })
    for (size_t i = 2 * count; i < 2 * padded(count); i++) {
        copies[i] = 0;
    }
}

/* A sire gives a colt his Y and a filly his X. */
static void
segregate_by_sex(hs_tile_t *tile, size_t word)
{
    const hs_word_t by_sex = tile->model->genome.words[word].sex_linked;
    hs_word_t *restrict segregation = tile->random[HS_RANDOM_MEIOSIS + 2 * word + HS_FROM_SIRE];
    const size_t count = by_sex != 0 ? padded(tile->count) : 0;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        segregation[i] = (segregation[i] & ~by_sex) | (by_sex & -(hs_word_t) tile->colt[i]);
    }
}

/* A set bit in `segregation` passes on the copy that the parent had from its own sire. */
static inline __attribute__((always_inline)) void
pass_on_alleles(hs_tile_t *tile, size_t first, size_t count, size_t word, int side,
                const hs_word_t *restrict copies)
{
    const hs_word_masks_t masks = tile->model->genome.words[word];
    const hs_word_t *restrict segregation =
        tile->random[HS_RANDOM_MEIOSIS + 2 * word + side] + first;
    hs_word_t *restrict gamete = tile->words[2 * word + side] + first;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        /* The borrow spreads each field's lowest bit across the field. */
        hs_word_t from_sire = (masks.highest - (segregation[i] & masks.lowest)) ^ masks.highest;
        gamete[i] = (copies[2 * i] & from_sire) | (copies[2 * i + 1] & ~from_sire);
    }
}

static void
reduce_fertility(hs_fertility_factor_t fertility, const hs_word_t *restrict copies, size_t count,
                 uint32_t *restrict chance)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        bool fits = hs_pattern_fits(fertility.parents, copies[2 * i], copies[2 * i + 1]);
        /* NOLINTNEXTLINE(clang-analyzer-core.*): `chance` is set wherever there is a factor. */
        chance[i] = fits ? chance[i] * fertility.factor / HS_CERTAIN : chance[i];
    }
}

static inline __attribute__((always_inline)) void
pass_on_block(hs_tile_t *tile, size_t first, size_t count, const hs_word_t *parents,
              uint32_t *chance)
{
    const hs_genome_t *genome = &tile->model->genome;
    for (size_t word = 0; word < genome->num_words; word++) {
        _Alignas(64) hs_word_t copies[2][2 * ROW_BLOCK];
        for (int side = 0; side < 2; side++) {
            gather(tile->parent[side] + first, count, parents + 2 * word, genome->stride,
                   copies[side]);
        }
        for (int side = 0; side < 2; side++) {
            pass_on_alleles(tile, first, padded(count), word, side, copies[side]);
            HS_FOR_EACH (const hs_fertility_factor_t, factor,
                         tile->model->hazards.fertility_factors) {
                if (factor->parents.word == word) {
                    reduce_fertility(*factor, copies[side], padded(count), chance + first);
                }
            }
        }
    }
}

void
FORM(inherit)(hs_tile_t *tile, const hs_word_t *parents)
{
    const hs_genome_t *genome = &tile->model->genome;
    const GArray *fertility_factors = tile->model->hazards.fertility_factors;
    _Alignas(64) uint32_t chance[HS_TILE];
    for (size_t i = 0; fertility_factors->len > 0 && i < HS_TILE; i++) {
        chance[i] = HS_CERTAIN;
    }
    for (size_t word = 0; word < genome->num_words; word++) {
        segregate_by_sex(tile, word);
    }
    const bool has_lines = genome->num_lines + genome->num_eye_lines > 0;
    if (has_lines) {
        FORM(inherit_lines)(tile, parents);
    }
    for (int side = 0; !has_lines && has_wide_rows(tile->model) && side < 2; side++) {
        for (size_t i = 0; i < tile->count; i++) {
            fetch_row(parents + tile->parent[side][i] * genome->stride, genome->stride);
        }
    }
    BY_BLOCK(tile->count, pass_on_block(tile, first, length, parents, chance);)
    if (fertility_factors->len > 0) {
        const hs_word_t *restrict events = tile->random[HS_RANDOM_EVENTS];
#pragma omp simd
        for (size_t i = 0; i < HS_TILE; i++) {
            bool failed = (uint32_t) events[i] % HS_CERTAIN >= chance[i];
            uint8_t result = tile->result[i];
            tile->result[i] = (failed & (result == HS_KEPT)) ? HS_NOT_CONCEIVED : result;
        }
    }
}

/* Stores every try: one that is not kept is overwritten by the next try at its place. */
void
FORM(store)(const hs_tile_t *tile, hs_word_t *rows, uint32_t first_place)
{
    const uint32_t *restrict rep = tile->rep;
    const uint32_t *restrict place = tile->place;
    const uint32_t capacity = tile->model->capacity;
    const unsigned shift = tile->model->lane_shift;
    const size_t stride = tile->model->genome.stride;
    const size_t count = tile->count;
    _Alignas(64) uint32_t row[HS_TILE];
#pragma omp simd
    for (size_t i = 0; i < HS_TILE; i++) {
        row[i] = hs_row_of(rep[i], first_place + place[i], capacity, shift);
    }
    if (stride % HS_BLOCK == 0) {
        FORM(store_blocks)(tile, rows, row);
        return;
    }
    /* Places come in the order of their rows, so most tiles are one run of them. */
    uint32_t gaps = 0;
#pragma omp simd reduction(| : gaps)
    for (uint32_t i = 0; i < (uint32_t) count; i++) {
        gaps |= row[i] - row[0] - i;
    }
    for (size_t i = 0; has_wide_rows(tile->model) && i < count; i++) {
        fetch_row(rows + row[i] * stride, stride);
    }
    for (size_t word = 0; word < stride; word += 2) {
        const hs_word_t *restrict first = tile->words[word];
        const hs_word_t *restrict second = tile->words[word + 1];
        hs_word_t *restrict out = rows + word;
        if (gaps == 0 && stride == 2) {
            out += 2 * (size_t) row[0];
#pragma omp simd
            for (size_t i = 0; i < count; i++) {
                out[2 * i] = first[i];
                out[2 * i + 1] = second[i];
            }
            continue;
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            out[row[i] * stride] = first[i];
            out[row[i] * stride + 1] = second[i];
        }
    }
}
