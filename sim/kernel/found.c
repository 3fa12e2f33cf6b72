/* Founders: each gene's pair drawn from its table. */
#include "sim/kernel/form.h"

/* Half words, in one call of the generator. */
enum { HALVES = 8 };

/* Tries each step on every number. */
static void
walk_cdf(const hs_cdf_t *cdf, const uint32_t *restrict random, size_t count,
         uint32_t *restrict values)
{
    /* Short stretches, so that a stretch stays in registers for the whole table. */
    enum { STRETCH = 16 };
    const hs_cdf_step_t *first = cdf->steps, *end = first + cdf->count;
    for (size_t from = 0; from < count; from += STRETCH) {
        uint32_t stretch[STRETCH] = { 0 };
        for (const hs_cdf_step_t *step = first; step < end; step++) {
            const hs_cdf_step_t here = *step;
#pragma omp simd
            for (size_t i = 0; i < STRETCH; i++) {
                stretch[i] = random[from + i] >= here.from ? here.value : stretch[i];
            }
        }
        memcpy(values + from, stretch, sizeof stretch);
    }
}

/* Most of a long table is rare pairs, so only the numbers that miss its likeliest are looked up. */
static void
search_cdf(const hs_cdf_t *cdf, const uint32_t *restrict random, size_t count,
           uint32_t *restrict values)
{
    const uint32_t from = cdf->likeliest.from, width = cdf->likeliest_to - from;
    const uint32_t value = cdf->likeliest.value;
    _Alignas(64) uint8_t missed[HS_TILE];
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        values[i] = value;
        missed[i] = random[i] - from > width;
    }
    uint16_t list[HS_TILE];
    for (size_t k = list_marked(missed, count, list); k-- > 0;) {
        values[list[k]] = hs_cdf_value(cdf, random[list[k]]);
    }
}

static void
sample_cdf(const hs_cdf_t *cdf, const uint32_t *random, size_t count, uint32_t *values)
{
    enum { MOST_WALKED = 32 };
    (cdf->count <= MOST_WALKED ? walk_cdf : search_cdf)(cdf, random, count, values);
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
    sample_cdf(&sampler->strains, random, padded(tile->count), tile->strain);
}

/* Whether a table's case is for the horse, by its sex or an earlier gene. */
static inline bool
case_holds(const hs_tile_t *tile, const hs_rule_t *when, size_t i)
{
    const hs_locus_t *earlier = &tile->model->genome.loci[when->gene->index];
    const hs_column_t *words = (const hs_column_t *) tile->words + 2 * earlier->word;
    return hs_rule_has_pair(when, hs_locus_pair(earlier, words[0][i], words[1][i], tile->colt[i]));
}

static uint32_t
sample_one(const hs_tile_t *tile, const hs_table_sampler_t *table, size_t i, uint32_t random)
{
    size_t k = 0;
    while (k + 1 < table->table->num_cases && !case_holds(tile, table->table->cases[k].when, i)) {
        k++;
    }
    return hs_cdf_value(&table->cases[k], random);
}

static void
sample_all(const hs_tile_t *tile, const hs_table_sampler_t *table, const uint32_t *random,
           uint32_t *restrict values)
{
    const size_t count = padded(tile->count);
    /* Backwards, since the first case that holds is the one that counts. */
    size_t k = table->table->num_cases - 1;
    sample_cdf(&table->cases[k], random, count, values);
    while (k-- > 0) {
        _Alignas(64) uint32_t drawn[HS_TILE];
        const hs_rule_t *when = table->table->cases[k].when;
        sample_cdf(&table->cases[k], random, count, drawn);
        for (size_t i = 0; i < count; i++) {
            values[i] ^= (values[i] ^ drawn[i]) & -(uint32_t) case_holds(tile, when, i);
        }
    }
}

/* Draws again for the horses whose strain does not use the locus's first table. */
static void
sample_by_strain(const hs_tile_t *tile, const hs_locus_sampler_t *locus, const uint32_t *random,
                 uint32_t *restrict values)
{
    const size_t count = padded(tile->count);
    const uint32_t *restrict of_strain = locus->of_strain;
    const uint32_t num_common = locus->num_common;
    _Alignas(64) uint32_t numbers[HS_TILE];
    _Alignas(64) uint8_t rare[HS_TILE];
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        numbers[i] = of_strain[(int32_t) tile->strain[i]];
        rare[i] = numbers[i] >= num_common;
    }
    for (uint32_t number = 1; number < num_common; number++) {
        _Alignas(64) uint32_t drawn[HS_TILE];
        sample_all(tile, locus->tables->pdata[number], random, drawn);
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            values[i] = numbers[i] == number ? drawn[i] : values[i];
        }
    }
    uint16_t list[HS_TILE];
    for (size_t k = list_marked(rare, count, list); k-- > 0;) {
        size_t i = list[k];
        values[i] = sample_one(tile, locus->tables->pdata[numbers[i]], i, random[i]);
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
    _Alignas(64) uint32_t values[HS_TILE];
    memset(tile->words, 0, tile->model->genome.stride * sizeof(hs_column_t));
    for (unsigned number = 0; number < sampler->num_loci; number++) {
        if (number % HALVES == 0) {
            FORM(draw)(tile, FOUNDER_CALLS + number / HALVES, tile->random);
        }
        take_half(tile->random[number % HALVES / 2], number % 2, count, random);
        const hs_locus_sampler_t *locus = &sampler->loci[number];
        sample_all(tile, locus->tables->pdata[0], random, values);
        if (locus->of_strain != NULL) {
            sample_by_strain(tile, locus, random, values);
        }
        for (const hs_chosen_t *chosen = g_steal_pointer(&tile->chosen[number]); chosen != NULL;
             chosen = chosen->next) {
            values[chosen->horse] =
                sample_one(tile, chosen->table, chosen->horse, random[chosen->horse]);
        }
        write_codes(tile, locus->locus, values);
    }
}
