#include "analysis/tally/census.h"

#include "core/spelling/horse_table.h"

/* Horses whose cell of codes is filled, by whether it is the game's code and by sex. A gene's
 * omissions are these less the ones that name it, so a row costs only the genes that it names. */
typedef uint64_t coded_t[2][2];

typedef struct {
    const hs_catalogue_t *catalogue;
    hs_census_t *census;
    hs_gene_count_t genes[HS_MAX_GENES]; /* by gene index */
    coded_t coded, coded_naming[HS_MAX_GENES];
} counter_t;

static void
count_pair(hs_gene_count_t *self, hs_pair_t pair, uint64_t horses)
{
    self->pairs[pair] += horses;
    self->horses += horses;
}

static bool
count_horse(const hs_horse_row_t *row, void *data, GError **error)
{
    (void) error;
    counter_t *self = data;
    const hs_reading_t *reading = &row->reading;
    bool stallion = false;
    if (hs_reading_sex(reading, self->catalogue, &stallion)) {
        *(stallion ? &self->census->stallions : &self->census->mares) += row->count;
    }
    self->census->horses += row->count;
    uint64_t coded = row->has_code ? row->count : 0;
    self->coded[reading->coded][stallion] += coded;
    for (size_t i = 0; i < reading->num_named; i++) {
        const hs_gene_t *gene = reading->genes[i];
        const hs_allele_t *alleles = reading->alleles[gene->index];
        hs_gene_count_t *count = &self->genes[gene->index];
        if (count->gene == NULL) {
            *count = (hs_gene_count_t){ .gene = gene, .pairs = g_new0(uint64_t, gene->num_pairs) };
        }
        self->coded_naming[gene->index][reading->coded][stallion] += coded;
        if (alleles[1] != HS_UNREAD) {
            count_pair(count, hs_pair(alleles[0], alleles[1]), row->count);
        } else if (alleles[0] != HS_UNREAD && !(gene->sex_linked && stallion)) {
            count->partial += row->count;
        }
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

static void
mark_untested(hs_gene_count_t *count, const GArray *columns)
{
    const hs_gene_t *gene = count->gene;
    bool tested[HS_MAX_ALLELES] = { false };
    for (size_t i = 0; columns != NULL && i < columns->len; i++) {
        const hs_column_t *column = &g_array_index(columns, hs_column_t, i);
        bool its_own = column->role == HS_COLUMN_GENE && column->subject.gene == gene;
        if (column->role == HS_COLUMN_CODES || (its_own && !column->subject.one_test)) {
            return;
        }
        if (its_own) {
            tested[column->subject.variant] = true;
        }
    }
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        for (int slot = 0; slot < 2 && count->pairs[pair] > 0; slot++) {
            tested[hs_pair_allele((hs_pair_t) pair, slot)] = true;
        }
    }
    for (size_t a = 0; a < gene->num_alleles && !gene->sex_linked; a++) {
        count->untested[a] = !tested[a] && a != gene->default_allele;
    }
}

hs_census_t *
hs_census_read(const hs_catalogue_t *catalogue, const char *text, const char *path,
               GPtrArray *findings, GError **error)
{
    g_autoptr(hs_census_t) self = g_new0(hs_census_t, 1);
    g_autofree counter_t *counter = g_new0(counter_t, 1);
    counter->catalogue = catalogue;
    counter->census = self;
    g_autoptr(GArray) columns =
        hs_horse_table_read(catalogue, text, path, count_horse, counter, findings, error);
    g_clear_pointer(&counter->genes[catalogue->sex->index].pairs, g_free);
    self->genes = g_new(hs_gene_count_t, catalogue->code_order->len);
    for (size_t i = 0; i < catalogue->code_order->len; i++) {
        hs_gene_count_t *count = &counter->genes[hs_gene_at(catalogue->code_order, i)->index];
        if (count->pairs != NULL) {
            count_omissions(counter, count);
            mark_untested(count, columns);
            self->genes[self->num_genes++] = *count;
        }
    }
    if (columns == NULL) {
        return NULL;
    }
    self->ignored_columns = hs_ignored_columns(columns, true);
    if (self->num_genes == 0) {
        g_autofree char *ignored = g_strjoinv(", ", self->ignored_columns);
        (void) hs_fail(error,
                       "%s: The table names no gene but sex. Add a column such as 'agouti' or "
                       "'ASIP', or one named 'code'.%s%s",
                       path, *ignored != '\0' ? " Columns ignored: " : "", ignored);
        return NULL;
    }
    return g_steal_pointer(&self);
}

void
hs_census_free(hs_census_t *self)
{
    for (size_t i = 0; i < self->num_genes; i++) {
        g_free(self->genes[i].pairs);
    }
    g_free(self->genes);
    g_strfreev(self->ignored_columns);
    g_free(self);
}
