#include "analysis/validate/silent.h"

#include "core/catalogue/rule_search.h"

/* Sets matters[index] for each gene that is read by an outcome that shows and that can occur. */
static void
mark_genes(const hs_review_t *self, bool *const *possible, bool *read, bool *matters)
{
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

/* Whether the gene could show if `other` had all its alleles. */
static bool
is_blocked_by(hs_review_t *self, const hs_gene_t *gene, const hs_gene_t *other)
{
    bool read[HS_MAX_GENES] = { false };
    bool matters[HS_MAX_GENES] = { false };
    g_autofree bool **possible = g_memdup2(self->assessment->conceived->pairs[HS_OF_EITHER],
                                           self->catalogue->genes->len * sizeof(bool *));
    possible[other->index] = NULL;
    mark_genes(self, possible, read, matters);
    return matters[gene->index];
}

/* The genes at which other alleles would let this one show, as words. */
static char *
blockers_text(hs_review_t *self, const hs_gene_t *gene)
{
    bool partners[HS_MAX_GENES] = { false };
    for (size_t i = 0; i < self->catalogue->genes->len; i++) {
        const hs_gene_t *owner = hs_gene_at(self->catalogue->genes, i);
        for (size_t o = 0; o < owner->num_outcomes; o++) {
            bool reads[HS_MAX_GENES] = { false };
            hs_rule_genes(owner->outcomes[o].rule, reads);
            if (reads[gene->index]) {
                hs_rule_genes(owner->outcomes[o].rule, partners);
            }
        }
    }
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (size_t i = 0; i < self->catalogue->code_order->len; i++) {
        const hs_gene_t *other = hs_gene_at(self->catalogue->code_order, i);
        if (partners[other->index] && is_blocked_by(self, gene, other)) {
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
    mark_genes(self, self->assessment->conceived->pairs[HS_OF_EITHER], read, matters);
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
