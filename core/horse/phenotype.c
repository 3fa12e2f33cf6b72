#include "core/horse/phenotype.h"

#include "core/text/words.h"

enum { MOST_NAMED = 4 };

const hs_feature_t *
hs_horse_feature(const hs_horse_t *self, const hs_facet_t *facet)
{
    for (size_t i = 0; i < facet->features->len; i++) {
        if (hs_rule_holds(hs_feature_at(facet, i)->rule, self)) {
            return hs_feature_at(facet, i);
        }
    }
    return NULL;
}

/* "liver bay", "buckskin (liver bay base)" or "grey (born buckskin, liver bay base)". */
static void
name_colour(GString *text, const hs_catalogue_t *catalogue, const hs_feature_t *colour,
            const hs_feature_t *birth, const hs_feature_t *shade)
{
    const hs_outcome_t *coat = (birth != NULL ? birth : colour)->outcome;
    /* The middle shade has the base colour's own name. */
    bool shaded = shade != NULL && !hs_class_outcome(&catalogue->base, shade->outcome->id);
    bool renamed = shaded && hs_class_outcome(&catalogue->base, coat->id) != NULL;
    g_autofree char *name = g_ascii_strdown(renamed ? shade->outcome->name : coat->name, -1);
    g_autofree char *lower = shaded ? g_ascii_strdown(shade->outcome->name, -1) : NULL;
    g_autofree char *base = shaded && !renamed ? g_strconcat(lower, " base", NULL) : NULL;
    if (birth != NULL) {
        g_string_printf(text, "%s (born %s%s%s)", colour->name, name, base != NULL ? ", " : "",
                        base != NULL ? base : "");
    } else {
        g_string_printf(text, base != NULL ? "%s (%s)" : "%s", name, base);
    }
}

/* The feature of the other eye, if it is the same. */
static const hs_feature_t *
matching_eye(const hs_feature_t *feature, const hs_feature_t *const *features, size_t count)
{
    for (size_t i = 0; feature->gene != NULL && i < count; i++) {
        const hs_feature_t *other = features[i];
        if (other != NULL && other->gene != NULL &&
            (other->gene->twin == feature->gene || feature->gene->twin == other->gene) &&
            strcmp(other->outcome->name, feature->outcome->name) == 0) {
            return other;
        }
    }
    return NULL;
}

/* "glowing red unicorn horn": the part as each gene that is of it describes it. Free with g_free.
 */
static char *
name_part(const hs_feature_t *part, const hs_feature_t *const *features, size_t count)
{
    char *name = g_strdup(part->name);
    for (size_t i = 0; i < count; i++) {
        if (features[i] != NULL && features[i]->gene != NULL &&
            features[i]->gene->part_of == part->gene) {
            g_autofree char *plainer = name;
            name = hs_class_fill(features[i]->outcome->called, plainer);
        }
    }
    return name;
}

char *
hs_look_name(const hs_catalogue_t *catalogue, const GPtrArray *facets,
             const hs_feature_t *const *features)
{
    const hs_feature_t *colours[HS_FACET_MARKING] = { NULL };
    const hs_feature_t *cover = NULL;
    g_autoptr(GString) rest = g_string_new("");
    for (size_t i = 0; i < facets->len; i++) {
        const hs_feature_t *feature = features[i];
        hs_facet_kind_t kind = hs_facet_at(facets, i)->kind;
        if (feature == NULL) {
            continue;
        }
        if (kind < HS_FACET_MARKING) {
            colours[kind] = feature;
        } else if (hs_outcome_is(feature->outcome, HS_COVERING)) {
            cover = feature;
        } else if (kind == HS_FACET_PART) {
            if (feature->gene->part_of == NULL) {
                g_autofree char *part = name_part(feature, features, facets->len);
                g_string_append_printf(rest, ", %s", part);
            }
        } else if (kind != HS_FACET_EYE || !matching_eye(feature, features, facets->len)) {
            g_string_append_printf(rest, ", %s", feature->name);
        } else if (feature->gene->twin != NULL) {
            g_autofree char *both = hs_both_eyes_name(feature);
            g_string_append_printf(rest, ", %s", both);
        }
    }
    GString *text = g_string_new(cover != NULL ? cover->name : "");
    if (cover == NULL && colours[HS_FACET_COLOUR] != NULL) {
        name_colour(text, catalogue, colours[HS_FACET_COLOUR], colours[HS_FACET_BIRTH_COLOUR],
                    colours[HS_FACET_SHADE]);
    }
    return g_string_free(g_string_append(text, rest->str), false);
}

char *
hs_horse_coat_text(const hs_horse_t *self, const hs_catalogue_t *catalogue)
{
    g_autofree const hs_feature_t **features = g_new(const hs_feature_t *, catalogue->look->len);
    for (size_t i = 0; i < catalogue->look->len; i++) {
        features[i] = hs_horse_feature(self, hs_facet_at(catalogue->look, i));
    }
    return hs_look_name(catalogue, catalogue->look, features);
}

GPtrArray *
hs_unknown_genes_among(const hs_catalogue_t *catalogue, bool *const *possible)
{
    GPtrArray *keys = g_ptr_array_new();
    for (size_t place = 0; place < catalogue->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->code_order, place);
        bool held = false;
        for (size_t pair = 0; hs_gene_is_unknown(gene) && pair < gene->num_pairs; pair++) {
            held |= possible[gene->index][pair] && pair != hs_gene_default_pair(gene, false);
        }
        if (held) {
            g_ptr_array_add(keys, gene->key);
        }
    }
    return keys;
}

GPtrArray *
hs_unknown_genes(const hs_catalogue_t *catalogue, const hs_pool_t *pool)
{
    bool plain[HS_MAX_GENES];
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        plain[g] = hs_gene_is_unknown(hs_gene_at(catalogue->genes, g));
    }
    g_autoptr(GPtrArray) possible = hs_pool_possible_pairs(pool, catalogue, plain, false);
    return hs_unknown_genes_among(catalogue, (bool *const *) possible->pdata);
}

char *
hs_unknown_genes_text(const GPtrArray *keys)
{
    g_autofree char *names = hs_few_text(keys, MOST_NAMED);
    return keys->len == 0
               ? NULL
               : g_strdup_printf(
                     "herdsim does not know %s, which could change a horse's look or health",
                     names);
}
