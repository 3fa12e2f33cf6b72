#include "analysis/paint/descendants.h"

#include "core/horse/overwriting.h"
#include "core/horse/values.h"

hs_pool_t *
hs_descendants_bands(const hs_pool_t *pool)
{
    hs_pool_t *bands = pool != NULL ? hs_pool_copy(pool) : hs_pool_plain();
    size_t count = pool != NULL ? pool->strains->len : 0;
    for (size_t s = 0; s < count; s++) {
        for (size_t step = 1; step < count; step++) {
            hs_strain_t *own = hs_pool_strain(bands, s);
            HS_FOR_EACH (const hs_band_t, band, hs_pool_strain(pool, (s + step) % count)->bands) {
                if (hs_value_band(band->gene, band->value, own) == NULL) {
                    g_array_append_vals(own->bands, band, 1);
                }
            }
        }
    }
    return bands;
}

void
hs_descendant_roll(hs_subject_t *subject, const hs_catalogue_t *catalogue, const hs_pool_t *bands,
                   uint64_t seed, size_t number)
{
    hs_random_t random = hs_random_keyed(seed, number, 0, 0);
    subject->epigenome.seed = hs_random_word(&random);
    subject->epigenome.strain = hs_pool_strain(bands, hs_pool_draw_strain(bands, &random));
    hs_horse_eyes_by_values(&subject->horse, catalogue->eyes, &subject->epigenome);
}
