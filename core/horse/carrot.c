#include "core/horse/carrot.h"

#include "core/catalogue/gene_words.h"
#include "core/catalogue/names.h"
#include "core/text/words.h"

typedef enum { DILUTION, WHITE, MARKING, MAGICAL, PERFORMANCE, ANY_THEME } theme_t;

static const char *const themes[] = {
    "dilution", "white", "marking", "magical", "performance", NULL
};

static bool
is_possible(const hs_gene_t *gene, hs_pair_t pair)
{
    return !gene->effects[pair].impossible && hs_gene_fit_pair(gene, pair, false) == pair;
}

static bool
is_safe(const hs_gene_t *gene)
{
    bool safe = !gene->never_spliced && !gene->absent && gene->kind != HS_KIND_SEX &&
                gene->kind != HS_KIND_PLAIN &&
                !(gene->kind == HS_KIND_BODY_STAT && gene->stat == HS_HEALTH);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        const hs_pair_effects_t *effects = &gene->effects[pair];
        safe &= effects->impossible || !(hs_effects_harm(effects) || effects->adds[HS_HEALTH] < 0);
    }
    return safe;
}

static bool
improves(const hs_pair_effects_t *effects)
{
    const double *adds = effects->adds;
    return MAX(adds[HS_SPEED], MAX(adds[HS_JUMP], adds[HS_HEALTH])) > 0 &&
           MIN(adds[HS_SPEED], MIN(adds[HS_JUMP], adds[HS_HEALTH])) >= 0;
}

static bool
fits_theme(const hs_gene_t *gene, theme_t theme)
{
    switch (theme) {
    case DILUTION:
    case WHITE:
        return g_strcmp0(gene->splice_theme, themes[theme]) == 0;
    case MARKING:
        return gene->phase == HS_NATURAL && gene->splice_theme == NULL &&
               (gene->kind == HS_KIND_EYE || hs_gene_has_outcome(gene, HS_MARKING));
    case MAGICAL:
        return gene->phase == HS_MAGICAL;
    case PERFORMANCE:
        return gene->phase == HS_NATURAL;
    default:
        return true;
    }
}

/* Appends the pairs that a gene splice may give at this gene, with chances that add up to 1. False
 * if the carrot never picks the gene. */
static bool
add_choices(GArray *choices, const hs_gene_t *gene, theme_t theme)
{
    if (!fits_theme(gene, theme) || !is_safe(gene)) {
        return false;
    }
    const GArray *rows = gene->splice ? gene->splice->cases[0].rows : NULL;
    guint start = choices->len;
    double total = 0;
    for (size_t i = 0; i < (rows ? rows->len : gene->num_pairs); i++) {
        hs_pair_share_t row =
            rows ? g_array_index(rows, hs_pair_share_t, i) : (hs_pair_share_t){ (hs_pair_t) i, 1 };
        if (is_possible(gene, row.pair) &&
            (theme != PERFORMANCE || improves(&gene->effects[row.pair]))) {
            g_array_append_vals(choices, &(hs_splice_t){ gene, row.pair, row.share }, 1);
            total += row.share;
        }
    }
    for (size_t i = start; i < choices->len; i++) {
        g_array_index(choices, hs_splice_t, i).chance /= total;
    }
    return total > 0;
}

static bool
read_gene_splice(hs_carrots_t *self, const hs_catalogue_t *catalogue, const char *name,
                 GPtrArray *findings, GError **error)
{
    theme_t theme = name ? DILUTION : ANY_THEME;
    while (themes[theme] && g_ascii_strcasecmp(themes[theme], name) != 0) {
        theme++;
    }
    if (name && theme == ANY_THEME) {
        g_autofree char *fix = hs_suggestion(name, themes);
        return hs_fail(error, "a gene splice has no theme '%s'. %s", name, fix);
    }
    GArray *choices = g_array_new(false, false, sizeof(hs_splice_t));
    size_t num_genes = 0;
    for (size_t place = 0; place < catalogue->code_order->len; place++) {
        num_genes += add_choices(choices, hs_gene_at(catalogue->code_order, place), theme);
    }
    for (size_t i = 0; i < choices->len; i++) {
        g_array_index(choices, hs_splice_t, i).chance /= (double) num_genes;
    }
    g_ptr_array_insert(self->splices, 0, choices);
    hs_findings_add(findings, HS_NOTE, "splice-genes", NULL,
                    "gene_splice%s%s picks among the %zu safe genes known here. "
                    "The game may have more, which makes each one rarer.",
                    name ? ":" : "", name ? name : "", num_genes);
    return true;
}

/* The older tokens name no allele, and mean the first that is not the default, or the one
 * that the gene is called by, as in known:pearl:het. */
