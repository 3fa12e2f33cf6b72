#include "analysis/summary/genes.h"

#include "analysis/breed/assessment.h"
#include "core/catalogue/gene_words.h"
#include "core/catalogue/rule_search.h"

bool
hs_gene_reads_others(const hs_gene_t *gene)
{
    bool others = false;
    for (size_t k = 0; gene != NULL && k < gene->num_outcomes; k++) {
        const hs_rule_t *rule = gene->outcomes[k].rule;
        others |= rule->kind > HS_RULE_PAIRS || (rule->kind == HS_RULE_PAIRS && rule->gene != gene);
    }
    return others;
}

char *
hs_pair_outcomes_text(const hs_gene_t *gene, hs_pair_t pair, const bool *occurs)
{
    bool *possible[HS_MAX_GENES] = { NULL };
    g_autofree bool *only = g_new0(bool, gene->num_pairs);
    only[pair] = true;
    possible[gene->index] = only;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t k = 0; k < gene->num_outcomes; k++) {
        const hs_rule_t *rule = gene->outcomes[k].rule;
        if ((occurs == NULL || occurs[k]) &&
            (rule->gene == gene ? hs_rule_has_pair(rule, pair)
                                : hs_rule_can_hold(rule, possible))) {
            g_ptr_array_add(names, gene->outcomes[k].name);
        }
    }
    g_ptr_array_add(names, NULL);
    return names->len > 3 ? g_strdup("Depends on other genes")
                          : hs_list_text((const char *const *) names->pdata, "or");
}

/* The outcomes that a horse of this run can have with that pair. */
static char *
outcomes_of_pair(const hs_herd_view_t *view, const hs_gene_labels_t *labels, const char *text)
{
    const hs_gene_t *gene = labels->gene;
    hs_pair_t pair = 0;
    if (gene == NULL || !hs_gene_parse_pair(gene, text, &pair, NULL)) {
        return g_strdup("");
    }
    g_autofree bool *occurs = g_new0(bool, gene->num_outcomes + 1);
    for (size_t k = labels->first[HS_OUTCOMES]; k < labels->end[HS_OUTCOMES]; k++) {
        int outcome = hs_gene_outcome(gene, hs_view_label(view, HS_OUTCOMES, k).name);
        if (outcome >= 0) {
            occurs[outcome] = true;
        }
    }
    return hs_pair_outcomes_text(gene, pair, occurs);
}

/* Leaves out what is at neither end. */
static void
add_row(const hs_herd_view_t *view, hs_label_kind_t kind, size_t label, const char *const *cells,
        hs_answer_t *answer)
{
    hs_estimate_t start = hs_share_estimate(view, kind, view->first, label);
    hs_estimate_t end = hs_share_estimate(view, kind, view->last, label);
    if (start.value > 0 || end.value > 0) {
        hs_answer_row(answer, cells);
        hs_answer_more_cells(
            answer, HS_NAMES(hs_known_share_text(start).text, hs_known_share_text(end).text));
    }
}

void
hs_describe_gene(const hs_herd_view_t *view, const hs_gene_labels_t *labels, hs_label_kind_t kind,
                 hs_answer_t *answer)
{
    static const char *const titles[] = { "Allele", "Pair", "Outcome" };
    bool explained = kind == HS_PAIRS && labels->end[HS_OUTCOMES] > 0;
    hs_answer_table(answer, HS_NAMES(titles[kind], explained ? "Outcome" : NULL));
    hs_describe_generation_titles(view, answer);
    for (size_t k = labels->first[kind]; k < labels->end[kind]; k++) {
        const char *name = hs_view_label(view, kind, k).name;
        const hs_outcome_t *outcome = kind == HS_OUTCOMES ? hs_view_outcome(view, k) : NULL;
        g_autofree char *outcomes = explained ? outcomes_of_pair(view, labels, name) : NULL;
        add_row(view, kind, k, HS_NAMES(outcome != NULL ? outcome->name : name, outcomes), answer);
    }
}

void
hs_describe_class(const hs_herd_view_t *view, const char *key, hs_answer_t *answer)
{
    g_autofree char *prefix = g_strconcat(key, ":", NULL);
    hs_answer_table(answer, HS_NAMES("Name"));
    hs_describe_generation_titles(view, answer);
    for (size_t k = 0; k < hs_view_labels(view, HS_OUTCOMES); k++) {
        hs_label_parts_t label = hs_view_label(view, HS_OUTCOMES, k);
        if (g_str_has_prefix(label.text, prefix)) {
            add_row(view, HS_OUTCOMES, k, HS_NAMES(label.name), answer);
        }
    }
}

