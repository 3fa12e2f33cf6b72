/* A breed's `bands`, from "hue=180-220" or "hued_pangare:hue=180-220". */
#include "analysis/design/settings.h"

#include "analysis/design/breed_edit.h"
#include "analysis/design/range.h"
#include "analysis/odds/pool_tables.h"
#include "core/horse/values.h"

enum { FULL_CIRCLE = 360, MOST_NAMED = 6 };

static bool
founders_hold_values(const hs_pool_t *pool, const hs_gene_t *gene)
{
    double shares[HS_MAX_ALLELES];
    hs_pool_allele_shares(pool, gene, shares);
    bool held = false;
    for (hs_allele_t allele = 0; allele < gene->num_alleles; allele++) {
        held |= shares[allele] > 0 && hs_allele_holds_values(gene, allele);
    }
    return held;
}

static bool
read_range(const hs_value_spec_t *value, const char *text, hs_range_t *range, GError **error)
{
    if (!hs_parse_range(text, range, error)) {
        return false;
    }
    bool is_hue = g_str_equal(value->name, "hue") && value->high > 1;
    if (is_hue &&
        (fmin(range->low, range->high) < 0 || fmax(range->low, range->high) > FULL_CIRCLE)) {
        return hs_fail(error, "a hue is from 0 to 360: red is 0, green 120 and blue 240.");
    }
    /* The game would swap the ends, and so give every hue but those asked for. */
    range->high += is_hue && range->high < range->low ? FULL_CIRCLE : 0;
    *range = (hs_range_t){ true, fmin(range->low, range->high), fmax(range->low, range->high) };
    return (range->low >= value->floor && range->high <= value->ceiling) ||
           hs_fail(error, "the game keeps it within %g to %g.", value->floor, value->ceiling);
}

static bool
set_band(hs_node_t *breed, const hs_gene_t *gene, const char *name, const char *text,
         hs_answer_t *answer, GError **error)
{
    int index = hs_gene_value(gene, name);
    if (gene->kind == HS_KIND_BODY_STAT) {
        return hs_fail(error, "the game ignores bands on %s. Give --%s instead.", gene->key,
                       hs_stat_names[gene->stat]);
    }
    if (index < 0) {
        g_autofree char *fix = hs_gene_suggest_value(gene, name);
        return hs_fail(error, "%s has no such value. %s", gene->key,
                       fix != NULL ? fix : "It holds none.");
    }
    const hs_value_spec_t *value = &gene->values[index];
    hs_range_t range = { 0 };
    if (value->kind != HS_VALUE_SEED && !read_range(value, text, &range, error)) {
        return false;
    }
    hs_node_t *bands = hs_field_map(breed, "bands");
    g_autofree char *key = hs_key_among(bands, gene);
    if (range.given) {
        hs_json_range(hs_field_map(bands, key), value->name, range);
    } else {
        hs_json_text(hs_field_map(bands, key), value->name, text);
    }
    hs_answer_item(answer, "%s of %s: %s", value->name, gene->key,
                   range.given ? hs_range_text(range).text : text);
    return true;
}

static bool
set_for_held_genes(hs_node_t *breed, const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                   const char *name, const char *text, hs_answer_t *answer, GError **error)
{
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    bool any = false;
    size_t num_coats = 0;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        HS_FOR_EACH_OF (const hs_value_spec_t, value, gene->values, gene->num_values) {
            g_ptr_array_add(names, value->name);
        }
        if (hs_gene_value(gene, name) < 0) {
            continue;
        }
        if (!founders_hold_values(pool, gene)) {
            /* A part's colour is no use without the part, so coats are offered first. */
            g_ptr_array_insert(lacking, gene->part_of == NULL ? (int) num_coats++ : -1, gene->key);
        } else if (!(any = set_band(breed, gene, name, text, answer, error))) {
            return false;
        }
    }
    if (any || lacking->len > 0) {
        g_autofree char *keys = hs_few_text(lacking, MOST_NAMED);
        return any || hs_fail(error,
                              "no gene of this breed has that value. Add one, as in: --want '%s "
                              "shows = 50%%'. It is a value of %s.",
                              (const char *) lacking->pdata[0], keys);
    }
    g_autofree char *fix = hs_suggestion(name, (const char *const *) names->pdata);
    return hs_fail(error, "no gene has such a value. %s", fix);
}

static bool
read_band(hs_node_t *breed, const hs_catalogue_t *catalogue, const hs_pool_t *pool,
          const char *band, hs_answer_t *answer, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(band, "=", 2);
    if (g_strv_length(sides) != 2) {
        return hs_fail(error, "give a value and its range, as in hued_pangare:hue=180-220.");
    }
    const char *text = g_strstrip(sides[1]);
    char *colon = strchr(sides[0], ':');
    if (colon == NULL) {
        return set_for_held_genes(breed, catalogue, pool, g_strstrip(sides[0]), text, answer,
                                  error);
    }
    *colon = '\0';
    const hs_gene_t *gene = hs_catalogue_require(catalogue, g_strstrip(sides[0]), error);
    return gene != NULL && set_band(breed, gene, g_strstrip(colon + 1), text, answer, error);
}

bool
hs_set_bands(hs_node_t *breed, const hs_catalogue_t *catalogue, const hs_pool_t *pool,
             const char *const *bands, hs_answer_t *answer, GError **error)
{
    for (; bands != NULL && *bands != NULL; bands++) {
        if (!read_band(breed, catalogue, pool, *bands, answer, error)) {
            g_prefix_error(error, "the band '%s': ", hs_excerpt(*bands).text);
            return false;
        }
    }
    return true;
}
