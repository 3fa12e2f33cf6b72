#include "core/horse/body.h"

void
hs_body_add_pair(hs_body_t *self, const hs_gene_t *gene, hs_pair_t pair, hs_health_mode_t mode)
{
    const hs_pair_effects_t *facts = &gene->facts[pair];
    if (mode == HS_HEALTH_OFF && facts->condition != NULL) {
        return;
    }
    self->size_factor *= facts->size_factor;
    for (int stat = 0; stat < HS_NUM_STATS; stat++) {
        self->adds[stat] += facts->adds[stat];
        self->magic[stat] *= facts->magic[stat];
    }
}

void
hs_horse_body(const hs_horse_t *self, const hs_catalogue_t *catalogue, hs_health_mode_t mode,
              double deltas[HS_NUM_STATS][2], double numbers[HS_NUM_STATS])
{
    hs_body_t body = hs_body_plain();
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, i);
        hs_body_add_pair(&body, gene, self->pairs[i], mode);
        for (int slot = 0; slot < 2 && gene->kind == HS_KIND_BODY_STAT; slot++) {
            double delta = deltas != NULL ? deltas[gene->stat][slot]
                                          : gene->values[hs_gene_value(gene, "delta")].mean;
            body.sums[gene->stat] +=
                hs_body_copy(gene, hs_pair_allele(self->pairs[i], slot), delta);
        }
    }
    for (int stat = 0; stat < HS_NUM_STATS; stat++) {
        numbers[stat] = hs_body_number(&body, stat);
    }
}
