#include "core/catalogue/eyes.h"

#include "core/catalogue/rule_search.h"

const hs_gene_t *
hs_eye_overwriter(const hs_catalogue_t *catalogue, bool *const *possible)
{
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        g_autoptr(hs_rule_t) overwrites = hs_rule_outcomes(gene, HS_OVERWRITING_EYES);
        if (hs_rule_can_hold(overwrites, possible)) {
            return gene;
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
