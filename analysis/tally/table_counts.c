#include "analysis/tally/table_counts.h"

#include "core/catalogue/rule_parts.h"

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
    const hs_catalogue_t *catalogue;
    hs_table_counts_t *counts;
    GPtrArray *tables[HS_MAX_GENES];      /* tested_alike_t, by gene index */
    tested_alike_t *latest[HS_MAX_GENES]; /* the next horse most likely needs the same */
    GHashTable *looks; /* from a name to its place among the counts' looks, plus 1 */
    GPtrArray *parts;  /* by that place: the look's hs_rule_parts */
    const hs_horse_table_t *table;
    bool any_clash;
    coded_t coded, coded_naming[HS_MAX_GENES];
} counter_t;

enum { MAX_WAYS_TESTED = 1024 };

static tested_alike_t *
find_table(counter_t *self, const hs_gene_t *gene, hs_allele_bits_t untested)
{
    GPtrArray **tables = &self->tables[gene->index];
    *tables = *tables != NULL ? *tables : g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_POINTER (tested_alike_t, table, (*tables)) {
        if (hs_alleles_equal(table->untested, untested)) {
            return table;
        }
    }
    if ((*tables)->len == MAX_WAYS_TESTED) {
        return NULL;
    }
    tested_alike_t *table =
        g_malloc0(sizeof *table + (gene->num_pairs + gene->num_alleles + 1) * sizeof(uint64_t));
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
count_look(counter_t *self, const hs_horse_row_t *row, bool stallion)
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
            self->coded_naming[gene->index][row->genotype.coded][stallion] += row->count;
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
    if (row->look != NULL && row->count > 0) {
        count_look(self, row, stallion);
    }
    uint64_t coded = row->has_code ? row->count : 0;
    self->coded[genotype->coded][stallion] += coded;
    for (size_t i = 0; i < genotype->num_named && row->count > 0; i++) {
        const hs_gene_t *gene = genotype->genes[i];
        const hs_allele_t *alleles = genotype->alleles[gene->index];
        hs_allele_bits_t untested =
            row->has_code ? (hs_allele_bits_t){ 0 } : genotype->untested[gene->index];
        tested_alike_t *table = self->latest[gene->index];
        if (table == NULL || !hs_alleles_equal(table->untested, untested)) {
            table = self->latest[gene->index] = find_table(self, gene, untested);
        }
        if (table == NULL) {
            return hs_fail(error,
                           "The horses have had more than %d different sets of tests of %s, which "
                           "is the limit.",
                           MAX_WAYS_TESTED, gene->key);
        }
        self->coded_naming[gene->index][genotype->coded][stallion] += coded;
        unsigned unread = (unsigned) gene->num_alleles;
        table->horses[hs_pair(MIN(alleles[0], unread), MIN(alleles[1], unread))] += row->count;
    }
    return true;
}

static void
count_omissions(const counter_t *self, hs_gene_count_t *count)
{
    const hs_gene_t *gene = count->gene;
    for (int by_game = hs_gene_always_written(gene); by_game < 2; by_game++) {
        for (int stallion = 0; stallion < 2; stallion++) {
            uint64_t omitted =
                self->coded[by_game][stallion] - self->coded_naming[gene->index][by_game][stallion];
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
    HS_FOR_EACH_POINTER (const tested_alike_t, table, tables) {
        for (size_t cell = 0; cell < gene->num_pairs + gene->num_alleles; cell++) {
            hs_allele_t a = hs_pair_allele((hs_pair_t) cell, 0),
                        b = hs_pair_allele((hs_pair_t) cell, 1);
            bool whole = b < gene->num_alleles;
            hs_partial_t known = { { a, whole ? b : HS_UNREAD },
                                   table->untested,
                                   table->horses[cell] };
            if (known.horses > 0 && (whole || !hs_gene_is_placeholder(gene, a))) {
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

static hs_gene_count_t
count_gene(const counter_t *self, const hs_gene_t *gene)
{
    hs_gene_count_t count = { .gene = gene,
                              .pairs = g_new0(uint64_t, gene->num_pairs),
                              .partials = g_array_new(false, false, sizeof(hs_partial_t)) };
    g_autoptr(GArray) list = list_kinds(gene, self->tables[gene->index]);
    hs_partial_t *kinds = (hs_partial_t *) list->data;
    hs_allele_bits_t never_tested = list->len > 0 ? kinds[0].untested : (hs_allele_bits_t){ 0 };
    hs_allele_bits_t seen = { 0 };
    for (size_t i = 0; i < list->len; i++) {
        never_tested = hs_alleles_shared(never_tested, kinds[i].untested);
        hs_alleles_add(&seen, kinds[i].alleles[0]);
        hs_alleles_add(&seen, kinds[i].alleles[kinds[i].alleles[1] != HS_UNREAD]);
    }
    for (size_t i = 0; i < list->len; i++) {
        hs_partial_t kind = kinds[i];
        bool has_plain = memchr(kind.alleles, gene->default_allele, 2) != NULL;
        kind.untested = hs_alleles_without(kind.untested, has_plain ? never_tested : kind.untested);
        if (kind.alleles[1] == HS_UNREAD || hs_alleles_any(kind.untested)) {
            g_array_append_val(count.partials, kind);
            count.partial += kind.horses;
        } else {
            count_pair(&count, hs_pair(kind.alleles[0], kind.alleles[1]), kind.horses);
        }
    }
    count_omissions(self, &count);
    find_shown_as(&count, never_tested, seen);
    return count;
}

hs_table_counts_t *
hs_table_counts_read(const hs_horse_table_t *table, GError **error)
{
    const hs_catalogue_t *catalogue = table->catalogue;
    g_autoptr(hs_table_counts_t) self = g_new0(hs_table_counts_t, 1);
    g_autofree counter_t *counter = g_new0(counter_t, 1);
    counter->catalogue = catalogue;
    counter->counts = self;
    counter->table = table;
    self->looks = hs_owning_array(hs_look_count_t, clear_look);
    g_autoptr(GHashTable) looks = counter->looks = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) parts = counter->parts =
        g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    g_autoptr(GArray) columns = hs_horse_table_read(table, count_horse, counter, error);
    g_array_sort(self->looks, commonest_first);
    self->genes = g_new(hs_gene_count_t, catalogue->code_order->len);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        if (counter->tables[gene->index] != NULL && gene != catalogue->sex) {
            self->genes[self->num_genes++] = count_gene(counter, gene);
        }
        g_clear_pointer(&counter->tables[gene->index], g_ptr_array_unref);
    }
    if (columns == NULL) {
        return NULL;
    }
    self->ignored_columns = hs_ignored_columns(columns, true);
    if (self->num_genes == 0 && self->with_look == 0) {
        g_autofree char *ignored = g_strjoinv(", ", self->ignored_columns);
        return hs_fail_null(error,
                            "%s: The table names no gene but sex. Add a column such as 'agouti' or "
                            "'ASIP', or one named 'code' or 'look'.%s%s",
                            table->path, *ignored != '\0' ? " Columns ignored: " : "", ignored);
    }
    return g_steal_pointer(&self);
}

void
hs_table_counts_free(hs_table_counts_t *self)
{
    for (size_t i = 0; i < self->num_genes; i++) {
        g_free(self->genes[i].pairs);
        g_array_unref(self->genes[i].partials);
    }
    g_free(self->genes);
    g_array_unref(self->looks);
    g_strfreev(self->ignored_columns);
    g_free(self);
}