bool
hs_gene_can_hide(const hs_gene_t *gene)
{
    bool shows = false;
    for (size_t k = 0; gene != NULL && k < gene->num_outcomes; k++) {
        shows |= gene->outcomes[k].shows;
    }
    return gene != NULL && !hs_gene_has_needs(gene) &&
           (gene->kind == HS_KIND_DISORDER ||
            (shows && (gene->kind == HS_KIND_COAT || gene->kind == HS_KIND_PART)));
}

/* Whether the pair alone makes the gene show. */
static bool
pair_shows(const hs_gene_t *gene, hs_pair_t pair)
{
    bool shows = false;
    for (size_t k = 0; k < gene->num_outcomes; k++) {
        const hs_rule_t *rule = gene->outcomes[k].rule;
        shows |= gene->outcomes[k].shows && rule->gene == gene && hs_rule_has_pair(rule, pair);
    }
    return shows;
}

static hs_carriers_t
count_carriers(const hs_herd_view_t *view, const hs_gene_labels_t *labels)
{
    hs_carriers_t carriers = { .gene = labels->gene };
    for (int end = 0; end < 2; end++) {
        size_t record = end ? view->last : view->first;
        double holding = 0;
        hs_estimate_t quiet = { 0 };
        for (size_t k = labels->first[HS_PAIRS]; k < labels->end[HS_PAIRS]; k++) {
            hs_pair_t pair = 0;
            if (hs_gene_parse_pair(labels->gene, hs_view_label(view, HS_PAIRS, k).name, &pair,
                                   NULL) &&
                !hs_pair_is_default(labels->gene, pair)) {
                hs_estimate_t share = hs_share_estimate(view, HS_PAIRS, record, k);
                holding += share.value;
                quiet = pair_shows(labels->gene, pair) ? quiet : hs_estimate_either(quiet, share);
            }
        }
        for (size_t k = labels->first[HS_OUTCOMES]; k < labels->end[HS_OUTCOMES]; k++) {
            const hs_outcome_t *outcome = hs_view_outcome(view, k);
            if (outcome != NULL && outcome->shows) {
                carriers.showing[end] = hs_estimate_either(
                    carriers.showing[end], hs_share_estimate(view, HS_OUTCOMES, record, k));
            }
        }
        /* Sums of shares leave a trace of rounding. */
        double hidden = holding - carriers.showing[end].value;
        carriers.hidden[end] = (hs_estimate_t){ hidden > 1e-14 ? MIN(hidden, 1) : 0, quiet.error };
    }
    return carriers;
}

GArray *
hs_view_carriers(const hs_herd_view_t *view)
{
    GArray *list = g_array_new(false, false, sizeof(hs_carriers_t));
    g_autoptr(GArray) genes = hs_view_genes(view);
    HS_FOR_EACH (const hs_gene_labels_t, labels, genes) {
        if (hs_gene_can_hide(labels->gene)) {
            hs_carriers_t carriers = count_carriers(view, labels);
            carriers.weight = carriers.hidden[0].value + carriers.hidden[1].value;
            g_array_append_vals(list, &carriers, carriers.weight > 0);
        }
    }
    hs_sort_largest_first(list, hs_carriers_t, weight);
    return list;
}

void
hs_describe_carriers(const hs_herd_view_t *view, hs_output_t to)
{
    g_autoptr(GArray) list = hs_view_carriers(view);
    hs_node_t *data = hs_json_map(to.data, "carriers");
    bool changes = view->last > view->first;
    for (size_t i = 0; i < list->len; i++) {
        const hs_carriers_t *row = &g_array_index(list, hs_carriers_t, i);
        hs_node_t *entry = hs_json_map(data, row->gene->key);
        hs_json_estimate(entry, "showing_start", row->showing[0]);
        hs_json_estimate(entry, "hidden_start", row->hidden[0]);
        hs_json_estimate(entry, "showing_end", row->showing[1]);
        hs_json_estimate(entry, "hidden_end", row->hidden[1]);
        if (i == 0) {
            hs_answer_table(to.answer,
                            changes ? HS_NAMES("Gene", "Show it at first", "Hide it at first",
                                               "Show it at the end", "Hide it at the end")
                                    : HS_NAMES("Gene", "Show it", "Hide it"));
        }
        if (i < to.most_rows) {
            g_autofree char *title = hs_gene_title(row->gene);
            hs_answer_row(to.answer, HS_NAMES(title, hs_known_percent_text(row->showing[0]).text,
                                              hs_known_percent_text(row->hidden[0]).text,
                                              hs_known_percent_text(row->showing[1]).text,
                                              hs_known_percent_text(row->hidden[1]).text));
        }
    }
}
