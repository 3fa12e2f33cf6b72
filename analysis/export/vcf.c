/* The final horses as VCF 4.3: a record for each gene, with symbolic alleles. */
#include "analysis/export/genotypes.h"
#include "analysis/export/horse_names.h"

/* PLINK takes the start of X for the part that men have two copies of. */
enum { PAST_PSEUDOAUTOSOMAL = 10000000 };

typedef struct {
    const hs_gene_column_t *column;
    /* Those that some horse has. The first is REF: the default one, if it is among them. */
    size_t num_alleles;
    hs_allele_t alleles[HS_MAX_ALLELES];
} record_t;

static record_t
record_of(const hs_gene_column_t *column)
{
    const hs_gene_t *gene = column->gene;
    g_autofree bool *has_pair = g_new0(bool, gene->num_pairs);
    HS_FOR_EACH (const hs_pair_t, pair, column->pairs) {
        has_pair[*pair] = true;
    }
    record_t self = { .column = column };
    for (hs_allele_t allele = 0; allele < gene->num_alleles; allele++) {
        bool present = false;
        for (unsigned other = 0; other < gene->num_alleles; other++) {
            present |= has_pair[hs_pair(allele, other)];
        }
        if (present && !hs_gene_is_placeholder(gene, allele)) {
            size_t place = allele == gene->default_allele ? 0 : self.num_alleles;
            memmove(&self.alleles[place + 1], &self.alleles[place], self.num_alleles++ - place);
            self.alleles[place] = allele;
        }
    }
    return self;
}

/* PLINK refuses a symbolic allele with + or %, so the game's R+ is <R_2B>. */
static char *
allele_symbol(const char *name)
{
    return g_strdelimit(g_uri_escape_string(name, NULL, false), "%", '_');
}

static void
declare_alleles(hs_rows_t *rows, const GArray *records)
{
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    HS_FOR_EACH (const record_t, record, records) {
        for (size_t i = 1; i < record->num_alleles; i++) {
            char *name = record->column->gene->alleles[record->alleles[i]];
            g_autofree char *symbol = allele_symbol(name), *escaped = hs_escaped_name(name);
            if (g_hash_table_add(declared, name)) {
                hs_rows_print(rows,
                              "##ALT=<ID=%s,Description=\"The allele %s of the gene in ID\">\n",
                              symbol, escaped);
            }
        }
    }
}

static void
write_head(hs_rows_t *rows, const GArray *records)
{
    const hs_genotypes_t *self = rows->genotypes;
    hs_rows_print(rows, "##fileformat=VCFv4.3\n##source=herdsim " HS_VERSION "\n"
                        "##note=Genes are unlinked and have no sequence, so POS only numbers them\n"
                        "##contig=<ID=1>\n##contig=<ID=X>\n"
                        "##INFO=<ID=ALLELES,Number=R,Type=String,Description=\"The game's names "
                        "for REF and each ALT\">\n"
                        "##FORMAT=<ID=GT,Number=1,Type=String,Description=\"Genotype\">\n");
    declare_alleles(rows, records);
    hs_rows_print(rows, "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT");
    HS_FOR_EACH (const hs_final_herd_t, herd, self->herds) {
        /* PLINK splits a name at its underscore, into the family and the horse of the .fam. */
        for (size_t horse = herd->first; horse < herd->end; horse++) {
            hs_rows_print(rows, "\t%s_%s", herd->family,
                          hs_member_name(herd->name, g_array_index(self->numbers, double, horse),
                                         horse < herd->first_mare)
                              .text);
        }
    }
    hs_rows_print(rows, "\n");
}

static void
write_record(hs_rows_t *rows, const record_t *record, size_t position)
{
    const hs_gene_t *gene = record->column->gene;
    g_autoptr(GString) others = g_string_new("");
    g_autoptr(GString) line = g_string_new("ALLELES");
    const hs_allele_t *at = record->alleles;
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func(g_free); /* by pair */
    g_ptr_array_set_size(calls, (int) gene->num_pairs);
    for (unsigned i = 0; i < record->num_alleles; i++) {
        g_autofree char *name = hs_escaped_name(gene->alleles[at[i]]);
        g_string_append_printf(line, "%c%s", i == 0 ? '=' : ',', name);
        if (i > 0) {
            g_autofree char *symbol = allele_symbol(gene->alleles[at[i]]);
            g_string_append_printf(others, "%s<%s>", i > 1 ? "," : "", symbol);
        }
        for (unsigned k = 0; k <= i; k++) {
            calls->pdata[hs_pair(at[k], at[i])] = g_strdup_printf("\t%u/%u", k, i);
        }
        if (gene->sex_linked) {
            calls->pdata[hs_pair(at[i], gene->placeholder)] = g_strdup_printf("\t%u", i);
        }
    }
    g_string_append(line, "\tGT");
    HS_FOR_EACH (const hs_pair_t, pair, record->column->pairs) {
        g_string_append(line, calls->pdata[*pair] != NULL ? calls->pdata[*pair] : "\t.");
    }
    g_autofree char *key = hs_escaped_name(gene->key);
    hs_rows_print(rows, "%s\t%zu\t%s\tN\t%s\t.\t.\t%s\n", gene->sex_linked ? "X" : "1", position,
                  key, others->len > 0 ? others->str : ".", line->str);
}

void
hs_write_vcf(hs_rows_t *rows)
{
    if (!hs_genotypes_check(rows)) {
        return;
    }
    g_autoptr(GArray) records = g_array_new(false, false, sizeof(record_t));
    HS_FOR_EACH (const hs_gene_column_t, column, rows->genotypes->columns) {
        record_t record = record_of(column);
        g_array_append_val(records, record);
    }
    write_head(rows, records);
    for (int on_x = 0; on_x < 2; on_x++) {
        size_t position = on_x ? PAST_PSEUDOAUTOSOMAL : 0;
        HS_FOR_EACH (const record_t, record, records) {
            if (record->column->gene->sex_linked == on_x) {
                write_record(rows, record, ++position);
            }
        }
    }
}
