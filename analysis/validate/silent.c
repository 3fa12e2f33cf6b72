#include "analysis/validate/silent.h"

#include "core/catalogue/rule_search.h"

/* Sets matters[index] for each gene that is read by an outcome that shows and that can occur. */
static void
mark_genes(const hs_review_t *self, bool *read, bool *matters)
{
    bool *const *possible = self->assessment->conceived->pairs[HS_OF_EITHER];
    for (size_t i = 0; i < self->catalogue->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->genes, i);
        for (size_t o = 0; o < gene->num_outcomes; o++) {
            const hs_outcome_t *outcome = &gene->outcomes[o];
            if (outcome->shows) {
                hs_rule_genes(outcome->rule, read);
                if (hs_rule_can_hold(outcome->rule, possible)) {
                    hs_rule_genes(outcome->rule, matters);
                }
            }
        }
    }
}

/* The genes at which other alleles would let this one show, as words. */
static char *
blockers_text(hs_review_t *self, const hs_gene_t *gene)
{
    bool blocks[HS_MAX_GENES] = { false };
    bool *const *conceived = self->assessment->conceived->pairs[HS_OF_EITHER];
    g_autofree bool **possible = g_memdup2(conceived, self->catalogue->genes->len * sizeof(bool *));
    for (size_t i = 0; i < self->catalogue->genes->len; i++) {
        const hs_gene_t *owner = hs_gene_at(self->catalogue->genes, i);
        for (size_t o = 0; o < owner->num_outcomes; o++) {
            bool reads[HS_MAX_GENES] = { false };
            hs_rule_genes(owner->outcomes[o].rule, reads);
            bool relevant = owner->outcomes[o].shows && reads[gene->index];
            for (size_t g = 0; relevant && g < self->catalogue->genes->len; g++) {
                possible[g] = NULL;
                blocks[g] |= reads[g] && hs_rule_can_hold(owner->outcomes[o].rule, possible);
                possible[g] = conceived[g];
            }
        }
    }
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (size_t i = 0; i < self->catalogue->code_order->len; i++) {
        const hs_gene_t *other = hs_gene_at(self->catalogue->code_order, i);
        if (blocks[other->index]) {
            g_ptr_array_add(keys, other->key);
        }
    }
    g_ptr_array_add(keys, NULL);
    return keys->len > 1 ? hs_list_text((const char *const *) keys->pdata, "or")
                         : g_strdup("several genes");
}

void
hs_review_silent_genes(hs_review_t *self, const GPtrArray *pools)
{
    bool read[HS_MAX_GENES] = { false };
    bool matters[HS_MAX_GENES] = { false };
    mark_genes(self, read, matters);
    for (size_t i = 0; i < pools->len; i++) {
        const hs_node_t *pool = g_ptr_array_index(pools, i);
        const hs_gene_t *gene = hs_catalogue_find(self->catalogue, pool->key);
        if (read[gene->index] && !matters[gene->index] && hs_breed_holds(self->assessment, gene)) {
            g_autofree char *blockers = blockers_text(self, gene);
            hs_node_warn(pool, self->findings, "never-shows",
                         "%s can never show within this breed, which lacks what it needs at %s. It "
                         "matters only in crosses with other breeds.",
                         gene->key, blockers);
            matters[gene->index] = true; /* once is enough */
        }
    }
}
