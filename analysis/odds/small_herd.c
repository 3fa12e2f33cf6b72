#include "analysis/odds/small_herd.h"

#include <math.h>

#include "analysis/odds/drift.h"

/* It is lost where no horse carries it, and fixed where none carries another. Those are its two
 * queries. */
typedef struct {
    char *label;
    double founder_share;
    hs_rule_t *carries, *carries_other;
} allele_t;

static void
allele_clear(void *data)
{
    allele_t *self = data;
    g_free(self->label);
    hs_rule_unref(self->carries);
    hs_rule_unref(self->carries_other);
}

static void
add_if_it_drifts(GArray *alleles, hs_odds_t *founders, const hs_gene_t *gene, hs_allele_t allele)
{
    double share = gene->kind != HS_KIND_SEX && hs_odds_has_allele(founders, gene, allele)
                       ? hs_odds_allele_share(founders, gene, allele).probability
                       : 0;
    if (share > 0 && share < 1) {
        allele_t entry = { g_strconcat(gene->key, ":", gene->alleles[allele], NULL), share,
                           hs_rule_has(gene, allele), hs_rule_constant(false) };
        for (size_t other = 0; other < gene->num_alleles; other++) {
            if (other != allele && !hs_gene_is_placeholder(gene, other)) {
                entry.carries_other =
                    hs_rule_or(entry.carries_other, hs_rule_has(gene, (hs_allele_t) other));
            }
        }
        g_array_append_val(alleles, entry);
    }
}

static GArray *
find_alleles(const hs_odds_question_t *question)
{
    g_autoptr(hs_odds_t) founders = hs_odds_new(question->catalogue, question->pool, 0);
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(question->selector->rule, reads);
    GArray *alleles = g_array_new(false, false, sizeof(allele_t));
    g_array_set_clear_func(alleles, allele_clear);
    for (size_t place = 0; place < question->catalogue->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(question->catalogue->code_order, place);
        for (size_t allele = 0; reads[gene->index] && allele < gene->num_alleles; allele++) {
            add_if_it_drifts(alleles, founders, gene, (hs_allele_t) allele);
        }
    }
    return alleles;
}

hs_small_herd_t *
hs_small_herd_new(const hs_odds_question_t *question, hs_chance_t large, GError **error)
{
    g_autoptr(hs_small_herd_t) self = g_new(hs_small_herd_t, 1);
    self->alleles = find_alleles(question);
    size_t count = 1 + 2 * (size_t) self->alleles->len;
    hs_query_t *queries = g_new0(hs_query_t, count);
    queries[0].rule = question->selector->rule;
    queries[0].given = question->given ? question->given->rule : NULL;
    for (size_t i = 0; i < self->alleles->len; i++) {
        queries[1 + 2 * i].rule = g_array_index(self->alleles, allele_t, i).carries;
        queries[2 + 2 * i].rule = g_array_index(self->alleles, allele_t, i).carries_other;
    }
    self->drift = (hs_drift_t){ question->stud, question->generation, queries, .num_queries = count,
                                .progress = question->progress };
    if (!hs_drift_answer(&self->drift, question->catalogue, question->pool, error)) {
        return NULL;
    }
    /* A horse that no large herd can hold is in no small one. */
    bool certain = large.exact && !(large.probability > 0 && large.probability < 1);
    if (certain && self->drift.herds > 0 && self->drift.living.probability > 0) {
        queries[0].share = large;
    }
    return g_steal_pointer(&self);
}

void
hs_small_herd_free(hs_small_herd_t *self)
{
    g_free(self->drift.queries);
    g_array_unref(self->alleles);
    g_free(self);
}

hs_phrase_t
hs_herds_text(hs_chance_t chance)
{
    double share = chance.probability;
    return chance.exact && fmin(share, 1 - share) < HS_FAINT_CHANCE
               ? hs_phrase("%s", share < 0.5 ? "next to none" : "all but certain")
               : hs_chance_text(chance);
}

/* The share under `key`, and its interval under `key`_low and `key`_high. */
static void
put_herds(hs_node_t *map, const char *key, hs_chance_t chance)
{
    g_autofree char *low = g_strconcat(key, "_low", NULL), *high = g_strconcat(key, "_high", NULL);
    hs_json_number(map, key, chance.probability);
    hs_json_number(map, low, chance.low);
    hs_json_number(map, high, chance.high);
}

static void
introduce_alleles(const hs_small_herd_t *self, hs_answer_t *answer)
{
    const hs_drift_t *drift = &self->drift;
    hs_answer_heading(answer, "What chance does to the alleles");
    hs_answer_say(
        answer,
        "Such a herd drifts like an ideal herd of %.1f. These are the chances that %s has lost an "
        "allele, or has no other left, by generation %s.",
        hs_effective_size(drift->stud),
        drift->living.probability < 1 - HS_FAINT_CHANCE ? "one that is still living" : "it",
        hs_count_text(drift->generation).text);
    hs_answer_table(answer, HS_NAMES("Allele", "Founders' copies", "Lost", "Fixed"));
}

void
hs_small_herd_describe_alleles(const hs_small_herd_t *self, hs_answer_t *answer)
{
    const hs_drift_t *drift = &self->drift;
    hs_node_t *herd = hs_json_map(answer->data, "herd");
    hs_json_count(herd, "size", hs_stud_size(drift->stud));
    hs_json_count(herd, "stallions", drift->stud.stallions);
    hs_json_number(herd, "effective_size", hs_effective_size(drift->stud));
    hs_json_bool(herd, "approximate", drift->herds > 0);
    hs_json_count(herd, "replicates", drift->herds);
    put_herds(herd, "living", drift->living);
    put_herds(herd, "without", drift->queries[0].absent);
    hs_node_t *list = hs_json_map(herd, "alleles");
    if (self->alleles->len == 0 || drift->living.probability == 0) {
        return;
    }
    introduce_alleles(self, answer);
    for (size_t i = 0; i < self->alleles->len; i++) {
        const allele_t *allele = &g_array_index(self->alleles, allele_t, i);
        hs_chance_t lost = drift->queries[1 + 2 * i].absent,
                    fixed = drift->queries[2 + 2 * i].absent;
        hs_node_t *entry = hs_json_map(list, allele->label);
        hs_json_number(entry, "founder_share", allele->founder_share);
        put_herds(entry, "lost", lost);
        put_herds(entry, "fixed", fixed);
        hs_answer_row(answer, HS_NAMES(allele->label, hs_percent_text(allele->founder_share).text,
                                       hs_herds_text(lost).text, hs_herds_text(fixed).text));
    }
}
