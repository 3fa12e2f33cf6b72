#include "core/table/horse_list.h"

#include "core/table/headings.h"
#include "core/table/horse_table.h"
#include "core/table/old_table.h"
#include "core/text/words.h"

/* Each takes two kilobytes. A count stands for any number of like horses. */
enum { MAX_ROWS = 200000, FEW_NAMES = 5 };

/* How the horses without a code were tested at one gene. */
typedef struct {
    size_t horses;
    hs_allele_bits_t untested; /* of the first */
    bool uneven;
} coverage_t;

typedef struct {
    const hs_horse_table_t *table;
    hs_pedigree_t *pedigree;
    GArray *horses;
    size_t num_uncoded;
    coverage_t *coverage;                     /* by gene index */
    GPtrArray *ancestors, *geldings, *blanks; /* names */
    bool any_sex_given;
    size_t num_rows;
} listing_t;

static void
clear_horse(gpointer horse)
{
    g_free(((hs_listed_horse_t *) horse)->name);
}

GArray *
hs_horse_list_new(void)
{
    GArray *horses = g_array_new(false, false, sizeof(hs_listed_horse_t));
    g_array_set_clear_func(horses, clear_horse);
    return horses;
}

static void
note_coverage(listing_t *self, const hs_genotype_t *genotype)
{
    self->num_uncoded++;
    for (size_t i = 0; i < genotype->num_named; i++) {
        size_t gene = genotype->genes[i]->index;
        coverage_t *coverage = &self->coverage[gene];
        coverage->untested =
            coverage->horses++ == 0 ? genotype->untested[gene] : coverage->untested;
        coverage->uneven |= !hs_alleles_equal(coverage->untested, genotype->untested[gene]);
    }
}

static bool
list_horse(const hs_horse_row_t *row, void *data, GError **error)
{
    listing_t *self = data;
    const hs_catalogue_t *catalogue = self->table->catalogue;
    if (self->num_rows++ == MAX_ROWS) {
        return hs_fail(error,
                       "The list has more than %d rows, which is the limit. Give like horses one "
                       "row and a 'count' column.",
                       MAX_ROWS);
    }
    bool stallion = false;
    bool sex_given = hs_genotype_sex(&row->genotype, catalogue, &stallion);
    const char *known_as = hs_row_label(row);
    g_autofree char *name =
        *known_as != '\0' ? g_strdup(known_as) : g_strdup_printf("line %d", row->line);
    bool blank = !row->has_code && hs_genotype_first_gene(&row->genotype, catalogue) == NULL;
    bool is_ancestor = row->has_pedigree && *known_as != '\0' && blank;
    hs_listed_horse_t listed = { .line = row->line, .count = is_ancestor ? 0 : row->count };
    listed.pedigree_entry = hs_pedigree_add(
        self->pedigree,
        (hs_pedigree_entry_t){ row->names, self->table->path, row->line, self->pedigree->num_lists,
                               sex_given ? stallion : -1, listed.count });
    if (listed.count == 0) {
        if (row->count > 0) {
            g_ptr_array_add(self->ancestors, g_steal_pointer(&name));
        }
        return true;
    }
    /* A game code without a sex is a mare's. */
    if (!sex_given && !row->genotype.coded) {
        return hs_fail(error, "The horse has no sex. Write mare or stallion in a 'sex' column.");
    }
    self->any_sex_given |= sex_given;
    if (!hs_genotype_horse(&row->genotype, catalogue, stallion, &listed.horse, error)) {
        return false;
    }
    if (row->gelded || blank) {
        g_ptr_array_add(row->gelded ? self->geldings : self->blanks, g_strdup(name));
    }
    if (!row->has_code) {
        note_coverage(self, &row->genotype);
    }
    listed.name = g_steal_pointer(&name);
    g_array_append_val(self->horses, listed);
    return true;
}

static void
warn_of(const listing_t *self, const char *code, const char *what, const GPtrArray *names)
{
    if (names->len > 0) {
        g_autofree char *few = hs_few_text(names, FEW_NAMES);
        hs_findings_add(self->table->findings, HS_WARNING, code, self->table->path, "%s: %s.", what,
                        few);
    }
}

static void
report(const listing_t *self, const GArray *columns)
{
    const hs_catalogue_t *catalogue = self->table->catalogue;
    g_autoptr(GPtrArray) uneven = g_ptr_array_new();
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        const coverage_t *coverage = &self->coverage[i];
        if (i != catalogue->sex->index && coverage->horses > 0 &&
            (coverage->uneven || coverage->horses < self->num_uncoded)) {
            g_ptr_array_add(uneven, hs_gene_at(catalogue->genes, i)->key);
        }
    }
    warn_of(self, "untested-founder",
            "Some founders missed a test that others had, and are taken to be plain there", uneven);
    warn_of(self, "untested-founder", "With no genotype, these are taken to be plain at every gene",
            self->blanks);
    warn_of(self, "skipped-row", "With no genotype, these count only as ancestors",
            self->ancestors);
    warn_of(self, "gelding", "These geldings are bred as stallions", self->geldings);
    g_auto(GStrv) headings = hs_ignored_columns(columns, false);
    if (headings[0] != NULL) {
        g_autofree char *ignored = g_strjoinv(", ", headings);
        hs_findings_add(self->table->findings, HS_NOTE, "ignored-column", self->table->path,
                        "Columns ignored: %s.", ignored);
    }
    bool has_parents = hs_column_with(columns, HS_COLUMN_ANCESTOR + HS_SIRE) != NULL &&
                       hs_column_with(columns, HS_COLUMN_ANCESTOR + HS_DAM) != NULL;
    for (size_t i = 0; !has_parents && i < columns->len; i++) {
        const hs_table_column_t *column = hs_column_at(columns, i);
        if (column->role == HS_COLUMN_OTHER && hs_heading_is_of_parents(column->heading)) {
            hs_findings_add(self->pedigree->doubts, HS_WARNING, "ignored-column", self->table->path,
                            "The column '%s' is not read as parents, so inbreeding leaves out any "
                            "kinship in it. Give the columns 'sire' and 'dam'.",
                            column->heading);
        }
    }
}

GArray *
hs_horse_list_read(const hs_horse_table_t *table, hs_pedigree_t *pedigree, GError **error)
{
    g_autoptr(GArray) horses = hs_horse_list_new();
    g_autofree coverage_t *coverage = g_new0(coverage_t, table->catalogue->genes->len);
    g_autoptr(GPtrArray) ancestors = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) geldings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) blanks = g_ptr_array_new_with_free_func(g_free);
    listing_t listing = { table,     pedigree, horses, 0,     coverage,
                          ancestors, geldings, blanks, false, 0 };
    g_autoptr(GArray) columns = (table->from_0_1_0 ? hs_old_table_read : hs_horse_table_read)(
        table, list_horse, &listing, error);
    if (columns == NULL) {
        return NULL;
    }
    if (horses->len > 0 && !listing.any_sex_given) {
        (void) hs_fail(error,
                       "%s: The horses have no sex. Write mare or stallion in a 'sex' column.",
                       table->path);
        return NULL;
    }
    report(&listing, columns);
    return g_steal_pointer(&horses);
}
