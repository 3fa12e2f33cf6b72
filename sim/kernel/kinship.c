/* Tables of kinship, as sim/model/kinship_tables.h has them. Nothing is summed along a row, so the
 * width of the vectors cannot change a result. */
#include "sim/kernel/form.h"
#include "sim/model/kinship_tables.h"

#ifdef __AVX2__
enum { BLOCK = HS_KINSHIP_BLOCK };
#define EACH_HALF(i, j) i, 8 + (i), j, 8 + (j), 4 + (i), 12 + (i), 4 + (j), 12 + (j)
#else
enum { BLOCK = HS_KINSHIP_BLOCK / 2 };
#define EACH_HALF(i, j) i, 4 + (i), j, 4 + (j)
#endif

typedef float block_t __attribute__((vector_size(BLOCK * sizeof(float)), may_alias));
typedef int32_t flags_t __attribute__((vector_size(sizeof(block_t))));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (flags_t){ __VA_ARGS__ })
#endif

/* Turns the square on its side: each four by four in two rounds, and then those change places. */
static inline void
transpose(block_t rows[BLOCK])
{
#pragma GCC unroll 2
    for (block_t *four = rows; four < rows + BLOCK; four += 4) {
#pragma GCC unroll 2
        for (int round = 0; round < 2; round++) {
            const block_t a = four[0], b = four[1], c = four[2], d = four[3];
            four[0] = SHUFFLE(a, c, EACH_HALF(0, 1));
            four[1] = SHUFFLE(a, c, EACH_HALF(2, 3));
            four[2] = SHUFFLE(b, d, EACH_HALF(0, 1));
            four[3] = SHUFFLE(b, d, EACH_HALF(2, 3));
        }
    }
#ifdef __AVX2__
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++) {
        const block_t a = rows[k], b = rows[k + 4];
        rows[k] = SHUFFLE(a, b, 0, 1, 2, 3, 8, 9, 10, 11);
        rows[k + 4] = SHUFFLE(a, b, 4, 5, 6, 7, 12, 13, 14, 15);
    }
#endif
}

/* sums[old horse][new horse]: of the old one's distances to the new one's two parents. */
static void
sum_parents(const float *restrict table, size_t old_width, const hs_couple_t *parents, size_t width,
            float *restrict sums)
{
    for (size_t first = 0; first < width; first += BLOCK) {
        size_t starts[BLOCK][2];
        for (size_t k = 0; k < BLOCK; k++) {
            starts[k][0] = parents[first + k].parent[0] * old_width;
            starts[k][1] = parents[first + k].parent[1] * old_width;
        }
        float *out = sums + first;
        for (const float *old = table; old < table + old_width; old += BLOCK) {
            block_t rows[BLOCK];
#pragma GCC unroll 8
            for (size_t k = 0; k < BLOCK; k++) {
                rows[k] =
                    *(const block_t *) &old[starts[k][0]] + *(const block_t *) &old[starts[k][1]];
            }
            transpose(rows);
#pragma GCC unroll 8
            for (size_t k = 0; k < BLOCK; k++, out += width) {
                *(block_t *) out = rows[k];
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
    flags_t above = { 0 };
    for (size_t j = 0; j < width; j += BLOCK) {
        above |= *(const block_t *) &sums[j] - *(const block_t *) &row[j] * weight > bar;
    }
    uint64_t words[sizeof above / sizeof(uint64_t)];
    memcpy(words, &above, sizeof above);
    uint64_t any = 0;
    for (size_t k = 0; k < G_N_ELEMENTS(words); k++) {
        any |= words[k];
    }
    return any != 0;
}
