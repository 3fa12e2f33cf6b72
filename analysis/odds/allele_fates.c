#include "analysis/odds/allele_fates.h"

#include <math.h>

#include "analysis/odds/exact.h"

/* An allele that the selector reads. It is lost where no horse carries it, and fixed where none
 * carries another. Those are its two traits, which follow the selector's own. */
typedef struct {
    const hs_gene_t *gene;
    hs_allele_t allele;
    hs_estimate_t founder_share;
} allele_t;

hs_phrase_t
hs_herds_text(hs_chance_t chance)
{
    double share = chance.probability;
    return chance.exact && fmin(share, 1 - share) < HS_FEW_HERDS
               ? hs_phrase("%s", share < 0.5 ? "next to none" : "all but certain")
               : hs_chance_text(chance);
}

/* The share under `key`, and its interval under `key`_low and `key`_high. */
static void
put_herds(hs_node_t *map, const char *key, hs_chance_t chance)
{
    g_autofree char *low = g_strconcat(key, "_low", NULL), *high = g_strconcat(key, "_high", NULL);
    hs_json_estimate(map, key, hs_chance_estimate(chance));
    hs_json_number(map, low, chance.low);
    hs_json_number(map, high, chance.high);
}

void
hs_describe_allele_fates(const hs_drift_t *drift, const GArray *alleles, hs_answer_t *answer)
{
    hs_node_t *herd = hs_json_map(answer->data, "herd");
    hs_json_count(herd, "size", hs_census_size(drift->herd));
    hs_json_count(herd, "stallions", drift->herd.stallions);
    hs_json_number(herd, "effective_size", hs_effective_size(drift->herd));
    hs_json_bool(herd, "approximate", drift->herds > 0);
    hs_json_count(herd, "replicates", drift->herds);
    put_herds(herd, "living", drift->living);
    put_herds(herd, "without", drift->traits[0].absent);
    hs_node_t *list = hs_json_map(herd, "alleles");
    if (alleles->len == 0 || drift->living.probability == 0) {
        return;
    }
    hs_answer_heading(answer, "What chance %s to the alleles",
                      drift->survival != NULL ? "and survival do" : "does");
    hs_answer_say(
        answer,
        "Such a herd drifts like an ideal herd of %.1f. These are the chances that %s has lost an "
        "allele, or has no other left, by generation %s.",
        hs_effective_size(drift->herd),
        drift->living.probability < 1 - HS_FEW_HERDS ? "one that is still living" : "it",
        hs_count_text(drift->generation).text);
    hs_answer_table(answer, HS_NAMES("Allele", "Founders' copies", "Lost", "Fixed"));
    for (size_t i = 0; i < alleles->len; i++) {
        const allele_t *allele = &g_array_index(alleles, allele_t, i);
        hs_chance_t lost = drift->traits[1 + 2 * i].absent, fixed = drift->traits[2 + 2 * i].absent;
        g_autofree char *label =
            g_strconcat(allele->gene->key, ":", allele->gene->alleles[allele->allele], NULL);
        hs_node_t *entry = hs_json_map(list, label);
        hs_json_estimate(entry, "founder_share", allele->founder_share);
        put_herds(entry, "lost", lost);
        put_herds(entry, "fixed", fixed);
        hs_answer_row(answer, HS_NAMES(label, hs_about_percent_text(allele->founder_share).text,
                                       hs_herds_text(lost).text, hs_herds_text(fixed).text));
    }
}

static hs_rule_t *
carries_other(const hs_gene_t *gene, size_t allele)
{
    hs_rule_t *rule = hs_rule_constant(false);
    for (size_t other = 0; other < gene->num_alleles; other++) {
        if (other != allele && !hs_gene_is_placeholder(gene, other)) {
            rule = hs_rule_or(rule, hs_rule_has(gene, (hs_allele_t) other));
        }
    }
    return rule;
}

GArray *
hs_segregating_alleles(const hs_odds_question_t *self, GPtrArray *rules)
{
    g_autoptr(hs_odds_t) founders = hs_odds_new(self->catalogue, self->pool, 0);
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(self->selector->rule, reads);
    reads[self->catalogue->sex->index] = false;
    GArray *alleles = g_array_new(false, false, sizeof(allele_t));
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->code_order) {
        for (hs_allele_t a = 0; reads[gene->index] && a < gene->num_alleles; a++) {
            bool held = hs_lumped_has(&founders->associations[gene->index].locus, a) ||
                        hs_odds_overwrites(founders, gene);
            hs_estimate_t share = hs_chance_estimate(held ? hs_odds_allele_share(founders, gene, a)
                                                          : hs_exact_chance(0));
            if (share.value > 0 && share.value < 1) {
                g_array_append_vals(alleles, &(allele_t){ gene, a, share }, 1);
                g_ptr_array_add(rules, hs_rule_has(gene, a));
                g_ptr_array_add(rules, carries_other(gene, a));
            }
        }
    }
    return alleles;
}
