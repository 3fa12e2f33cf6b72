/* A horse as text: the game's genotype code and short form. */
#include "core/horse/horse.h"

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
