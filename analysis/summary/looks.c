#include "analysis/summary/looks.h"

#include "analysis/starter/trait_names.h"
#include "core/horse/phenotype.h"
#include "sim/results/kept_text.h"

static const char *const GROUP_KEYS[] = { "colours", "patterns", "traits" };

hs_herd_look_t
hs_view_look(const hs_herd_view_t *view, size_t label, const char *name, const hs_rule_t *rule)
{
    hs_estimate_t start = hs_share_estimate(view, HS_OUTCOMES, view->first, label);
    hs_estimate_t end = hs_share_estimate(view, HS_OUTCOMES, view->last, label);
    return (hs_herd_look_t){ name, rule, label, .shares = { start.value, end.value },
                             .errors = { start.error, end.error } };
}

void
hs_rank_looks(GArray *looks)
{
    for (guint i = looks->len; i-- > 0;) {
        if (!(g_array_index(looks, hs_herd_look_t, i).weight > 0)) {
            g_array_remove_index(looks, i);
        }
    }
    hs_sort_largest_first(looks, hs_herd_look_t, weight);
}

/* The outcome label KEY:ID, or SIZE_MAX. */
static size_t
find_label(const hs_herd_view_t *view, const char *key, const char *id)
{
    g_autofree char *text = g_strconcat(key, ":", id, NULL);
    const hs_array_t *labels = hs_view_array(view, HS_AXIS_OUTCOME);
    for (size_t label = 0; label < labels->size; label++) {
        if (strcmp(labels->texts[label], text) == 0) {
            return label;
        }
    }
    return SIZE_MAX;
}

hs_estimate_t
hs_view_off_type(const hs_herd_view_t *view, size_t record)
{
    size_t label = find_label(view, HS_LOOK_KEY, HS_OFF_TYPE_ID);
    return label != SIZE_MAX ? hs_share_estimate(view, HS_OUTCOMES, record, label)
                             : (hs_estimate_t){ NAN, NAN };
}

hs_phrase_t
hs_off_type_basis_text(const hs_herd_view_t *view, size_t record)
{
    size_t label = find_label(view, HS_LOOK_KEY, HS_OFF_TYPE_ID);
    return label != SIZE_MAX ? hs_basis_text(view, record, label) : (hs_phrase_t){ "" };
}

/* A file without the look's labels has only what was expressed, whether or not it was seen. */
static void
add_features(const hs_herd_view_t *view, const hs_facet_t *facet, bool recorded,
             hs_eye_loci_t overwritten, GArray *looks)
{
    const hs_classification_t *base = &view->scenario->catalogue->base;
    guint before = looks->len;
    bool informative = false;
    for (size_t i = 0; i < facet->features->len; i++) {
        const hs_feature_t *feature = hs_feature_at(facet, i);
        const hs_outcome_t *outcome = feature->outcome;
        bool repeats = i > 0 && hs_feature_at(facet, i - 1)->outcome == outcome;
        /* The middle shade says no more than the colour, unless it stands beside other shades. */
        bool middle = facet->kind == HS_FACET_SHADE && hs_class_outcome(base, outcome->id) != NULL;
        size_t label = facet->gene == NULL ? find_label(view, "colour", outcome->id)
                       : recorded          ? find_label(view, HS_LOOK_KEY, feature->id)
                       : repeats           ? SIZE_MAX
                                           : find_label(view, facet->gene->key, outcome->id);
        if (label != SIZE_MAX && !(middle && repeats)) {
            const char *name =
                hs_feature_name(feature, view->scenario->catalogue->eyes, overwritten);
            hs_herd_look_t look =
                hs_view_look(view, label, name, recorded ? feature->rule : outcome->rule);
            look.facet = facet;
            look.feature = feature;
            g_array_append_val(looks, look);
            informative |= !middle;
        }
    }
    g_array_set_size(looks, informative ? looks->len : before);
}

GArray *
hs_view_looks(const hs_herd_view_t *view, hs_look_group_t group)
{
    const hs_scenario_t *scenario = view->scenario;
    GArray *looks = g_array_new(false, false, sizeof(hs_herd_look_t));
    bool recorded = hs_view_has_key(view, HS_LOOK_KEY);
    g_autoptr(hs_possible_pairs_t) ever = recorded && group != HS_TRAITS && group != HS_COLOURS
                                              ? hs_possible_ever(scenario, HS_ALL_HERDS, false)
                                              : NULL;
    for (size_t i = 0; group != HS_TRAITS && i < scenario->catalogue->look->len; i++) {
        const hs_facet_t *facet = hs_facet_at(scenario->catalogue->look, i);
        if (group == HS_COLOURS ? facet->kind == HS_FACET_COLOUR : facet->gene != NULL) {
            add_features(view, facet, recorded, ever != NULL ? ever->overwritten : 0, looks);
        }
    }
    for (size_t k = 0; group == HS_TRAITS && k < hs_view_labels(view, HS_OUTCOMES); k++) {
        hs_label_parts_t label = hs_view_label(view, HS_OUTCOMES, k);
        if (g_str_has_prefix(label.text, "trait:")) {
            g_autofree char *words = hs_trait_name_words(scenario->catalogue, label.name);
            hs_herd_look_t trait =
                hs_view_look(view, k, hs_results_keep_text(view->results, words), NULL);
            g_array_append_val(looks, trait);
        }
    }
    return looks;
}

