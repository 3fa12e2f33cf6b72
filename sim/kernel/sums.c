/* A batch's counts, added to the sums over replicates. */
#include "sim/kernel/form.h"

static inline __attribute__((always_inline)) void
sum_up(const hs_labels_t *labels, uint32_t *counts, size_t num_reps, hs_label_sum_t *restrict sums)
{
    const hs_label_t *label = (const hs_label_t *) labels->labels->data;
    uint32_t *rows = counts + HS_FIRST_LABEL_ROW * num_reps;
    for (size_t i = 0; i < labels->terms->len; i++) {
        const hs_row_term_t term = g_array_index(labels->terms, hs_row_term_t, i);
        uint32_t *restrict row = counts + term.row * num_reps;
        const uint32_t *restrict from = counts + term.from * num_reps;
#pragma omp simd
        for (size_t m = 0; m < num_reps; m++) {
            row[m] += (from[m] ^ term.flip) - term.flip;
        }
    }
    /* A replicate without horses has a count of 0 out of 0, which is neither lost nor fixed. */
    uint32_t empty = 0;
    for (size_t m = 0; m < num_reps; m++) {
        empty += counts[HS_ROW_HORSES * num_reps + m] == 0;
    }
    for (size_t k = 0; k < labels->first[HS_NUM_LABEL_KINDS]; k++) {
        const uint32_t *restrict count = rows + k * num_reps;
        const uint32_t *restrict whole = counts + label[k].whole * num_reps;
        uint32_t sum = 0;
        uint32_t lost_and_fixed = 0;
        uint64_t squares = 0;
#pragma omp simd reduction(+ : sum, lost_and_fixed, squares)
        for (size_t m = 0; m < num_reps; m++) {
            sum += count[m];
            squares += (uint64_t) count[m] * count[m];
            lost_and_fixed += (count[m] == 0 ? 1U : 0) + (count[m] == whole[m] ? 1U << 16 : 0);
        }
        sums[k].sum += sum;
        sums[k].squares += squares;
        sums[k].lost += (lost_and_fixed & 0xffff) - empty;
        sums[k].fixed += (lost_and_fixed >> 16) - empty;
    }
}

void
FORM(sum_up)(const hs_labels_t *labels, uint32_t *counts, size_t num_reps, hs_label_sum_t *sums)
{
    /* Knowing the number of replicates spares each label's loop its set-up and its tail. */
    if (num_reps % 16 == 0) {
        sum_up(labels, counts, num_reps & ~(size_t) 15, sums);
    } else if (num_reps == 1) {
        sum_up(labels, counts, 1, sums);
    } else {
        sum_up(labels, counts, num_reps, sums);
    }
}
