#include "core/horse/horse_code.h"

#include "core/horse/overwriting.h"

static bool
read_segment(hs_horse_t *self, const hs_catalogue_t *catalogue, const char *segment, bool *named,
             GPtrArray *findings, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(segment, "=", 2);
    if (g_strv_length(sides) != 2) {
        return hs_fail(error,
                       "'%s' has no '='. A genotype code looks like extension=E/e-agouti=A/a.",
                       segment);
    }
    const hs_gene_t *gene = hs_catalogue_lookup(catalogue, g_strstrip(sides[0]));
    if (gene == NULL) {
        const char *meant = hs_catalogue_near_miss(catalogue, sides[0]);
        g_autofree char *fix = meant != NULL ? g_strdup_printf(" Did you mean '%s'?", meant) : NULL;
        hs_findings_add(findings, HS_WARNING, "unknown-gene", NULL,
                        "The gene '%s' is not known, so it is left out.%s", sides[0],
                        fix != NULL ? fix : "");
        return true;
    }
    named[gene->index] = true;
    return hs_gene_parse_pair(gene, sides[1], &self->pairs[gene->index], error);
}

static void
fit_to_sex(hs_horse_t *self, const hs_catalogue_t *catalogue, const bool *named,
           GPtrArray *findings)
{
    bool stallion = hs_horse_is_stallion(self, catalogue);
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, i);
        hs_pair_t written = self->pairs[i];
        if (gene != catalogue->sex) {
            self->pairs[i] = hs_gene_fit_pair(gene, written, stallion);
        }
        if (named[i] && self->pairs[i] != written) {
            g_autofree char *before = hs_gene_pair_text(gene, written);
            g_autofree char *after = hs_gene_pair_text(gene, self->pairs[i]);
            hs_findings_add(findings, HS_WARNING, "wrong-sex-pair", NULL,
                            "A %s cannot be %s at %s, so it is read as %s.",
                            stallion ? "stallion" : "mare", before, gene->key, after);
        }
    }
}

bool
hs_horse_read_code(hs_horse_t *self, const hs_catalogue_t *catalogue, const char *code,
                   GPtrArray *findings, GError **error)
{
    bool named[HS_MAX_GENES] = { false };
    g_auto(GStrv) segments = g_strsplit(code, "-", -1);
    hs_horse_init(self, catalogue, false);
    for (char **segment = segments; *segment != NULL; segment++) {
        if (*g_strstrip(*segment) != '\0' &&
            !read_segment(self, catalogue, *segment, named, findings, error)) {
            return false;
        }
    }
    fit_to_sex(self, catalogue, named, findings);
    hs_horse_state_eyes(self, catalogue, named, true);
    return true;
}

char *
hs_horse_code(const hs_horse_t *self, const hs_catalogue_t *catalogue)
{
    bool stallion = hs_horse_is_stallion(self, catalogue);
    GString *code = g_string_new(NULL);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        hs_pair_t pair = self->pairs[gene->index];
        if (gene == catalogue->sex || pair != hs_gene_default_pair(gene, stallion)) {
            g_autofree char *key = hs_gene_full_key(gene);
            g_autofree char *text = hs_gene_pair_text(gene, pair);
            g_string_append_printf(code, "%s%s=%s", code->len > 0 ? "-" : "", key, text);
        }
    }
    return g_string_free(code, false);
}

static void
append_short_pair(GString *text, const hs_gene_t *gene, hs_pair_t pair)
{
    hs_allele_t first = hs_pair_allele(pair, 0);
    hs_allele_t second = hs_pair_allele(pair, 1);
    if (hs_gene_is_placeholder(gene, second)) {
        g_string_append_printf(text, "X-%s", gene->alleles[first]);
    } else if (gene->short_form == HS_SHORT_BOTH || hs_gene_always_written(gene) ||
               hs_gene_has_outcome(gene, HS_MASKING) ||
               (first != gene->default_allele && second != gene->default_allele)) {
        g_string_append_printf(text, "%s%s", gene->alleles[first], gene->alleles[second]);
    } else {
        g_string_append_printf(text, "n%s",
                               gene->alleles[first == gene->default_allele ? second : first]);
    }
}

static bool
is_left_out(const hs_horse_t *self, const hs_gene_t *gene)
{
    g_autoptr(hs_rule_t) shows = gene->short_form == HS_SHORT_IF_SHOWN ? hs_rule_shows(gene) : NULL;
    return shows != NULL && !hs_rule_holds(shows, self);
}

char *
hs_horse_short_code(const hs_horse_t *self, const hs_catalogue_t *catalogue)
{
    bool stallion = hs_horse_is_stallion(self, catalogue);
    GString *text = g_string_new(NULL);
    g_autoptr(GString) rest = g_string_new(NULL);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        hs_pair_t pair = self->pairs[gene->index];
        if (gene->short_form == HS_SHORT_ALWAYS) {
            append_short_pair(text, gene, pair);
        } else if (gene != catalogue->sex && pair != hs_gene_default_pair(gene, stallion) &&
                   !is_left_out(self, gene)) {
            append_short_pair(g_string_append_c(rest, ' '), gene, pair);
        }
    }
    return g_string_free(g_string_append(text, rest->str), false);
}