/* A shape or colour that every horse with the part has says nothing more than the part. */
static bool
repeats_part(const hs_herd_look_t *look, const GArray *looks)
{
    double with_part[2] = { 0, 0 };
    HS_FOR_EACH (const hs_herd_look_t, other, looks) {
        for (int end = 0; end < 2 && other->facet->gene == look->facet->gene->part_of; end++) {
            with_part[end] += other->shares[end];
        }
    }
    return fabs(with_part[0] - look->shares[0]) + fabs(with_part[1] - look->shares[1]) < 1e-9;
}

GArray *
hs_view_visible_looks(const hs_herd_view_t *view)
{
    GArray *seen = hs_view_looks(view, HS_COLOURS);
    g_autoptr(GArray) patterns = hs_view_looks(view, HS_PATTERNS);
    for (guint i = patterns->len; i-- > 0;) {
        const hs_herd_look_t *pattern = &g_array_index(patterns, hs_herd_look_t, i);
        if (hs_facet_describes_part(pattern->facet) && repeats_part(pattern, patterns)) {
            g_array_remove_index(patterns, i);
        }
    }
    /* White that is all lethal white, or bay that is all seal brown, is named once. */
    HS_FOR_EACH (const hs_herd_look_t, pattern, patterns) {
        for (guint i = seen->len; i-- > 0;) {
            const hs_herd_look_t *colour = &g_array_index(seen, hs_herd_look_t, i);
            if (colour->shares[0] == pattern->shares[0] &&
                colour->shares[1] == pattern->shares[1] && colour->shares[0] != colour->shares[1]) {
                g_array_remove_index(seen, i);
            }
        }
    }
    return g_array_append_vals(seen, patterns->data, patterns->len);
}

const hs_selector_t *
hs_view_trait(const hs_herd_view_t *view, const hs_herd_look_t *look)
{
    const hs_trait_t *trait = &g_array_index(view->scenario->traits, hs_trait_t, 0);
    while (!g_str_equal(trait->name, hs_view_label(view, HS_OUTCOMES, look->label).name)) {
        trait++;
    }
    return trait->selector;
}

void
hs_describe_look_group(const hs_herd_view_t *view, hs_output_t to, hs_look_group_t group)
{
    g_autoptr(GArray) looks = hs_view_looks(view, group);
    g_autoptr(GPtrArray) unknown = hs_view_unknown_genes(view);
    bool parts = false;
    HS_FOR_EACH (const hs_herd_look_t, look, looks) {
        parts |= look->facet != NULL && look->facet->kind == HS_FACET_PART;
    }
    const char *const titles[] = { unknown->len > 0 ? "Colour, by the known genes" : "Colour",
                                   parts ? "Shade, marking or part" : "Shade or marking", "Trait" };
    hs_node_t *data = hs_json_map(to.data, GROUP_KEYS[group]);
    HS_FOR_EACH (hs_herd_look_t, look, looks) {
        look->weight = group == HS_TRAITS ? 1 : look->shares[0] + look->shares[1];
        hs_node_t *entry = hs_json_map(data, hs_view_label(view, HS_OUTCOMES, look->label).name);
        hs_json_estimate(entry, "start", hs_look_share(look, 0));
        hs_json_estimate(entry, "end", hs_look_share(look, 1));
    }
    hs_rank_looks(looks);
    if (looks->len == 0) {
        return;
    }
    hs_answer_table(to.answer, HS_NAMES(titles[group]));
    hs_describe_generation_titles(view, to.answer);
    size_t shown = group == HS_TRAITS || looks->len - 1 <= to.most_rows ? looks->len : to.most_rows;
    hs_estimate_t rest[2] = { 0 };
    for (size_t i = 0; i < looks->len; i++) {
        const hs_herd_look_t *look = &g_array_index(looks, hs_herd_look_t, i);
        if (i < shown) {
            hs_answer_row(to.answer,
                          HS_NAMES(look->name, hs_known_share_text(hs_look_share(look, 0)).text,
                                   hs_known_share_text(hs_look_share(look, 1)).text));
        } else {
            rest[0] = hs_estimate_either(rest[0], hs_look_share(look, 0));
            rest[1] = hs_estimate_either(rest[1], hs_look_share(look, 1));
        }
    }
    if (shown < looks->len && group == HS_COLOURS) {
        hs_phrase_t name = hs_phrase("%zu other colours", looks->len - shown);
        hs_answer_row(to.answer, HS_NAMES(name.text, hs_known_share_text(rest[0]).text,
                                          hs_known_share_text(rest[1]).text));
    }
}

void
hs_describe_trait_meanings(const hs_scenario_t *scenario, hs_answer_t *answer)
{
    HS_FOR_EACH (const hs_trait_t, trait, scenario->traits) {
        g_autofree char *name = hs_trait_name_words(scenario->catalogue, trait->name);
        /* "showing tobiano" need not be told as "show tobiano". */
        g_autoptr(GString) as_verb = g_string_new(name);
        g_string_replace(as_verb, "ing ", " ", 1);
        if (!g_str_equal(as_verb->str, trait->selector->words)) {
            hs_answer_item(answer, "%s: horses that %s.", name, trait->selector->words);
        }
    }
}

GPtrArray *
hs_view_unknown_genes(const hs_herd_view_t *view)
{
    const hs_catalogue_t *catalogue = view->scenario->catalogue;
    /* Plain loci are added last, and most runs have none. */
    if (catalogue->game == NULL &&
        hs_gene_at(catalogue->genes, catalogue->genes->len - 1)->kind != HS_KIND_PLAIN) {
        return g_ptr_array_new();
    }
    g_autoptr(hs_possible_pairs_t) ever = hs_possible_ever(view->scenario, (int) view->herd, false);
    return hs_unknown_genes_among(catalogue, ever->pairs[HS_OF_EITHER]);
}
