#include "analysis/design/obstacles.h"

#include "analysis/design/search.h"
#include "core/text/words.h"

/* The pair of the lever's alleles that selection acts on most often, if any. */
static bool
find_selected_pair(const hs_lever_t *lever, hs_pair_t *found)
{
    double most = 0;
    for (size_t i = 0; !lever->by_pair && i < lever->items->len; i++) {
        hs_pair_t pair = hs_pair(hs_lever_item(lever, i)->id, hs_lever_item(lever, i)->id);
        const hs_pair_facts_t *facts = &lever->gene->facts[pair];
        if ((facts->fate != HS_LIVES || facts->conception < 1) && hs_lever_share(lever, i) > most) {
            most = hs_lever_share(lever, i);
            *found = pair;
        }
    }
    return most > 0;
}

static char *
selection_text(const hs_gene_t *gene, hs_pair_t pair)
{
    g_autofree char *text = hs_gene_pair_text(gene, pair);
    return g_strdup_printf("%s %s is %s", gene->key, text,
                           gene->facts[pair].fate == HS_LIVES ? "less fertile" : "lethal");
}

void
hs_tell_restless_genes(const hs_sketch_t *sketch, hs_answer_t *answer)
{
    for (size_t l = 0; l < sketch->levers->len; l++) {
        const hs_lever_t *lever = hs_sketch_lever(sketch, l);
        hs_pair_t pair = 0;
        if (lever->setting == HS_MOVED && find_selected_pair(lever, &pair)) {
            g_autofree char *cause = selection_text(lever->gene, pair);
            hs_answer_item(answer, "%s, so the share of %s falls in every generation.", cause,
                           lever->gene->alleles[hs_pair_allele(pair, 0)]);
        } else if (lever->setting == HS_MOVED && lever->gene->sex_linked) {
            hs_answer_item(answer,
                           "%s is on the X chromosome, and a breed file cannot give mares and "
                           "stallions tables in balance, so its shares shift before they settle.",
                           lever->gene->key);
        }
    }
}

/* Names the mixed pairs that the nearest mix rests on. */
static void
explain_mixed_pairs(const hs_sketch_t *sketch, GString *text)
{
    for (size_t l = 0; l < sketch->levers->len; l++) {
        const hs_lever_t *lever = hs_sketch_lever(sketch, l);
        g_autoptr(GArray) rows = hs_lever_rows(lever, sketch->frozen);
        for (size_t i = 0; lever->setting == HS_MOVED && i < rows->len; i++) {
            hs_row_t row = g_array_index(rows, hs_row_t, i);
            if (row.share < 0.4 || hs_pair_allele(row.pair, 0) == hs_pair_allele(row.pair, 1)) {
                continue;
            }
            g_autofree char *mixed = hs_gene_pair_text(lever->gene, row.pair);
            g_string_append_printf(text,
                                   " It takes two different alleles, %s %s, and two such parents "
                                   "give that pair to only half their foals.",
                                   lever->gene->key, mixed);
            hs_pair_t pair = 0;
            if (find_selected_pair(lever, &pair)) {
                g_autofree char *cause = selection_text(lever->gene, pair);
                g_string_append_printf(text, " Doubling it is no way out: %s.", cause);
            }
        }
    }
}

static void
explain_fixed_genes(const hs_sketch_t *sketch, GString *text)
{
    const GPtrArray *genes = sketch->brief.catalogue->genes;
    for (size_t g = 0; g < genes->len; g++) {
        if (sketch->fixed[g]) {
            g_string_append_printf(
                text, " It depends on %s, which is %s.", hs_gene_at(genes, g)->key,
                sketch->brief.locked[g] ? "locked" : "in a count group, and so left alone");
        }
    }
}

/* For a sketch of one target, whose gauges are its generations. */
static void
explain_nearest(hs_sketch_t *sketch, GString *text)
{
    hs_sketch_measure(sketch);
    const hs_gauge_t *last = hs_sketch_gauge(sketch, sketch->gauges->len - 1);
    hs_phrase_t start = hs_percent_text(hs_sketch_gauge(sketch, 0)->share);
    hs_phrase_t end = hs_percent_text(last->share);
    g_string_append_printf(text, "the nearest is %s", start.text);
    if (!g_str_equal(start.text, end.text)) {
        g_string_append_printf(text, " in the founders and %s by generation %s", end.text,
                               hs_count_text(sketch->generations[last->moment]).text);
    }
    g_string_append_c(text, '.');
}

/* NULL if the target can hold by itself. */
static char *
explain_alone(const hs_brief_t *whole, const hs_target_t *target)
{
    hs_brief_t brief = *whole;
    brief.targets = target;
    brief.num_targets = 1;
    g_autoptr(hs_sketch_t) sketch = hs_sketch_new(&brief, NULL);
    if (!sketch || hs_sketch_reach(sketch)) {
        return NULL;
    }
    hs_sketch_simplify(sketch);
    g_autofree char *name = hs_target_text(target);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "'%s' cannot hold even by itself: ", name);
    explain_nearest(sketch, text);
    size_t unexplained = text->len;
    explain_mixed_pairs(sketch, text);
    explain_fixed_genes(sketch, text);

    bool later = brief.lasting || brief.generation > 0;
    brief.lasting = false;
    brief.generation = 0;
    g_autoptr(hs_sketch_t) founders = later ? hs_sketch_new(&brief, NULL) : NULL;
    if (founders && hs_sketch_reach(founders)) {
        g_string_append(text, " The founders alone can meet it, with --generation 0.");
    } else if (text->len == unexplained) {
        g_string_append(text, " No choice of living pairs comes nearer.");
    }
    return g_string_free(text, false);
}

static void
tell_reason(hs_answer_t *answer, hs_node_t *reasons, const char *reason)
{
    hs_answer_item(answer, "%s", reason);
    hs_json_text(reasons, NULL, reason);
}

void
hs_tell_obstacles(hs_sketch_t *sketch, hs_answer_t *answer)
{
    hs_node_t *reasons = hs_json_list(answer->data, "reasons");
    for (size_t t = 0; t < sketch->brief.num_targets; t++) {
        g_autofree char *reason = explain_alone(&sketch->brief, &sketch->brief.targets[t]);
        if (reason) {
            tell_reason(answer, reasons, reason);
        }
    }
    if (hs_node_size(reasons) == 0) {
        g_autoptr(GString) text = g_string_new(
            "Each target can hold by itself, but they pull against each other: they ask for more "
            "horses than there are, or for shares that random mating does not give together.");
        explain_fixed_genes(sketch, text);
        tell_reason(answer, reasons, text->str);
    }
}
