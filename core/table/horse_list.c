#include "core/table/horse_list.h"

#include "core/table/headings.h"
#include "core/table/horse_table.h"
#include "core/table/old_table.h"
#include "core/text/words.h"

/* Each takes two kilobytes. A count stands for any number of like horses. */
enum { MAX_ROWS = 200000, MAX_PARTLY_KNOWN = 2000 };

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
    size_t num_plain;         /* horses whose unnamed genes count as plain */
    GHashTable *partly_known; /* by all that is known of one */
} listing_t;

static void
clear_horse(gpointer horse)
{
    g_free(((hs_listed_horse_t *) horse)->name);
    g_clear_pointer(&((hs_listed_horse_t *) horse)->partly_known, hs_partly_known_unref);
}

hs_partly_known_t *
hs_partly_known_new(const char *breed, const char *path)
{
    hs_partly_known_t *self = g_rc_box_new0(hs_partly_known_t);
    self->breed = g_strdup(breed);
    self->path = g_strdup(path);
    return self;
}

static void
clear_partly_known(gpointer data)
{
    hs_partly_known_t *self = data;
    hs_description_clear(&self->description);
    hs_pool_free(self->pool);
    g_free(self->breed);
    g_free(self->path);
}

void
hs_partly_known_unref(hs_partly_known_t *self)
{
    g_rc_box_release_full(self, clear_partly_known);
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
list_partly_known(listing_t *self, const hs_horse_row_t *row, hs_listed_horse_t *listed,
                  GError **error)
{
    g_autofree char *pairs = hs_genotype_text(&row->genotype, self->table->catalogue);
    g_autofree char *key = g_strjoin("\n", row->breed, row->genotype.whole ? "whole" : "", pairs,
                                     row->look_name, NULL);
    hs_partly_known_t *horse = g_hash_table_lookup(self->partly_known, key);
    if (horse != NULL) {
        listed->partly_known = g_rc_box_acquire(horse);
        return true;
    }
    if (g_hash_table_size(self->partly_known) == MAX_PARTLY_KNOWN) {
        return hs_fail(error,
                       "The list has more than %d kinds of partly known horse, which is the "
                       "limit.",
                       MAX_PARTLY_KNOWN);
    }
    horse = listed->partly_known = hs_partly_known_new(row->breed, self->table->path);
    horse->description =
        (hs_description_t){ row->genotype, hs_rule_ref(row->look), g_strdup(row->look_name) };
    g_hash_table_insert(self->partly_known, g_steal_pointer(&key), horse);
    return true;
}

/* A breed beside a genotype that needs no pool is only a note. */
static bool
is_partly_known(const listing_t *self, const hs_horse_row_t *row, bool stallion, bool blank)
{
    return !self->table->from_0_1_0 &&
           (hs_description_is_partial(&row->genotype, row->look, stallion) ||
            (self->table->has_pool && !row->genotype.whole) ||
            (blank && !row->has_genes && *row->breed != '\0'));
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
    bool blank = !row->has_code && row->look == NULL &&
                 hs_genotype_first_gene(&row->genotype, catalogue) == NULL;
    bool is_ancestor = row->has_pedigree && *known_as != '\0' && blank;
    bool gelded = row->gelded && !self->table->from_0_1_0;
    hs_listed_horse_t listed = { .line = row->line,
                                 .count = is_ancestor || gelded ? 0 : row->count };
    listed.pedigree_entry = hs_pedigree_add(
        self->pedigree,
        (hs_pedigree_entry_t){ row->names, self->table->path, row->line, self->pedigree->num_lists,
                               sex_given ? stallion : -1, .count = listed.count });
    if (listed.count == 0) {
        if (row->count > 0) {
            g_ptr_array_add(gelded ? self->geldings : self->ancestors, g_steal_pointer(&name));
        }
        return true;
    }
    /* A game code without a sex is a mare's. */
    if (!sex_given && !row->genotype.coded) {
        return hs_fail(error, "The horse has no sex. Write mare or stallion in a 'sex' column.");
    }
    self->any_sex_given |= sex_given;
    bool partly = is_partly_known(self, row, stallion, blank);
    if (partly) {
        hs_horse_init(&listed.horse, catalogue, stallion);
    }
    if (!(partly ? list_partly_known(self, row, &listed, error)
                 : hs_genotype_horse(&row->genotype, catalogue, stallion, &listed.horse, error))) {
        return false;
    }
    self->num_plain += !partly && !row->genotype.whole;
    if (blank && !partly) {
        g_ptr_array_add(self->blanks, g_strdup(name));
    }
    if (!row->has_code && !partly) {
        note_coverage(self, &row->genotype);
    }
    listed.name = g_steal_pointer(&name);
    g_array_append_val(self->horses, listed);
    return true;
}

static void
warn_of(const listing_t *self, const char *code, const char *what, const GPtrArray *names)
{
    hs_warn_of_names(self->table->findings, code, self->table->path, what, names);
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
    warn_of(self, "gelding",
            "Geldings cannot breed, so these are no founders unless you call them stallions",
            self->geldings);
    g_auto(GStrv) headings = hs_ignored_columns(columns, false);
    const hs_table_column_t *breeds = hs_column_with(columns, HS_COLUMN_BREED);
    if (self->num_plain > 0 && breeds != NULL && !breeds->groups) {
        hs_findings_add(self->table->findings, HS_NOTE, "ignored-column", self->table->path,
                        "The breed is ignored where a horse has no look and no unknown allele, "
                        "unless the herd has a 'pool'.");
    }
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
    g_autoptr(GHashTable) partly = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    listing_t listing = { table,    pedigree, horses,
                          0,        coverage, ancestors,
                          geldings, blanks,   .partly_known = partly };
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
