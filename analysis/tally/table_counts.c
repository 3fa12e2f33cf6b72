#include "analysis/tally/table_counts.h"

#include "core/catalogue/rule_parts.h"
#include "core/table/groups.h"
#include "core/text/words.h"

/* Horses whose cell of codes is filled, by whether it is the game's code and by sex. A gene's
 * omissions are these less the ones that name it, so a row costs only the genes that it names. */
typedef uint64_t coded_t[2][2];

/* One gene's horses, by hs_pair of their alleles, where an unread one comes after the gene's last.
 * There is a table for each set of variants that was left untested. */
typedef struct {
    hs_allele_bits_t untested;
    uint64_t horses[];
} tested_alike_t;

typedef struct {
    tested_alike_t *latest; /* the next horse most likely needs the same */
    GPtrArray *tables;      /* tested_alike_t; or NULL */
    coded_t coded_naming;
} gene_tally_t;

/* What has been counted of one group. */
typedef struct {
    uint64_t horses;
    coded_t coded;
    gene_tally_t genes[]; /* by gene index */
} tally_t;

typedef struct {
    const hs_catalogue_t *catalogue;
    hs_table_counts_t *counts;
    hs_groups_t *groups;
    GPtrArray *tallies; /* by group number; in the end, all are added to the first */
    size_t num_cells;   /* in the groups' tables */
    GHashTable *looks;  /* from a name to its place among the counts' looks, plus 1 */
    GPtrArray *parts;   /* by that place: the look's hs_rule_parts */
    const hs_horse_table_t *table;
    bool any_clash;
} counter_t;

enum { MAX_WAYS_TESTED = 1024, MAX_GROUPS = 1000, MAX_GROUP_CELLS = 20000000 };

static size_t
num_cells(const hs_gene_t *gene)
{
    return gene->num_pairs + gene->num_alleles + 1;
}

static bool
has_too_many_groups(const counter_t *self)
{
    return self->groups->names->len > MAX_GROUPS || self->num_cells > MAX_GROUP_CELLS;
}

static tally_t *
tally_at(const counter_t *self, size_t group)
{
    while (self->tallies->len <= group) {
        g_ptr_array_add(self->tallies, g_malloc0(sizeof(tally_t) + self->catalogue->genes->len *
                                                                       sizeof(gene_tally_t)));
    }
    return self->tallies->pdata[group];
}

static tested_alike_t *
find_table(counter_t *self, tally_t *tally, const hs_gene_t *gene, hs_allele_bits_t untested,
           GError **error)
{
    GPtrArray **tables = &tally->genes[gene->index].tables;
    *tables = *tables != NULL ? *tables : g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_POINTER (tested_alike_t, table, (*tables)) {
        if (hs_alleles_equal(table->untested, untested)) {
            return table;
        }
    }
    if ((*tables)->len == MAX_WAYS_TESTED) {
        return hs_fail_null(error,
                            "The horses have had more than %d different sets of tests of %s, which "
                            "is the limit.",
                            MAX_WAYS_TESTED, gene->key);
    }
    tested_alike_t *table = g_malloc0(sizeof *table + num_cells(gene) * sizeof(uint64_t));
    self->num_cells += tally != tally_at(self, 0) ? num_cells(gene) : 0;
    table->untested = untested;
    g_ptr_array_add(*tables, table);
    return table;
}

static void
count_pair(hs_gene_count_t *self, hs_pair_t pair, uint64_t horses)
{
    self->pairs[pair] += horses;
    self->horses += horses;
}

/* Whether what is written of the set's gene leaves a pair of the set. */
static bool
fits_pairs(const hs_genotype_t *genotype, const hs_rule_t *set)
{
    bool fits = !genotype->named[set->gene->index] || set->gene->sex_linked;
    for (hs_pair_t pair = 0; !fits && pair < set->gene->num_pairs; pair++) {
        fits = hs_rule_has_pair(set, pair) && hs_genotype_allows(genotype, set->gene, pair);
    }
    return fits;
}

