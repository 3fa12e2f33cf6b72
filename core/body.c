#include "core/body.h"

void
hs_body_add_pair(hs_body_t *self, const hs_gene_t *gene, hs_pair_t pair, hs_health_mode_t mode)
{
    const hs_pair_facts_t *facts = &gene->facts[pair];
    if (mode == HS_HEALTH_OFF && facts->condition != NULL) {
        return;
    }
    self->size_factor *= facts->size_factor;
    for (int stat = 0; stat < HS_NUM_STATS; stat++) {
        self->adds[stat] += facts->adds[stat];
        self->magic[stat] *= facts->magic[stat];
    }
}

double
hs_body_number(const hs_body_t *self, hs_stat_t stat)
{
    static const struct {
        double start, floor;
    } scales[HS_NUM_STATS] = {
        [HS_SPEED] = { 0.1875, 0.02 }, [HS_JUMP] = { 0.5, 0.1 }, [HS_HEALTH] = { 22, 1 },
        [HS_SIZE] = { 1, 0.1 },        [HS_PULL] = { 5, 0.5 },
    };
    double natural = scales[stat].start + self->adds[stat];
    double factor = (1 + self->sums[stat]) * self->magic[stat];
    double number = natural * CLAMP(factor, 0.1, 10);
    if (stat == HS_PULL) {
        number = natural + self->sums[stat];
    } else if (stat == HS_SIZE) {
        number = CLAMP(natural * self->size_factor, 0.45, 1.75) * factor;
        number = MIN(number, 10);
    }
    return MAX(number, scales[stat].floor);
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
