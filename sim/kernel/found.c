/* Founders: each gene's pair drawn from its table. */
#include "sim/kernel/form.h"

/* Half words, in one call of the generator. */
enum { HALVES = 8 };

static void
sample_cdf(const GArray *steps, const uint32_t *restrict random, size_t count,
           uint32_t *restrict values)
{
    /* Short stretches, so that a stretch stays in registers for the whole table. */
    enum { STRETCH = 16 };
    const hs_cdf_step_t *first = &g_array_index(steps, hs_cdf_step_t, 0);
    for (size_t from = 0; from < count; from += STRETCH) {
        uint32_t stretch[STRETCH] = { 0 };
        for (const hs_cdf_step_t *step = first; step < first + steps->len; step++) {
            const hs_cdf_step_t here = *step;
#pragma omp simd
            for (size_t i = 0; i < STRETCH; i++) {
                stretch[i] = random[from + i] >= here.from ? here.value : stretch[i];
            }
        }
        memcpy(values + from, stretch, sizeof stretch);
    }
}

static void
take_half(const hs_word_t *restrict column, unsigned half, size_t count, uint32_t *restrict random)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        random[i] = (uint32_t) (column[i] >> 32 * half);
    }
}

void
FORM(pick_strains)(hs_tile_t *tile, const hs_founder_sampler_t *sampler)
{
    _Alignas(64) uint32_t random[HS_TILE];
    take_half(tile->random[HS_RANDOM_PARENTS], 0, padded(tile->count), random);
    sample_cdf(sampler->strain_steps, random, padded(tile->count), tile->strain);
}

/* Gives the drawn values to the horses that this draw is for. */
static void
apply(const hs_tile_t *tile, const hs_locus_draw_t *draw, const uint32_t *restrict drawn,
      uint32_t *restrict values)
{
    const size_t count = padded(tile->count);
    _Alignas(64) uint32_t applies[HS_TILE];
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        applies[i] =
            (draw->strain == HS_EVERY_STRAIN) | (tile->strain[i] == (uint32_t) draw->strain);
    }
    for (size_t i = 0; draw->group_locus >= 0 && i < count; i++) {
        applies[i] &= tile->chosen[draw->group_locus][i];
    }
    if (draw->when != NULL) {
        const hs_locus_t *earlier = &tile->model->genome.loci[draw->when->gene->index];
        const hs_column_t *words = (const hs_column_t *) tile->words + 2 * earlier->word;
        for (size_t i = 0; i < count; i++) {
            applies[i] &= hs_rule_has_pair(
                draw->when, hs_locus_pair(earlier, words[0][i], words[1][i], tile->colt[i]));
        }
    }
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        values[i] = applies[i] ? drawn[i] : values[i];
    }
}

static void
write_codes(hs_tile_t *tile, const hs_locus_t *locus, const uint32_t *restrict values)
{
    hs_word_t *restrict from_sire = tile->words[2 * locus->word + HS_FROM_SIRE];
    hs_word_t *restrict from_dam = tile->words[2 * locus->word + HS_FROM_DAM];
    const unsigned shift = locus->shift;
    const size_t count = padded(tile->count);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        from_sire[i] |= (hs_word_t) (values[i] & 0xff) << shift;
        from_dam[i] |= (hs_word_t) (values[i] >> 8) << shift;
    }
}

void
FORM(found)(hs_tile_t *tile, const hs_founder_sampler_t *sampler)
{
    const size_t count = padded(tile->count);
    _Alignas(64) uint32_t random[HS_TILE];
    _Alignas(64) uint32_t drawn[HS_TILE];
    _Alignas(64) uint32_t values[HS_TILE];
    memset(tile->words, 0, tile->model->genome.stride * sizeof(hs_column_t));
    const hs_locus_draw_t *draw = (const hs_locus_draw_t *) sampler->draws->data;
    for (unsigned number = 0, done = 0; done < sampler->draws->len; number++) {
        if (number % HALVES == 0) {
            FORM(draw)(tile, FOUNDER_CALLS + number / HALVES, tile->random);
        }
        take_half(tile->random[number % HALVES / 2], number % 2, count, random);
        /* A locus's first draw is for every horse. */
        const hs_locus_t *locus = draw[done].locus;
        sample_cdf(draw[done].steps, random, count, values);
        for (done++; done < sampler->draws->len && draw[done].locus == locus; done++) {
            sample_cdf(draw[done].steps, random, count, drawn);
            apply(tile, &draw[done], drawn, values);
        }
        write_codes(tile, locus, values);
    }
}