static void
count_look(counter_t *self, tally_t *tally, const hs_horse_row_t *row, bool stallion)
{
    GArray *looks = self->counts->looks;
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(self->looks, row->look_name));
    if (place == 0) {
        hs_look_count_t look = { g_strdup(row->look_name), hs_rule_ref(row->look), 0 };
        place = g_array_append_val(looks, look)->len;
        g_hash_table_insert(self->looks, look.name, GUINT_TO_POINTER(place));
        g_ptr_array_add(self->parts, hs_rule_parts(row->look));
    }
    g_array_index(looks, hs_look_count_t, place - 1).horses += row->count;
    self->counts->with_look += row->count;
    const GPtrArray *parts = self->parts->pdata[place - 1];
    HS_FOR_EACH_POINTER (const hs_rule_t, set, parts) {
        const hs_gene_t *gene = set->gene;
        if (gene == NULL) {
            break;
        }
        /* A palomino whose code leaves cream out is not plain there, but unread. */
        if (row->has_code && hs_genotype_omits(&row->genotype, gene) &&
            !hs_rule_has_pair(set, hs_gene_default_pair(gene, stallion))) {
            tally->genes[gene->index].coded_naming[row->genotype.coded][stallion] += row->count;
        }
        if (!self->any_clash && !fits_pairs(&row->genotype, set)) {
            self->any_clash = true;
            hs_findings_add(
                self->table->findings, HS_WARNING, "look-and-pairs", self->table->path,
                "On line %d, and perhaps later ones, the look '%s' does not fit the pair at %s. "
                "Both are counted as written.",
                row->line, row->look_name, gene->key);
        }
    }
}

static void
clear_look(void *look)
{
    g_free(((hs_look_count_t *) look)->name);
    hs_rule_unref(((hs_look_count_t *) look)->rule);
}

static int
commonest_first(const void *one, const void *other)
{
    const hs_look_count_t *a = one, *b = other;
    return a->horses != b->horses ? (a->horses < b->horses) - (a->horses > b->horses)
                                  : strcmp(a->name, b->name);
}

static bool
count_horse(const hs_horse_row_t *row, void *data, GError **error)
{
    counter_t *self = data;
    const hs_genotype_t *genotype = &row->genotype;
    bool stallion = false;
    if (hs_genotype_sex(genotype, self->catalogue, &stallion)) {
        *(stallion ? &self->counts->stallions : &self->counts->mares) += row->count;
    }
    self->counts->horses += row->count;
    bool grouped = row->count > 0 && !has_too_many_groups(self);
    tally_t *tally = tally_at(self, grouped ? hs_group_number(self->groups, row->group) : 0);
    tally->horses += row->count;
    if (row->look != NULL && row->count > 0) {
        count_look(self, tally, row, stallion);
    }
    uint64_t coded = row->has_code ? row->count : 0;
    tally->coded[genotype->coded][stallion] += coded;
    for (size_t i = 0; i < genotype->num_named && row->count > 0; i++) {
        const hs_gene_t *gene = genotype->genes[i];
        const hs_allele_t *alleles = genotype->alleles[gene->index];
        hs_allele_bits_t untested =
            row->has_code ? (hs_allele_bits_t){ 0 } : genotype->untested[gene->index];
        gene_tally_t *counted = &tally->genes[gene->index];
        tested_alike_t *table = counted->latest;
        if (table == NULL || !hs_alleles_equal(table->untested, untested)) {
            table = counted->latest = find_table(self, tally, gene, untested, error);
        }
        if (table == NULL) {
            return false;
        }
        counted->coded_naming[genotype->coded][stallion] += coded;
        unsigned unread = (unsigned) gene->num_alleles;
        table->horses[hs_pair(MIN(alleles[0], unread), MIN(alleles[1], unread))] += row->count;
    }
    return true;
}

static void
add_coded(coded_t sum, coded_t more)
{
    for (size_t i = 0; i < 4; i++) {
        sum[i / 2][i % 2] += more[i / 2][i % 2];
    }
}

static bool
add_to_whole(counter_t *self, tally_t *group, GError **error)
{
    tally_t *whole = tally_at(self, 0);
    add_coded(whole->coded, group->coded);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
        gene_tally_t *counted = &group->genes[gene->index];
        add_coded(whole->genes[gene->index].coded_naming, counted->coded_naming);
        for (size_t i = 0; counted->tables != NULL && i < counted->tables->len; i++) {
            const tested_alike_t *table = counted->tables->pdata[i];
            tested_alike_t *sum = find_table(self, whole, gene, table->untested, error);
            if (sum == NULL) {
                g_prefix_error(error, "%s: ", self->table->path);
                return false;
            }
            for (size_t cell = 0; cell < num_cells(gene); cell++) {
                sum->horses[cell] += table->horses[cell];
            }
        }
    }
    return true;
}

static void
count_omissions(const tally_t *self, hs_gene_count_t *count)
{
    const hs_gene_t *gene = count->gene;
    for (int by_game = hs_gene_always_written(gene); by_game < 2; by_game++) {
        for (int stallion = 0; stallion < 2; stallion++) {
            uint64_t omitted = self->coded[by_game][stallion] -
                               self->genes[gene->index].coded_naming[by_game][stallion];
            count_pair(count, hs_gene_default_pair(gene, stallion), omitted);
            count->assumed += omitted;
        }
    }
}

