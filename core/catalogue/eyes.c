#include "core/catalogue/eyes.h"

const hs_gene_t *
hs_eye_overwriter(const hs_catalogue_t *catalogue, bool *const *possible)
{
    for (size_t place = 0; place < catalogue->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->code_order, place);
        for (size_t k = 0; k < gene->num_outcomes; k++) {
            const hs_outcome_t *outcome = &gene->outcomes[k];
            if (outcome->overwrites_eyes && hs_rule_can_hold(outcome->rule, possible)) {
                return gene;
            }
        }
    }
    return NULL;
}

char *
hs_eyes_reason(const hs_gene_t *overwriter)
{
    return g_strdup_printf("Results for the eye loci are withheld: these horses also hold %s, "
                           "which overwrites eyes in the game, and herdsim does not model that.",
                           overwriter->key);
}

bool
hs_eyes_allow(const hs_catalogue_t *catalogue, const hs_gene_t *overwriter, const hs_rule_t *rule,
              GError **error)
{
    if (overwriter == NULL) {
        return true;
    }
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(rule, reads);
    for (size_t index = 0; index < catalogue->genes->len; index++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, index);
        if (reads[index] && gene->kind == HS_KIND_EYE) {
            g_autofree char *reason = hs_eyes_reason(overwriter);
            return hs_fail(error, "cannot answer for %s. %s", gene->key, reason);
        }
    }
    return true;
}
