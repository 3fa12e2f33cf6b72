#include "core/coat/layer.h"

static const hs_copy_value_t *
held(const hs_layer_t *self, const char *name)
{
    int value = hs_gene_value(self->gene, name);
    if (value < 0) {
        g_error("the brush of %s reads %s, which the gene does not hold", self->gene->key, name);
    }
    return &self->copy->values[value];
}

float
hs_layer_value(const hs_layer_t *self, const char *name)
{
    return (float) held(self, name)->numbers[0];
}

void
hs_layer_legs(const hs_layer_t *self, const char *name, float legs[HS_NUM_LEGS])
{
    const hs_copy_value_t *value = held(self, name);
    for (int leg = 0; leg < HS_NUM_LEGS; leg++) {
        legs[leg] = (float) value->numbers[leg];
    }
}

uint32_t
hs_layer_seed(const hs_layer_t *self, const char *name)
{
    uint64_t seed = held(self, name)->seed;
    return (uint32_t) (seed ^ seed >> 32);
}

bool
hs_layer_is(const hs_layer_t *self, const char *id)
{
    return strcmp(self->outcome->id, id) == 0;
}

int
hs_layer_copies(const hs_layer_t *self, const char *key, const char *allele)
{
    const hs_gene_t *gene = hs_catalogue_find(self->catalogue, key);
    hs_pair_t pair = self->horse->pairs[gene->index];
    return (int) hs_pair_copies(pair, hs_gene_allele(gene, allele));
}

float
hs_layer_score(const hs_layer_t *self)
{
    return (float) hs_horse_score(self->horse, self->gene);
}
