/* Foals: places, parents, gametes. */
#include "sim/kernel/copies.h"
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
draw_and_fetch(hs_tile_t *restrict tile, hs_breeding_herd_t herd, size_t stride, bool panmictic)
{
    enum { STEP = 16, LAG = STEP, LINE_WORDS = 8 };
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
    /* Passing on lines is long enough work to fetch their rows. */
    const bool fetches = panmictic && (stride == 2 || !has_lines(tile->model));
    for (size_t from = 0; from < count + LAG; from += STEP) {
        if (from < count) {
#pragma omp simd
            for (size_t k = 0; k < STEP; k++) {
                const size_t i = from + k;
                draw_four(random + i, HS_TILE, seed, 0, place[i], first_replicate + rep[i], when,
                          attempt);
                if (!panmictic) {
                    continue;
                }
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
                for (int side = 0; fetches && side < 2; side++) {
                    fetch_row(&herd.rows[tile->parent[side][i] * stride], stride);
                }
            }
            /* Other cores still hold the rows of two generations ago, and are slow to let go. */
            const hs_word_t *foals =
                herd.foals + (herd.first_place + (size_t) place[from - LAG]) * stride;
            for (size_t word = 0; stride <= LINE_WORDS && word < STEP * stride;
                 word += LINE_WORDS) {
                __builtin_prefetch(foals + word, 1);
            }
        }
    }
}

void
FORM(start_tries)(hs_tile_t *tile, uint32_t stallions, bool random_sex,
                  const hs_breeding_herd_t *herd)
{
    if (herd->panmictic) {
        BY_STRIDE(tile->model->genome.stride, draw_and_fetch(tile, *herd, step, true);)
    } else {
        draw_and_fetch(tile, *herd, tile->model->genome.stride, false);
    }
    size_t columns = HS_RANDOM_MEIOSIS + 2 * tile->model->genome.num_words;
    for (unsigned call = 1; 4 * call < columns; call++) {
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

/* One word of a block's parents. */
typedef struct {
    _Alignas(64) hs_word_t sides[2][ROW_BLOCK];
} block_copies_t;

/* A set bit in `segregation` passes on the copy that the parent had from its own sire. `kept` may
 * be NULL. */
static inline __attribute__((always_inline)) void
pass_on_alleles(hs_tile_t *tile, size_t first, size_t count, size_t word, int side,
                const hs_word_t *parents, size_t stride, block_copies_t *kept)
{
    const hs_word_masks_t masks = tile->model->genome.words[word];
    const hs_word_t *segregation = tile->random[HS_RANDOM_MEIOSIS + 2 * word + side];
    hs_word_t *gamete = tile->words[2 * word + side];
    /* Told that there is only one word, the compiler saves an addition for each parent. */
    parents += stride == 2 ? 0 : 2 * word;
    for (size_t i = first; i < first + count; i += SIDE) {
        vector_t copies[2];
        load_copies(parents, stride, tile->parent[side], i, copies);
        if (kept != NULL) {
            store_vector(kept->sides[0] + i - first, copies[0]);
            store_vector(kept->sides[1] + i - first, copies[1]);
        }
        /* The borrow spreads each field's lowest bit across the field. */
        vector_t from_sire =
            (masks.highest - (load_vector(segregation + i) & masks.lowest)) ^ masks.highest;
        store_vector(gamete + i, (copies[0] & from_sire) | (copies[1] & ~from_sire));
    }
}

static void
reduce_fertility(hs_fertility_factor_t fertility, const block_copies_t *copies, size_t count,
                 uint32_t *restrict chance)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        bool fits = hs_pattern_fits(fertility.parents, copies->sides[0][i], copies->sides[1][i]);
        /* NOLINTNEXTLINE(clang-analyzer-core.*): `chance` is set wherever there is a factor. */
        chance[i] = fits ? chance[i] * fertility.factor / HS_CERTAIN : chance[i];
    }
}

static inline __attribute__((always_inline)) void
pass_on_block(hs_tile_t *tile, size_t first, size_t count, const hs_word_t *parents,
              uint32_t *chance)
{
    const hs_genome_t *genome = &tile->model->genome;
    const GArray *factors = tile->model->hazards.fertility_factors;
    for (size_t word = 0; word < genome->num_words; word++) {
        for (int side = 0; side < 2; side++) {
            block_copies_t copies;
            BY_STRIDE(genome->stride, pass_on_alleles(tile, first, count, word, side, parents, step,
                                                      factors->len > 0 ? &copies : NULL);)
            HS_FOR_EACH (const hs_fertility_factor_t, factor, factors) {
                if (factor->parents.word == word) {
                    reduce_fertility(*factor, &copies, count, chance + first);
                }
            }
        }
    }
    if (has_lines(tile->model)) {
        FORM(inherit_lines)(tile, first, count, parents);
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
    /* With lines, each block fetches the next. */
    const size_t fetched = has_lines(tile->model) && tile->model->lane_shift == 0
                               ? MIN(tile->count, ROW_BLOCK)
                           : has_wide_rows(tile->model) ? tile->count
                                                        : 0;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < fetched; i++) {
            fetch_row(parents + tile->parent[side][i] * genome->stride, genome->stride);
        }
    }
    for (size_t i = tile->count; i < padded(tile->count); i++) {
        tile->parent[HS_FROM_SIRE][i] = tile->parent[HS_FROM_DAM][i] = 0;
    }
    BY_BLOCK(padded(tile->count), pass_on_block(tile, first, length, parents, chance);)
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

/* Both sides of a word, for the `listed` rows, or if that is NULL for those from `out` on. */
static inline __attribute__((always_inline)) void
store_word(const hs_tile_t *tile, size_t column, hs_word_t *out, size_t stride,
           const uint32_t *listed)
{
    const hs_word_t *first = tile->words[column], *second = tile->words[column + 1];
    const size_t count = tile->count;
    size_t i = 0;
    for (; i + SIDE <= count; i += SIDE) {
        store_copies(out, stride, listed, i, load_vector(first + i), load_vector(second + i));
    }
    for (; i < count; i++) {
        hs_word_t *copies = out + row_at(listed, i) * stride;
        copies[0] = first[i];
        copies[1] = second[i];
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
    const size_t first = hs_row_of(rep[0], first_place + place[0], capacity, shift);
    const size_t last = hs_row_of(rep[count - 1], first_place + place[count - 1], capacity, shift);
    if (tile->in_row_order && last - first == count - 1 && stride % HS_BLOCK != 0) {
        if (has_wide_rows(tile->model)) {
            fetch_row(rows + first * stride, count * stride);
        }
        for (size_t word = 0; word < stride; word += 2) {
            BY_STRIDE(stride, store_word(tile, word, rows + first * step + word, step, NULL);)
        }
        return;
    }
    _Alignas(64) uint32_t row[HS_TILE];
#pragma omp simd
    for (size_t i = 0; i < padded(count); i++) {
        row[i] = hs_row_of(rep[i], first_place + place[i], capacity, shift);
    }
    if (stride % HS_BLOCK == 0) {
        FORM(store_blocks)(tile, rows, row);
        return;
    }
    for (size_t i = 0; has_wide_rows(tile->model) && i < count; i++) {
        fetch_row(rows + row[i] * stride, stride);
    }
    for (size_t word = 0; word < stride; word += 2) {
        store_word(tile, word, rows + word, stride, row);
    }
}
