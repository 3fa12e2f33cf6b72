#include "core/catalogue/gene_build.h"

#include "core/catalogue/pair_table.h"
#include "core/layers/recipe.h"

hs_gene_t *
hs_gene_new(const char *key, const char *name)
{
    hs_gene_t *self = g_new0(hs_gene_t, 1);
    self->key = g_strdup(key + hs_key_prefix_length(key));
    self->name = g_strdup(name != NULL ? name : self->key);
    self->symbols = g_new0(char *, 1);
    self->alleles = g_new0(char *, 1);
    self->groups = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    self->tracked_value = -1;
    self->dial = -1;
    self->has_carrot = true;
    return self;
}

void
hs_outcomes_free(hs_outcome_t *outcomes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_free(outcomes[i].id);
        g_free(outcomes[i].name);
        g_free(outcomes[i].called);
        hs_rule_unref(outcomes[i].needs);
        hs_rule_unref(outcomes[i].when);
        hs_rule_unref(outcomes[i].rule);
        hs_rule_unref(outcomes[i].seen_on);
        hs_recipe_free(outcomes[i].recipe);
    }
    g_free(outcomes);
}

void
hs_gene_free(hs_gene_t *self)
{
    if (self == NULL) {
        return;
    }
    for (size_t i = 0; i < self->num_values; i++) {
        g_free(self->values[i].name);
    }
    for (size_t i = 0; i < self->num_score_terms; i++) {
        g_free(self->score_terms[i].by_pair);
    }
    hs_node_free(self->source);
    hs_gene_free(self->replaces);
    g_free(self->unread);
    g_free(self->lab_names);
    hs_outcomes_free(self->outcomes, self->num_outcomes);
    hs_table_unref(self->founders);
    hs_table_unref(self->splice);
    g_hash_table_unref(self->groups);
    g_strfreev(self->symbols);
    g_strfreev(self->alleles);
    g_free(self->key);
    g_free(self->name);
    g_free(self->effects);
    g_free(self->score_terms);
    g_free(self->values);
    g_free(self->fixed_deltas);
    g_free(self);
}

hs_allele_t
hs_gene_add_allele(hs_gene_t *self, const char *token)
{
    size_t allele = self->num_alleles++;
    self->alleles = g_renew(char *, self->alleles, allele + 2);
    self->alleles[allele] = g_strdup(token);
    self->alleles[allele + 1] = NULL;

    size_t num_pairs = self->num_pairs + self->num_alleles;
    self->effects = g_renew(hs_pair_effects_t, self->effects, num_pairs);
    while (self->num_pairs < num_pairs) {
        self->effects[self->num_pairs++] =
            (hs_pair_effects_t){ .conception = 1, .size_factor = 1, .magic = { 1, 1, 1, 1, 1 } };
    }
    return (hs_allele_t) allele;
}

hs_value_spec_t *
hs_gene_add_value(hs_gene_t *self, const char *name, double low, double high)
{
    double reach = 8 * (high - low);
    self->values = g_renew(hs_value_spec_t, self->values, self->num_values + 1);
    self->values[self->num_values] = (hs_value_spec_t){ .name = g_strdup(name),
                                                        .low = low,
                                                        .high = high,
                                                        .power = 1,
                                                        .floor = low - reach,
                                                        .ceiling = high + reach };
    return &self->values[self->num_values++];
}
