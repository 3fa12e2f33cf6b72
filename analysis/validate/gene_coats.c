#include "analysis/validate/gene_coats.h"

#include "core/catalogue/rule_search.h"
#include "core/catalogue/samples.h"
#include "core/coat/layer_visibility.h"
#include "core/layers/recipe.h"
#include "core/text/words.h"

enum { MOST_HORSES = 12 };

typedef enum { ALWAYS, SOMETIMES, NEVER, NOT_EXPRESSED, NUM_SIGHTS } sight_t;

/* Changes the genes that the outcome reads, but none of the coat's own. */
static bool
express(const hs_catalogue_t *catalogue, const hs_outcome_t *outcome, const hs_node_t *coat,
        hs_horse_t *horse)
{
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(outcome->rule, reads);
    g_autoptr(hs_rule_t) rule = hs_rule_ref(outcome->rule);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        hs_pair_t *held = &horse->pairs[gene->index];
        size_t others = hs_node_get(coat, gene->key) == NULL ? gene->num_pairs : 0;
        for (size_t pair = 0; reads[gene->index] && pair <= others; pair++) {
            g_autoptr(hs_rule_t) narrowed = hs_rule_and(hs_rule_is(gene, *held), hs_rule_ref(rule));
            if (hs_rule_can_hold(narrowed, NULL)) {
                hs_rule_unref(rule);
                rule = g_steal_pointer(&narrowed);
                break;
            }
            *held = pair < others ? (hs_pair_t) pair : *held;
        }
    }
    return hs_rule_holds(outcome->rule, horse);
}

static sight_t
sight_on(const hs_painter_t *painter, const hs_gene_t *gene, const hs_outcome_t *outcome,
         const hs_node_t *coat, int horses, uint64_t seed)
{
    hs_horse_t horse;
    hs_horse_init(&horse, painter->catalogue, false);
    hs_sample_horse(painter->catalogue, coat, 0, &horse);
    if (!express(painter->catalogue, outcome, coat, &horse)) {
        return NOT_EXPRESSED;
    }
    int seen = 0;
#pragma omp parallel for reduction(+ : seen)
    for (int i = 0; i < horses; i++) {
        hs_canvas_pair_t *canvases = g_new(hs_canvas_pair_t, 1);
        hs_subject_t subject = { horse, { .seed = seed * MOST_HORSES + (uint64_t) i } };
        seen += hs_layer_visibility(painter, &subject, gene, canvases).seen;
        g_free(canvases);
    }
    return seen == horses ? ALWAYS : seen > 0 ? SOMETIMES : NEVER;
}

/* Returns whether it is seen on any. */
static bool
describe_outcome(const hs_painter_t *painter, const hs_gene_t *gene, const hs_outcome_t *outcome,
                 int horses, uint64_t seed, hs_answer_t *answer, hs_node_t *entry)
{
    static const char *const keys[] = { "seen_on", "sometimes_on", "unseen_on",
                                        "not_expressed_on" };
    static const char *const openings[] = { "can be seen on", "can sometimes be seen on",
                                            "cannot be seen on", "is not expressed on" };
    const hs_node_t *coats = hs_node_get(painter->catalogue->samples, "coats");
    g_autofree sight_t *sights = g_new0(sight_t, hs_node_size(coats));
    bool any = false;
    for (size_t i = 0; i < hs_node_size(coats); i++) {
        sights[i] = sight_on(painter, gene, outcome, hs_node_at(coats, i), horses, seed);
        any |= sights[i] < NEVER;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (sight_t sight = 0; sight < NUM_SIGHTS; sight++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        hs_node_t *list = hs_json_list(entry, keys[sight]);
        for (size_t i = 0; i < hs_node_size(coats); i++) {
            if (sights[i] == sight) {
                g_ptr_array_add(names, hs_node_at(coats, i)->key);
                hs_json_text(list, NULL, hs_node_at(coats, i)->key);
            }
        }
        if (sight == NOT_EXPRESSED && names->len == hs_node_size(coats)) {
            g_string_append_printf(text,
                                   "%s was not painted: its 'needs' are met on none of the usual "
                                   "coats, or name a gene that is not loaded.",
                                   outcome->name);
        } else if (names->len > 0) {
            g_ptr_array_add(names, NULL);
            g_autofree char *listed =
                hs_list_text((const char *const *) names->pdata, sight < NEVER ? "and" : "or");
            g_string_append_printf(text, "%s %s %s.", text->len > 0 ? " It" : outcome->name,
                                   openings[sight], listed);
        }
    }
    hs_answer_item(answer, "%s", text->str);
    return any;
}

size_t
hs_describe_gene_coats(const hs_catalogue_t *catalogue, const hs_gene_t *gene, uint64_t seed,
                       hs_answer_t *answer, hs_node_t *data)
{
    g_autoptr(hs_painter_t) painter = hs_painter_new(catalogue);
    hs_node_t *list = hs_json_list(data, "coats");
    double cost = 1 + hs_gene_paint_cost(gene);
    if (!hs_gene_has_outcome(gene, HS_PAINTING)) {
        hs_answer_item(answer, "It has no layers, so it changes no coat by itself.");
        return 0;
    }
    if (!hs_painter_has_brush(painter, gene) || cost > HS_MOST_GENE_COST) {
        hs_answer_item(answer, "Cannot tell on which coats it can be seen: its layers would take "
                               "too long to paint.");
        return 0;
    }
    size_t unseen = 0;
    HS_FOR_EACH_OF (const hs_outcome_t, outcome, gene->outcomes, gene->num_outcomes) {
        if (outcome->paints) {
            hs_node_t *entry = hs_json_map(list, NULL);
            hs_json_text(entry, "outcome", outcome->id);
            unseen += !describe_outcome(painter, gene, outcome,
                                        (int) MIN(HS_MOST_GENE_COST / cost, MOST_HORSES), seed,
                                        answer, entry);
        }
    }
    return unseen;
}
