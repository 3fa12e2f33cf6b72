#include "core/horse/body.h"

void
hs_body_add_pair(hs_body_t *self, const hs_gene_t *gene, hs_pair_t pair, hs_health_mode_t mode)
{
    const hs_pair_effects_t *effects = &gene->effects[pair];
    if (mode == HS_HEALTH_OFF && effects->condition != NULL) {
        return;
    }
    self->size_factor *= effects->size_factor;
    for (int stat = 0; stat < HS_NUM_STATS; stat++) {
        self->adds[stat] += effects->adds[stat];
        self->magic[stat] *= effects->magic[stat];
    }
}
