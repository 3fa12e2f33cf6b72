/* The kernel's functions under the names of one form. The build defines HS_FORM. */
#pragma once

#include "sim/kernel/kernel.h"

#define FORM(name) G_PASTE(hs_##name##_, HS_FORM)

void FORM(draw)(const hs_tile_t *tile, unsigned call, hs_column_t *columns);
void FORM(roll)(hs_tile_t *tile, uint32_t stallions, bool coin);
void FORM(pick)(hs_tile_t *tile, uint32_t first_place, uint32_t stallions, uint32_t mares);
void FORM(inherit)(hs_tile_t *tile, const hs_word_t *parents);
void FORM(pick_strains)(hs_tile_t *tile, const hs_founding_t *founding);
void FORM(found)(hs_tile_t *tile, const hs_founding_t *founding);
void FORM(judge)(hs_tile_t *tile, const hs_circuit_t *judge);
void FORM(store)(const hs_tile_t *tile, hs_word_t *rows, uint32_t first_place);
void FORM(survey)(hs_tile_t *tile, const hs_circuit_t *circuit, const hs_span_t *span);
void FORM(count)(const hs_tile_t *tile, const hs_circuit_t *circuit, const hs_span_t *span,
                 uint32_t *counts, size_t stride);
void FORM(weigh)(const hs_tile_t *tile, const hs_circuit_t *circuit, const hs_regime_t *regime,
                 size_t count, double *weights);
void FORM(sum_up)(const hs_labels_t *labels, uint32_t *counts, size_t members,
                  hs_label_sum_t *sums);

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