/* What is known of each group of horses, but for those of which nothing is. */
static GArray *
list_kinds(const hs_gene_t *gene, const GPtrArray *tables)
{
    GArray *kinds = g_array_new(false, false, sizeof(hs_partial_t));
    for (size_t i = 0; tables != NULL && i < tables->len; i++) {
        const tested_alike_t *table = tables->pdata[i];
        for (size_t cell = 0; cell < gene->num_pairs + gene->num_alleles; cell++) {
            if (table->horses[cell] == 0) {
                continue;
            }
            hs_allele_t a = hs_pair_allele((hs_pair_t) cell, 0),
                        b = hs_pair_allele((hs_pair_t) cell, 1);
            bool whole = b < gene->num_alleles;
            hs_partial_t known = { { a, whole ? b : HS_UNREAD },
                                   table->untested,
                                   table->horses[cell] };
            if (whole || !hs_gene_is_placeholder(gene, a)) {
                g_array_append_val(kinds, known);
            }
        }
    }
    return kinds;
}

/* A variant that some horse shows was looked for, whatever the test is called. */
static void
find_shown_as(hs_gene_count_t *count, hs_allele_bits_t never_tested, hs_allele_bits_t seen)
{
    const hs_gene_t *gene = count->gene;
    for (size_t a = 0; a < gene->num_alleles; a++) {
        bool hidden = hs_alleles_hold(never_tested, a) && !hs_alleles_hold(seen, a);
        count->shown_as[a] = hidden ? gene->default_allele : (hs_allele_t) a;
    }
    const hs_lab_name_t *row = NULL;
    while ((row = hs_gene_next_lab_name(gene, HS_LAB_MISTAKEN, row)) != NULL) {
        int a = hs_gene_allele(gene, row->name);
        if (!hs_alleles_hold(seen, (size_t) a) && (count->partial > 0 || count->shown_as[a] != a)) {
            count->shown_as[a] = (hs_allele_t) hs_gene_allele(gene, row->meaning);
        }
    }
}

/* `never_tested` are the variants that no horse of the whole table was tested for. */
static hs_gene_count_t
count_tally(const tally_t *tally, const hs_gene_t *gene, hs_allele_bits_t never_tested)
{
    hs_gene_count_t count = { .gene = gene,
                              .pairs = g_new0(uint64_t, gene->num_pairs),
                              .partials = g_array_new(false, false, sizeof(hs_partial_t)) };
    g_autoptr(GArray) kinds = list_kinds(gene, tally->genes[gene->index].tables);
    HS_FOR_EACH (hs_partial_t, kind, kinds) {
        bool has_plain = memchr(kind->alleles, gene->default_allele, 2) != NULL;
        kind->untested =
            hs_alleles_without(kind->untested, has_plain ? never_tested : kind->untested);
        if (kind->alleles[1] == HS_UNREAD || hs_alleles_any(kind->untested)) {
            g_array_append_val(count.partials, *kind);
            count.partial += kind->horses;
        } else {
            count_pair(&count, hs_pair(kind->alleles[0], kind->alleles[1]), kind->horses);
        }
    }
    count_omissions(tally, &count);
    return count;
}

static void
count_gene(const counter_t *self, const hs_gene_t *gene)
{
    hs_table_counts_t *counts = self->counts;
    g_autoptr(GArray) list = list_kinds(gene, tally_at(self, 0)->genes[gene->index].tables);
    hs_partial_t *kinds = (hs_partial_t *) list->data;
    hs_allele_bits_t never_tested = list->len > 0 ? kinds[0].untested : (hs_allele_bits_t){ 0 };
    hs_allele_bits_t seen = { 0 };
    for (size_t i = 0; i < list->len; i++) {
        never_tested = hs_alleles_shared(never_tested, kinds[i].untested);
        hs_alleles_add(&seen, kinds[i].alleles[0]);
        hs_alleles_add(&seen, kinds[i].alleles[kinds[i].alleles[1] != HS_UNREAD]);
    }
    for (size_t i = 0; i < counts->groups->len; i++) {
        hs_group_count(counts, i)->genes[counts->num_genes] =
            count_tally(tally_at(self, i + 1), gene, never_tested);
    }
    hs_gene_count_t *count = &counts->genes[counts->num_genes++];
    *count = count_tally(tally_at(self, 0), gene, never_tested);
    count->is_own = self->table->first_own_locus > 0 && gene->index >= self->table->first_own_locus;
    /* Labs write a plain stallion as n/n. A table that has n/Y tells the sexes apart itself. */
    count->lacks_sexes = gene->sex_linked && counts->mares + counts->stallions < counts->horses &&
                         count->pairs[hs_gene_default_pair(gene, true)] == 0;
    find_shown_as(count, never_tested, seen);
}

