/* A batch's counts, added to the sums over replicates and packed for the file. */
#include "sim/kernel/form.h"

#define INLINE static inline __attribute__((always_inline))

enum { AHEAD = 32 };

INLINE uint32_t
term_value(const hs_row_term_t *term, const uint32_t *counts, size_t num_reps, size_t rep)
{
    return (counts[term->from * num_reps + rep] ^ term->flip) - term->flip;
}

/* Adds the terms from `first` on that are for one row, and returns their end. The sum stays in
 * registers. */
INLINE const hs_row_term_t *
add_terms(const hs_row_term_t *first, const hs_row_term_t *end, uint32_t *counts, size_t num_reps)
{
    const size_t row = first->row;
    const hs_row_term_t *term = first;
    uint32_t sum[HS_MAX_BATCH];
    /* No loop here merely copies or clears, since gcc would do that through memory. */
#pragma omp simd
    for (size_t m = 0; m < num_reps; m++) {
        sum[m] = term_value(first, counts, num_reps, m);
    }
    while (++term < end && term->row == row) {
#pragma omp simd
        for (size_t m = 0; m < num_reps; m++) {
            sum[m] += term_value(term, counts, num_reps, m);
        }
    }
#pragma omp simd
    for (size_t m = 0; m < num_reps; m++) {
        counts[row * num_reps + m] += sum[m];
    }
    return term;
}

/* A replicate without horses has a count of 0 out of 0, which is neither held nor fixed. */
INLINE void
add_label(const uint32_t *restrict count, const uint32_t *restrict whole, size_t num_reps,
          uint32_t empty, hs_label_sum_t *restrict sums)
{
    if (num_reps == 1) {
        sums->sum += *count;
        sums->squares += (uint64_t) *count * *count;
        sums->held += *count != 0;
        sums->fixed += (*count == *whole) - empty;
        return;
    }
    /* Adding up a vector's lanes is the slow part, so three sums share a word. */
    enum { HELD = 1 << 18, FIXED = 1 << 25 };
    _Static_assert(2 * HS_MAX_BATCH_HORSES < HELD && HS_MAX_BATCH < FIXED / HELD &&
                       4ULL * HS_SEGMENT * HS_MAX_BATCH_HORSES <= UINT32_MAX,
                   "a batch's sums fit");
    uint32_t three = 0, squares = 0;
#pragma omp simd reduction(+ : three, squares)
    for (size_t m = 0; m < num_reps; m++) {
        three += count[m] + (count[m] != 0 ? HELD : 0) + (count[m] == whole[m] ? FIXED : 0);
        squares += count[m] * count[m];
    }
    sums->sum += three % HELD;
    sums->squares += squares;
    sums->held += three % FIXED / HELD;
    sums->fixed += three / FIXED - empty;
}

INLINE void
sum_up(const hs_labels_t *labels, uint64_t *counted, uint32_t *counts, size_t num_reps,
       hs_label_sum_t *restrict sums)
{
    const size_t num_words = hs_row_words(labels);
    const hs_row_term_t *terms = (const hs_row_term_t *) labels->scanned_terms->data;
    for (size_t word = 0; word < num_words; word++) {
        for (uint64_t left = counted[word] & labels->scanned[word]; left != 0; left &= left - 1) {
            const uint32_t *first = &labels->first_term[64 * word + __builtin_ctzll(left)];
            for (uint32_t i = first[0]; i < first[1]; i++) {
                add_terms(&terms[i], &terms[i + 1], counts, num_reps);
                hs_mark_row(counted, terms[i].row);
            }
        }
    }
    const hs_row_term_t *term = (const hs_row_term_t *) labels->terms->data;
    for (size_t left = labels->terms->len; left > 0;) {
        const hs_row_term_t *next = add_terms(term, term + left, counts, num_reps);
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
#define FOR_BATCH_OF(size)                                                                         \
    case size:                                                                                     \
        sum_up(labels, counted, counts, size, sums);                                               \
        break;
    switch (num_reps) {
        FOR_BATCH_OF(1)
        FOR_BATCH_OF(8)
        FOR_BATCH_OF(16)
        FOR_BATCH_OF(32)
        FOR_BATCH_OF(48)
        FOR_BATCH_OF(64)
    default:
        g_assert_not_reached();
    }
}

/* A word of items is put together for all the replicates at once. */
INLINE void
pack_counts(const uint32_t *restrict counts, size_t batch_size, size_t count, size_t item_bytes,
            size_t num_reps, char *restrict rows, size_t step)
{
    const size_t in_word = sizeof(hs_word_t) / item_bytes;
    for (size_t next = 0; next < count; next += in_word) {
        /* The last word overlaps the one before, so as not to pass the row's end. */
        const size_t first = MIN(next, count - in_word);
        _Alignas(64) hs_word_t words[HS_MAX_BATCH];
#pragma omp simd
        for (size_t m = 0; m < batch_size; m++) {
            uint32_t low = 0, high = 0;
#pragma GCC unroll 8
            for (size_t k = 0; k < in_word; k++) {
                size_t byte = item_bytes * (G_BYTE_ORDER == G_LITTLE_ENDIAN ? k : in_word - 1 - k);
                uint32_t item = counts[(first + k) * batch_size + m] << 8 * (byte % 4);
                low |= byte < 4 ? item : 0;
                high |= byte < 4 ? 0 : item;
            }
            words[m] = low | (hs_word_t) high << 32;
        }
#pragma GCC unroll 8
        for (size_t m = 0; m < num_reps; m++) {
            memcpy(rows + m * step + first * item_bytes, &words[m], sizeof *words);
        }
    }
}

void
FORM(pack_counts)(const uint32_t *counts, size_t batch_size, size_t count, size_t item_bytes,
                  size_t num_reps, char *rows, size_t step)
{
    if (item_bytes == 1) {
        pack_counts(counts, batch_size, count, 1, num_reps, rows, step);
    } else {
        pack_counts(counts, batch_size, count, 2, num_reps, rows, step);
    }
}
