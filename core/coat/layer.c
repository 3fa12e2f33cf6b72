#include "core/coat/layer.h"

/* NULL unless the horse shows it. */
static const hs_outcome_t *
shown_outcome(const hs_horse_t *horse, const hs_gene_t *gene)
{
    const hs_outcome_t *outcome = hs_gene_is_as_built(gene) ? hs_horse_outcome(horse, gene) : NULL;
    bool shows = outcome != NULL && outcome->shows &&
                 (outcome->needs == NULL || hs_rule_holds(outcome->needs, horse));
    return shows ? outcome : NULL;
}

hs_layer_t
hs_layer_of(const hs_layer_t *self, const char *key, int slot)
{
    const hs_gene_t *gene = hs_catalogue_find(self->catalogue, key);
    hs_layer_t other = { self->catalogue, self->horse, gene, shown_outcome(self->horse, gene),
                         .epigenome = self->epigenome };
    if (hs_layer_shows(&other)) {
        other.copy = slot == HS_SHOWN_COPY ? hs_epigenome_shown(self->epigenome, gene,
                                                                self->horse->pairs[gene->index])
                                           : hs_epigenome_copy(self->epigenome, gene, slot);
    }
    return other;
}

void
hs_layer_clear(hs_layer_t *self)
{
    g_clear_pointer(&self->copy, g_free);
}

bool
hs_layer_has(const hs_layer_t *self, const char *key)
{
    return shown_outcome(self->horse, hs_catalogue_find(self->catalogue, key)) != NULL;
}

const char *
hs_layer_allele(const hs_layer_t *self, int slot)
{
    return self->gene->alleles[hs_pair_allele(self->horse->pairs[self->gene->index], slot)];
}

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

int
hs_layer_category(const hs_layer_t *self, const char *name)
{
    double number = held(self, name)->numbers[0];
    return (int) CLAMP(number, 0, self->gene->values[hs_gene_value(self->gene, name)].high);
}

hs_tint_t
hs_layer_colour(const hs_layer_t *self, const char *name)
{
    float channels[3];
    for (int i = 0; i < 3; i++) {
        g_autofree char *channel = g_strdup_printf("%s_%c", name, "rgb"[i]);
        channels[i] = hs_layer_value(self, channel);
    }
    return (hs_tint_t){ channels[0], channels[1], channels[2] };
}

bool
hs_layer_is(const hs_layer_t *self, const char *id)
{
    return hs_layer_shows(self) && strcmp(self->outcome->id, id) == 0;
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
