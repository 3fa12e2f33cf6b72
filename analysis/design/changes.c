#include "analysis/design/changes.h"

#include "analysis/odds/associations.h"
#include "core/ranking.h"
#include "core/text/share.h"

enum { MAX_PAIRS_SAID = 6 };

/* Records all the rows, and returns the commonest in words. */
static char *
rows_text(const hs_gene_t *gene, GArray *rows, double unit, hs_node_t *map)
{
    g_autoptr(GArray) sorted = g_array_copy(rows);
    if (rows->len > MAX_PAIRS_SAID) {
        hs_sort_largest_first(sorted, hs_pair_share_t, share);
    }
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < sorted->len; i++) {
        hs_pair_share_t row = *hs_pair_row(sorted, i);
        g_autofree char *pair = hs_gene_pair_text(gene, row.pair);
        hs_json_number(map, pair, row.share / unit);
        if (i < MAX_PAIRS_SAID) {
            g_string_append_printf(text, "%s%s %s", i ? ", " : "", pair,
                                   hs_percent_text(row.share / unit).text);
        }
    }
    if (rows->len > MAX_PAIRS_SAID) {
        g_string_append_printf(text, " and %u rarer", rows->len - MAX_PAIRS_SAID);
    }
    return g_string_free(text, false);
}

/* Says which alleles of `rows` are not in `others`. */
static void
describe_alleles(const hs_gene_t *gene, const GArray *rows, const GArray *others, const char *verb,
                 hs_node_t *entry, GString *text)
{
    hs_lumped_locus_t these = hs_rows_locus(gene, rows), those = hs_rows_locus(gene, others);
    hs_node_t *list = hs_json_list(entry, verb);
    const char *names[HS_MAX_ALLELES + 1] = { NULL };
    size_t count = 0;
    for (size_t k = 0; k < these.num_classes; k++) {
        hs_allele_t allele = these.allele_of[k];
        if (!hs_lumped_has(&those, allele)) {
            hs_json_text(list, NULL, gene->alleles[allele]);
            names[count++] = gene->alleles[allele];
        }
    }
    if (count > 0) {
        g_autofree char *all = hs_list_text(names, "and");
        g_string_append_printf(text, " The allele%s %s %s %s.", hs_plural(count), all,
                               count == 1 ? "is" : "are", verb);
    }
}

void
hs_describe_change(const hs_pool_t *pool, const hs_parameter_t *parameter, hs_node_t *entry,
                   hs_answer_t *answer)
{
    GArray *rows = parameter->rounded;
    g_autofree char *before =
        rows_text(parameter->gene, parameter->original[0], 1, hs_json_map(entry, "before"));
    g_autofree char *after = rows_text(parameter->gene, rows, 100, hs_json_map(entry, "after"));
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s: now %s. It was %s.", parameter->gene->key, after, before);
    describe_alleles(parameter->gene, rows, parameter->original[0], "added", entry, text);
    describe_alleles(parameter->gene, parameter->original[0], rows, "dropped", entry, text);
    if (parameter->mode == HS_HARDY_WEINBERG) {
        g_string_append(text, " The same alleles are paired as they will be in the foals.");
    }
    bool joined = !hs_strains_agree(pool, parameter->gene);
    hs_json_bool(entry, "strains_joined", joined);
    if (joined) {
        g_string_append(text, " The strains differed here, and now share this one pool.");
    }
    if (parameter->gene->kind == HS_KIND_BODY_STAT) {
        g_string_append(text, " A pool here overrides that line of the breed's 'stats'.");
    }
    hs_answer_item(answer, "%s", text->str);
}
