/* Tables of kinship, as sim/model/kinship_tables.h has them. Nothing is summed along a row, so the
 * width of the vectors cannot change a result. */
#include "sim/kernel/form.h"
#include "sim/model/kinship_tables.h"

enum { BLOCK = HS_KINSHIP_BLOCK };

typedef float block_t __attribute__((vector_size(BLOCK * sizeof(float)), aligned(4), may_alias));

#define MIX(a, b, i, j, k, l)                                                                      \
    (block_t)                                                                                      \
    {                                                                                              \
        (a)[i], (b)[j], (a)[k], (b)[l], (a)[(i) + 4], (b)[(j) + 4], (a)[(k) + 4], (b)[(l) + 4]     \
    }

/* Turns the square on its side: each half in two rounds, and then the halves change places. */
static inline void
transpose(block_t rows[BLOCK])
{
    block_t mixed[BLOCK];
#pragma GCC unroll 2
    for (int round = 0; round < 2; round++) {
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++) {
            int from = k / 2 * 4 + k % 2;
            mixed[2 * k] = MIX(rows[from], rows[from + 2], 0, 0, 1, 1);
            mixed[2 * k + 1] = MIX(rows[from], rows[from + 2], 2, 2, 3, 3);
        }
        memcpy(rows, mixed, sizeof mixed);
    }
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++) {
        const block_t a = mixed[k], b = mixed[k + 4];
        rows[k] = (block_t){ a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3] };
        rows[k + 4] = (block_t){ a[4], a[5], a[6], a[7], b[4], b[5], b[6], b[7] };
    }
}

/* sums[old horse][new horse]: of the old one's distances to the new one's two parents. */
static void
sum_parents(const float *restrict table, size_t old_width, const hs_couple_t *parents, size_t width,
            float *restrict sums)
{
    for (size_t first = 0; first < width; first += BLOCK) {
        for (size_t old = 0; old < old_width; old += BLOCK) {
            block_t rows[BLOCK];
#pragma GCC unroll 8
            for (size_t k = 0; k < BLOCK; k++) {
                const uint32_t *couple = parents[first + k].parent;
                rows[k] = *(const block_t *) &table[couple[0] * old_width + old] +
                          *(const block_t *) &table[couple[1] * old_width + old];
            }
            transpose(rows);
#pragma GCC unroll 8
            for (size_t k = 0; k < BLOCK; k++) {
                *(block_t *) &sums[(old + k) * width + first] = rows[k];
            }
        }
    }
}

void
FORM(descend)(float *restrict table, size_t old_width, const hs_couple_t *parents, size_t width,
              float *restrict scratch)
{
    /* Too small to count until a herd is all but wholly inbred. It then keeps the recent pedigree
     * from vanishing below the smallest float. */
    const float least = 0x1p-80F;
    float *restrict own = scratch;
    float *restrict sums = scratch + width;
    for (size_t i = 0; i < width; i++) {
        const uint32_t *couple = parents[i].parent;
        own[i] = table[couple[0] * old_width + couple[1]] * (couple[0] == couple[1] ? 1 : 0.5F);
    }
    sum_parents(table, old_width, parents, width, sums);
    for (size_t i = 0; i < width; i++) {
        const float *sire = sums + parents[i].parent[0] * width;
        const float *dam = sums + parents[i].parent[1] * width;
        for (size_t j = 0; j < width; j += BLOCK) {
            *(block_t *) &table[i * width + j] =
                (*(const block_t *) &sire[j] + *(const block_t *) &dam[j]) * 0.25F + least;
        }
        table[i * width + i] = own[i];
    }
}

void
FORM(add_row)(float *restrict sums, const float *restrict row, float weight, size_t width)
{
    for (size_t j = 0; j < width; j += BLOCK) {
        *(block_t *) &sums[j] += *(const block_t *) &row[j] * weight;
    }
}

bool
FORM(any_above)(const float *restrict sums, const float *restrict row, float weight, size_t width,
                float bar)
{
    typedef int32_t flags_t __attribute__((vector_size(sizeof(block_t))));
    flags_t above = { 0 };
    for (size_t j = 0; j < width; j += BLOCK) {
        above |= *(const block_t *) &sums[j] - *(const block_t *) &row[j] * weight > bar;
    }
    uint64_t words[sizeof above / sizeof(uint64_t)];
    memcpy(words, &above, sizeof above);
    return (words[0] | words[1] | words[2] | words[3]) != 0;
}
