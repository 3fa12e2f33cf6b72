#include "analysis/cross/coats.h"

#include "analysis/odds/looks.h"
#include "analysis/odds/typical.h"
#include "core/catalogue/facet.h"
#include "core/ranking.h"

#include <math.h>

enum { NUM_COATS = 8, NUM_COATS_IN_FULL = 32 };

static void
paint_foal(hs_odds_t *foals, const hs_rule_t *rule, double share, const char *name,
           hs_sheet_t *picture)
{
    hs_subject_t subject = { 0 };
    if (picture != NULL && hs_typical_horse(foals, rule, &subject.horse)) {
        g_autofree char *caption = g_strdup_printf("%s %s", hs_percent_text(share).text, name);
        hs_sheet_add(picture, &subject, caption);
    }
}

/* Some eye facets hang on another eye locus, as a sector's colour does on the sector. */
static GPtrArray *
settled_facets(const hs_odds_t *foals)
{
    GPtrArray *facets = hs_look_facets(foals->catalogue, foals->unsettled);
    for (guint i = facets->len; i-- > 0;) {
        hs_eye_loci_t read = 0;
        HS_FOR_EACH (const hs_feature_t, feature, hs_facet_at(facets, i)->features) {
            read |= hs_eye_loci_read(foals->catalogue->eyes, feature->rule);
        }
        if ((read & foals->unsettled) != 0) {
            g_ptr_array_remove_index(facets, i);
        }
    }
    return facets;
}

static bool
has_coat_of(const GArray *coats, const char *colour)
{
    HS_FOR_EACH (const hs_likely_look_t, coat, coats) {
        if (g_str_has_prefix(coat->name, colour) && strcspn(coat->name, ",") == strlen(colour)) {
            return true;
        }
    }
    return false;
}

/* The middle shade has its colour's own name, so its row would pass for the whole colour. */
static void
describe_middle_shade(hs_odds_t *foals, const hs_feature_t *shade, const GArray *coats,
                      hs_answer_t *answer)
{
    const hs_outcome_t *colour = hs_class_outcome(&foals->catalogue->colour, shade->outcome->id);
    g_autofree char *name = g_utf8_strdown(shade->outcome->name, -1);
    if (colour == NULL || !has_coat_of(coats, name)) {
        return;
    }
    /* It is 0 for the same shade under a dilution. */
    double part = hs_odds_chance(foals, shade->rule, colour->rule).probability;
    if (part > 0 && part < 1 - 1e-9) {
        hs_answer_say(
            answer, "There, '%s' is only the middle shade. In all shades, %s are %s.", name,
            hs_share_text(hs_odds_chance(foals, colour->rule, NULL).probability).text, name);
    }
}

double
hs_describe_coats(hs_odds_t *foals, hs_sheet_t *picture, hs_node_t *data, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) facets = settled_facets(foals);
    g_autoptr(GArray) coats =
        hs_likeliest_looks(foals, facets, NULL, answer->in_full ? NUM_COATS_IN_FULL : NUM_COATS);
    hs_node_t *list = hs_json_list(data, "coats");
    if (coats->len == 0) {
        hs_answer_say(answer, "Too many genes are tied together to rank whole coats.");
        return NAN;
    }
    if ((foals->unsettled & hs_odds_possible(foals)->own_eyes) != 0) {
        hs_answer_say(answer, "These leave out the eyes that a parent's coat genes can overwrite.");
    }
    hs_answer_table(answer, HS_NAMES("Coat", "Living foals"));
    double others = 1;
    HS_FOR_EACH (const hs_likely_look_t, coat, coats) {
        hs_node_t *entry = hs_json_map(list, NULL);
        hs_json_text(entry, "coat", coat->name);
        hs_json_number(entry, "probability", coat->share);
        hs_answer_row(answer, HS_NAMES(coat->name, hs_share_text(coat->share).text));
        others -= coat->share;
        paint_foal(foals, coat->rule, coat->share, coat->name, picture);
    }
    if (others > 1e-9) {
        hs_answer_row(answer, HS_NAMES("all others", hs_share_text(others).text));
    }
    for (size_t i = 0; i < facets->len; i++) {
        const hs_facet_t *facet = hs_facet_at(facets, i);
        for (size_t k = 0; facet->kind == HS_FACET_SHADE && k < facet->features->len; k++) {
            describe_middle_shade(foals, hs_feature_at(facet, k), coats, answer);
        }
    }
    return others;
}

hs_phrase_t
hs_describe_foal_colours(hs_odds_t *foals, hs_sheet_t *picture, hs_node_t *data,
                         hs_answer_t *answer)
{
    const hs_classification_t *class = &foals->catalogue->colour;
    g_autoptr(GArray) colours = hs_ranking_new();
    for (size_t i = 0; i < class->num_outcomes; i++) {
        hs_ranking_add(colours, i,
                       hs_odds_chance(foals, class->outcomes[i].rule, NULL).probability);
    }
    const hs_ranked_t *ranked = hs_ranking_sort(colours);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    hs_node_t *map = hs_json_map(data, "colours");
    for (size_t i = 0; i < colours->len; i++) {
        const hs_outcome_t *colour = &class->outcomes[ranked[i].index];
        g_autofree char *name = g_utf8_strdown(colour->name, -1);
        g_ptr_array_add(texts,
                        g_strdup_printf("%s %s", name, hs_percent_text(ranked[i].weight).text));
        hs_json_number(map, colour->id, ranked[i].weight);
        paint_foal(foals, colour->rule, ranked[i].weight, name, i < NUM_COATS ? picture : NULL);
    }
    g_autofree char *list = hs_answer_few_text(answer, texts, NUM_COATS);
    if (texts->len > 0) {
        hs_answer_say(answer, "By colour alone: %s.", list);
    }
    return hs_phrase("%s", texts->len > 0 ? (const char *) texts->pdata[0] : "cannot tell");
}