static void
list_groups(counter_t *self, hs_table_column_t *column, const GPtrArray *genes)
{
    hs_table_counts_t *counts = self->counts;
    size_t cells = 0;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
        cells += num_cells(gene);
    }
    self->num_cells = (size_t) MIN(
        MAX((uint64_t) cells * self->groups->names->len, self->num_cells), MAX_GROUP_CELLS + 1);
    g_autofree char *label = hs_column_label(column);
    if (has_too_many_groups(self)) {
        column->groups = false;
        hs_findings_add(self->table->findings, HS_WARNING, "ignored-column", self->table->path,
                        "The column '%s' has too many groups to compare, so it is ignored. The "
                        "limit is %s, and fewer where the genes have very many alleles.",
                        label, hs_count_text(MAX_GROUPS).text);
        return;
    }
    counts->grouped_by = g_steal_pointer(&label);
    counts->ungrouped = tally_at(self, 0)->horses;
    for (size_t i = 0; i < self->groups->names->len; i++) {
        hs_group_count_t group = { g_strdup(self->groups->names->pdata[i]),
                                   tally_at(self, i + 1)->horses,
                                   g_new(hs_gene_count_t, genes->len) };
        g_array_append_val(counts->groups, group);
    }
}

static bool
read_counts(counter_t *self, GError **error)
{
    hs_table_counts_t *counts = self->counts;
    g_autoptr(GArray) columns = hs_horse_table_read(self->table, count_horse, self, error);
    bool read = columns != NULL;
    for (size_t group = 1; read && group < self->tallies->len; group++) {
        read = add_to_whole(self, tally_at(self, group), error);
    }
    if (!read) {
        return false;
    }
    g_array_sort(counts->looks, commonest_first);
    g_autoptr(GPtrArray) genes = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_gene_t, gene, self->catalogue->code_order) {
        if (tally_at(self, 0)->genes[gene->index].tables != NULL && gene != self->catalogue->sex) {
            g_ptr_array_add(genes, gene);
        }
    }
    hs_table_column_t *grouping = hs_grouping_column(columns);
    if (grouping != NULL && genes->len > 0) {
        list_groups(self, grouping, genes);
    } else if (grouping != NULL) {
        grouping->groups = false;
    }
    counts->genes = g_new(hs_gene_count_t, genes->len);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
        count_gene(self, gene);
    }
    counts->ignored_columns = hs_ignored_columns(columns, self->table->markers == NULL);
    g_autofree char *ignored = g_strjoinv(", ", counts->ignored_columns);
    return genes->len > 0 || counts->with_look > 0 ||
           hs_fail(error,
                   "%s: The table names no gene but sex. Add a column such as 'agouti' or 'ASIP', "
                   "or one named 'code' or 'look'.%s%s",
                   self->table->path, *ignored != '\0' ? " Columns ignored: " : "", ignored);
}

hs_table_counts_t *
hs_table_counts_read(const hs_horse_table_t *table, GError **error)
{
    g_autoptr(hs_table_counts_t) self = g_new0(hs_table_counts_t, 1);
    self->looks = hs_owning_array(hs_look_count_t, clear_look);
    self->groups = g_array_new(false, false, sizeof(hs_group_count_t));
    g_autoptr(hs_groups_t) groups = hs_groups_new();
    g_autoptr(GPtrArray) tallies = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) looks = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    counter_t counter = { table->catalogue, self, groups, tallies, 0, looks, parts, table, false };
    bool read = read_counts(&counter, error);
    HS_FOR_EACH_POINTER (tally_t, tally, tallies) {
        for (size_t i = 0; i < table->catalogue->genes->len; i++) {
            g_clear_pointer(&tally->genes[i].tables, g_ptr_array_unref);
        }
    }
    return read ? g_steal_pointer(&self) : NULL;
}

static void
free_genes(hs_gene_count_t *genes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_free(genes[i].pairs);
        g_array_unref(genes[i].partials);
    }
    g_free(genes);
}

void
hs_table_counts_free(hs_table_counts_t *self)
{
    free_genes(self->genes, self->num_genes);
    HS_FOR_EACH (hs_group_count_t, group, self->groups) {
        g_free(group->name);
        free_genes(group->genes, self->num_genes);
    }
    g_array_unref(self->groups);
    g_array_unref(self->looks);
    g_strfreev(self->ignored_columns);
    g_free(self->grouped_by);
    g_free(self);
}