static bool
read_known_pair(hs_named_gene_t named, char **words, hs_pair_t *pair, GError **error)
{
    const hs_gene_t *gene = named.gene;
    hs_allele_t b = gene->default_allele;
    hs_allele_t a =
        hs_alleles_any(named.untested) && named.variant >= 0 ? (hs_allele_t) named.variant : b == 0;
    if (words[1]) {
        if (!hs_gene_require_allele(gene, words[0], &a, error) ||
            !hs_gene_require_allele(gene, words[1], &b, error)) {
            return false;
        }
    } else if (g_ascii_strcasecmp(words[0], "hom") == 0) {
        b = a;
    } else if (g_ascii_strcasecmp(words[0], "het") != 0) {
        return hs_fail(error, "write both alleles, as in known:%s:%s:%s, or else het or hom.",
                       gene->key, gene->alleles[a], gene->alleles[b]);
    }
    *pair = hs_pair(a, b);
    return true;
}

static bool
read_known(hs_carrots_t *self, const hs_catalogue_t *catalogue, char **words, GPtrArray *findings,
           GError **error)
{
    hs_splice_t splice = { .gene = hs_catalogue_require(catalogue, words[0], error), .chance = 1 };
    if (!splice.gene || !read_known_pair(hs_catalogue_resolve(catalogue, words[0]).of[0], words + 1,
                                         &splice.pair, error)) {
        return false;
    }
    if (!splice.gene->has_carrot || !is_possible(splice.gene, splice.pair)) {
        g_autofree char *pair = hs_pair_label(splice.gene, splice.pair);
        hs_findings_add(findings, HS_WARNING, "inert-carrot", NULL,
                        "the carrot for %s does nothing, as in the game: %s.", pair,
                        splice.gene->has_carrot ? "that pair cannot occur"
                                                : "that gene has no carrot");
        return true;
    }
    HS_FOR_EACH_POINTER (const GArray, other, self->splices) {
        const hs_splice_t *first = &g_array_index(other, hs_splice_t, 0);
        if (other->len == 1 && first->gene == splice.gene && first->pair != splice.pair) {
            return hs_fail(error, "two known pairs for %s cannot be crafted together. Keep one.",
                           splice.gene->key);
        }
    }
    GArray *only = g_array_new(false, false, sizeof(hs_splice_t));
    g_ptr_array_add(self->splices, g_array_append_val(only, splice));
    return true;
}

static bool
set_bias(hs_carrots_t *self, hs_transmission_bias_t bias, GError **error)
{
    if (self->bias != HS_PASS_EITHER && self->bias != bias) {
        return hs_fail(error, "a stabilizer and a magnifier cannot be crafted together. Keep one.");
    }
    self->bias = bias;
    return true;
}

static bool
read_token(hs_carrots_t *self, const hs_catalogue_t *catalogue, const char *token,
           GPtrArray *findings, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(token, ":/", -1);
    size_t count = g_strv_length(words);
    for (size_t i = 0; i < count; i++) {
        g_strstrip(words[i]);
    }
    g_autofree char *kind = g_strdelimit(g_ascii_strdown(count ? words[0] : "", -1), "- ", '_');
    if (count == 1 && g_strv_contains(HS_NAMES("stabilizer", "stabiliser"), kind)) {
        return set_bias(self, HS_PASS_EARLIER, error);
    }
    if (count == 1 && g_str_equal(kind, "magnifier")) {
        return set_bias(self, HS_PASS_LATER, error);
    }
    if (count == 1 && g_str_equal(kind, "epigenetic_splice")) {
        self->fresh_values = true;
        return true;
    }
    if (count <= 2 && g_str_equal(kind, "gene_splice")) {
        return read_gene_splice(self, catalogue, words[1], findings, error);
    }
    if ((count == 3 || count == 4) && g_str_equal(kind, "known")) {
        return read_known(self, catalogue, words + 1, findings, error);
    }
    return hs_fail(error, "no such carrot. The carrots are stabilizer, magnifier, "
                          "epigenetic_splice, gene_splice, gene_splice:THEME and "
                          "known:GENE:ALLELE:ALLELE.");
}

hs_carrots_t *
hs_carrots_parse(const hs_catalogue_t *catalogue, const char *const *tokens, GPtrArray *findings,
                 GError **error)
{
    g_autoptr(hs_carrots_t) self = g_new0(hs_carrots_t, 1);
    self->splices = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref);
    for (size_t i = 0; tokens && tokens[i]; i++) {
        if (!read_token(self, catalogue, tokens[i], findings, error)) {
            g_prefix_error(error, "carrot '%s': ", tokens[i]);
            return NULL;
        }
    }
    return g_steal_pointer(&self);
}

void
hs_carrots_free(hs_carrots_t *self)
{
    if (self) {
        g_ptr_array_unref(self->splices);
        g_free(self);
    }
}

const hs_splice_t *
hs_splice_draw(const GArray *choices, hs_random_t *random)
{
    const hs_splice_t *choice = &g_array_index(choices, hs_splice_t, 0);
    const hs_splice_t *last = choice + choices->len - 1;
    for (double left = hs_random_uniform(random); choice < last && left >= choice->chance;) {
        left -= choice++->chance;
    }
    return choice;
}
