/* The final horses as a Genepop file. */
#include "analysis/export/genotypes.h"
#include "analysis/export/horse_names.h"

/* adegenet stops at a dot in a locus's name. */
static char *
locus_name(const hs_gene_t *gene)
{
    return g_strdelimit(hs_escaped_name(gene->key), ".", '_');
}

/* Genepop has only numbers for alleles, so the title says what they stand for. */
static void
write_head(hs_rows_t *rows)
{
    const GArray *columns = rows->genotypes->columns;
    const char *joint = "herdsim alleles: ";
    HS_FOR_EACH (const hs_gene_column_t, column, columns) {
        g_autofree char *key = hs_escaped_name(column->gene->key);
        hs_rows_print(rows, "%s%s", joint, key);
        for (size_t allele = 0; allele < column->gene->num_alleles; allele++) {
            g_autofree char *name = hs_escaped_name(column->gene->alleles[allele]);
            hs_rows_print(rows, "%c%s", allele == 0 ? '=' : ',', name);
        }
        joint = "; ";
    }
    HS_FOR_EACH (const hs_gene_column_t, column, columns) {
        g_autofree char *locus = locus_name(column->gene);
        hs_rows_print(rows, "\n%s", locus);
        if (column->gene->sex_linked) {
            hs_findings_add(
                rows->findings, HS_NOTE, "x-linked", NULL,
                "Genepop has no call for a stallion's one copy of %s, so that follows his name, "
                "and other programs count only the mares there. vcf has both sexes.",
                column->gene->key);
        }
    }
    hs_rows_print(rows, "\n");
}

/* A stallion's X is missing as a call: doubled, it would be false, and adegenet takes half a call's
 * zeros for an allele. */
static void
append_call(GString *line, GString *single_copies, const hs_gene_t *gene, hs_pair_t pair)
{
    int codes[2] = { 1 + hs_pair_allele(pair, 0), 1 + hs_pair_allele(pair, 1) };
    for (int slot = 0; slot < 2; slot++) {
        if (hs_gene_is_placeholder(gene, hs_pair_allele(pair, slot))) {
            g_autofree char *locus = locus_name(gene);
            g_string_append_printf(single_copies, "_%s=%03d", locus, codes[1 - slot]);
            g_string_append(line, " 000000");
            return;
        }
    }
    g_string_append_c(line, ' ');
    for (int slot = 0; slot < 2; slot++) {
        for (int unit = 100; unit > 0; unit /= 10) {
            g_string_append_c(line, (char) ('0' + codes[slot] / unit % 10));
        }
    }
}

void
hs_write_genepop(hs_rows_t *rows)
{
    const hs_genotypes_t *self = rows->genotypes;
    if (!hs_genotypes_check(rows)) {
        return;
    }
    write_head(rows);
    g_autoptr(GString) calls = g_string_new("");
    g_autoptr(GString) single_copies = g_string_new("");
    HS_FOR_EACH (const hs_final_herd_t, herd, self->herds) {
        hs_rows_print(rows, "Pop\n");
        for (size_t horse = herd->first; horse < herd->end; horse++) {
            g_string_truncate(calls, 0);
            g_string_truncate(single_copies, 0);
            HS_FOR_EACH (const hs_gene_column_t, column, self->columns) {
                append_call(calls, single_copies, column->gene,
                            g_array_index(column->pairs, hs_pair_t, horse));
            }
            hs_rows_print(rows, "%s_%s_%.0f_%s%s ,%s\n", herd->name, herd->family,
                          g_array_index(self->numbers, double, horse),
                          horse < herd->first_mare ? "stallion" : "mare", single_copies->str,
                          calls->str);
        }
    }
}
