/* The kernel's functions under the names of one form. The build defines HS_FORM. */
#pragma once

#include "sim/kernel/kernel.h"

#define FORM(name) G_PASTE(hs_##name##_, HS_FORM)

/* A try's calls of the generator: the first are for its foal, and the others start here. */
enum { PERTURB_CALLS = 1 << 11, FOUNDER_CALLS = 1 << 12 };

/* Fills four columns. */
void FORM(draw)(const hs_tile_t *tile, unsigned call, hs_column_t *columns);
/* Copies a word of each side from the span's rows to the tile's columns. */
void FORM(split)(hs_tile_t *tile, const hs_span_t *span, size_t column);

void FORM(draw_words)(uint64_t seed, uint64_t replicate, uint64_t when, uint64_t turn,
                      hs_word_t words[HS_BULK_WORDS]);
void FORM(list)(uint32_t *members, uint32_t *places, uint32_t count, uint32_t member,
                uint32_t place, unsigned lane_shift);
void FORM(roll)(hs_tile_t *tile, uint32_t stallions, bool coin, const hs_panmictic_herd_t *herd);
void FORM(pick_slots)(const hs_word_t *random, unsigned half, size_t count,
                      const hs_weight_class_t *tiers, size_t num_tiers, uint32_t *slots);
void FORM(inherit)(hs_tile_t *tile, const hs_word_t *parents);
void FORM(perturb)(hs_tile_t *tile);
void FORM(pick_strains)(hs_tile_t *tile, const hs_founder_sampler_t *founding);
void FORM(found)(hs_tile_t *tile, const hs_founder_sampler_t *founding);
void FORM(filter)(hs_tile_t *tile, const hs_circuit_t *filter);
void FORM(store)(const hs_tile_t *tile, hs_word_t *rows, uint32_t first_place);
void FORM(evaluate)(hs_tile_t *tile, const hs_circuit_t *circuit, const hs_span_t *span);
void FORM(count)(const hs_tile_t *tile, const hs_circuit_t *circuit, const hs_span_t *span,
                 uint32_t *counts, size_t stride);
void FORM(mark)(const hs_tile_t *tile, const hs_circuit_t *circuit, size_t count, uint8_t *marks);
void FORM(search)(hs_tile_t *tile, const hs_span_t *span, hs_plane_t *lacking);
void FORM(sum_lacking)(const hs_timeline_t *timeline, const hs_plane_t *lacking,
                       const hs_plane_t *living, uint64_t *losses);
void FORM(measure)(hs_tile_t *tile, const hs_span_t *span, const hs_plane_t *salts,
                   hs_horse_values_t *measures);
void FORM(take_moments)(const hs_horse_values_t *measures, const hs_span_t *span,
                        const hs_range_t *bands, hs_moments_t moments);
void FORM(sum_up)(const hs_labels_t *labels, uint32_t *counts, size_t members,
                  hs_label_sum_t *sums);

static inline hs_word_t
read_wire(const hs_plane_t *planes, hs_wire_t wire, size_t lane)
{
    return planes[wire.plane].lanes[lane] ^ wire.flip;
}

/* Vector loops run on to a whole number of vectors, so that they need no scalar tail. */
static inline size_t
padded(size_t count)
{
    return (count + 15) & ~(size_t) 15;
}

/* Runs a loop with `step` set to the stride. Rows of one word are the commonest, and the compiler
 * does far better when it knows their stride. */
#define BY_STRIDE(stride, ...)                                                                     \
    if ((stride) == 2) {                                                                           \
        const size_t step = 2;                                                                     \
        __VA_ARGS__                                                                                \
    } else {                                                                                       \
        const size_t step = (stride);                                                              \
        __VA_ARGS__                                                                                \
    }

/* Wide rows are read a word at a time, in passes. Fetching them whole first lets the misses
 * overlap. */
static inline void
fetch_row(const hs_word_t *row, size_t stride)
{
    for (size_t word = 0; word < stride; word += 8) {
        __builtin_prefetch(row + word, 0, 2);
    }
    __builtin_prefetch(row + stride - 1, 0, 2);
}

static inline bool
has_wide_rows(const hs_model_t *model)
{
    return model->genome.stride > 8 && model->lane_shift == 0;
}
