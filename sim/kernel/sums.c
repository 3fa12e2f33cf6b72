/* A batch's counts, added to the sums over replicates. */
#include "sim/kernel/form.h"

#define INLINE static inline __attribute__((always_inline))

enum { MOST_LANES = 16, AHEAD = 32 };

/* Adds the terms from `first` on that are for one row, and returns their end. The sum stays in a
 * register, `lanes` replicates at a time. */
INLINE const hs_row_term_t *
add_terms(const hs_row_term_t *first, const hs_row_term_t *end, uint32_t *counts, size_t num_reps,
          size_t lanes)
{
    const size_t row = first->row;
    const hs_row_term_t *term = first;
    for (size_t rep = 0; rep < num_reps; rep += lanes) {
        uint32_t sum[MOST_LANES];
        memcpy(sum, counts + row * num_reps + rep, lanes * sizeof *sum);
        for (term = first; term < end && term->row == row; term++) {
            const uint32_t *from = counts + term->from * num_reps + rep;
            const uint32_t flip = term->flip;
#pragma omp simd
            for (size_t m = 0; m < lanes; m++) {
                sum[m] += (from[m] ^ flip) - flip;
            }
        }
        memcpy(counts + row * num_reps + rep, sum, lanes * sizeof *sum);
    }
    return term;
}

/* A replicate without horses has a count of 0 out of 0, which is neither held nor fixed. */
INLINE void
add_label(const uint32_t *restrict count, const uint32_t *restrict whole, size_t num_reps,
          uint32_t empty, hs_label_sum_t *restrict sums)
{
    uint32_t sum = 0;
    uint32_t held_and_fixed = 0;
    uint64_t squares = 0;
#pragma omp simd reduction(+ : sum, held_and_fixed, squares)
    for (size_t m = 0; m < num_reps; m++) {
        sum += count[m];
        squares += (uint64_t) count[m] * count[m];
        held_and_fixed += (count[m] != 0 ? 1U : 0) + (count[m] == whole[m] ? 1U << 16 : 0);
    }
    sums->sum += sum;
    sums->squares += squares;
    sums->held += held_and_fixed & 0xffff;
    sums->fixed += (held_and_fixed >> 16) - empty;
}

INLINE void
sum_up(const hs_labels_t *labels, uint64_t *counted, uint32_t *counts, size_t num_reps,
       size_t lanes, hs_label_sum_t *restrict sums)
{
    const size_t num_words = hs_row_words(labels);
    const hs_row_term_t *terms = (const hs_row_term_t *) labels->scanned_terms->data;
    for (size_t word = 0; word < num_words; word++) {
        for (uint64_t left = counted[word] & labels->scanned[word]; left != 0; left &= left - 1) {
            const uint32_t *first = &labels->first_term[64 * word + __builtin_ctzll(left)];
            for (uint32_t i = first[0]; i < first[1]; i++) {
                add_terms(&terms[i], &terms[i + 1], counts, num_reps, lanes);
                hs_mark_row(counted, terms[i].row);
            }
        }
    }
    const hs_row_term_t *term = (const hs_row_term_t *) labels->terms->data;
    for (size_t left = labels->terms->len; left > 0;) {
        const hs_row_term_t *next = add_terms(term, term + left, counts, num_reps, lanes);
        left -= (size_t) (next - term);
        term = next;
    }
    uint32_t empty = 0;
    for (size_t m = 0; m < num_reps; m++) {
        empty += counts[HS_ROW_HORSES * num_reps + m] == 0;
    }
    const hs_label_t *label = (const hs_label_t *) labels->labels->data;
    const size_t num_labels = labels->labels->len;
    for (size_t word = 0; word < num_words; word++) {
        for (uint64_t left = counted[word] | labels->always[word]; left != 0; left &= left - 1) {
            size_t row = 64 * word + __builtin_ctzll(left), k = row - HS_FIRST_LABEL_ROW;
            if (k < num_labels) {
                add_label(counts + row * num_reps, counts + label[k].whole * num_reps, num_reps,
                          empty, &sums[k]);
                /* A wide genome's sums for all generations are too many for the caches. */
                __builtin_prefetch(&sums[MIN(k + AHEAD, num_labels - 1)], 1);
            }
        }
    }
}

void
FORM(sum_up)(const hs_labels_t *labels, uint64_t *counted, uint32_t *counts, size_t num_reps,
             hs_label_sum_t *sums)
{
    /* Knowing the number of replicates spares each label's loop its set-up and its tail. */
    if (num_reps == 1) {
        sum_up(labels, counted, counts, 1, 1, sums);
    } else if (num_reps == HS_LANES) {
        sum_up(labels, counted, counts, HS_LANES, HS_LANES, sums);
    } else {
        sum_up(labels, counted, counts, num_reps & ~(size_t) 15, MOST_LANES, sums);
    }
}
