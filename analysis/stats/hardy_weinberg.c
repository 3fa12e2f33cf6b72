#include "analysis/stats/hardy_weinberg.h"

#include <math.h>

#include "analysis/stats/contingency.h"
#include "analysis/stats/shuffled_pairs.h"
#include "core/catalogue/gene.h"

/* Drawing a cell takes about as long as pairing ten horses' copies. With few alleles, the cells
 * are quick at any size. */
enum { HORSES_A_CELL = 10, FEW_ALLELES = 16 };

/* Copies are handed out in rows. The stallions take theirs first. Then each allele, from the
 * rarest, forms its homozygotes, and its other copies take partners from each commoner allele in
 * turn. The commonest allele fills what is left of a row, so it needs no cell. */
typedef struct {
    size_t allele;    /* by rank */
    bool homozygotes; /* of that allele; otherwise its copies that join the row */
    bool ends_row;
} cell_t;

typedef struct {
    size_t num_alleles; /* those that occur */
    size_t alleles[HS_MAX_ALLELES];
    int64_t copies[HS_MAX_ALLELES]; /* by rank: those not yet handed out */
    int64_t places;                 /* left in the row */
    GArray *cells, *observed;
    int64_t *filled; /* by cell: the places that the commonest allele took after it */
    hs_shuffled_pairs_t *shuffled;
} pairing_t;

static hs_distribution_t
cell_distribution(const void *state, size_t index)
{
    const pairing_t *self = state;
    const cell_t *cell = &g_array_index(self->cells, cell_t, index);
    int64_t copies = self->copies[cell->allele];
    int64_t others = 0;
    for (size_t i = cell->allele + 1; i < self->num_alleles; i++) {
        others += self->copies[i];
    }
    return cell->homozygotes ? hs_dist_homozygotes(copies, others)
                             : hs_dist_hypergeometric(copies, others, self->places);
}

static void
fix_cell(void *state, size_t index, int64_t count, int sign)
{
    pairing_t *self = state;
    const cell_t *cell = &g_array_index(self->cells, cell_t, index);
    if (cell->homozygotes) {
        self->places += sign * (self->copies[cell->allele] - 2 * count);
    } else {
        self->copies[cell->allele] -= sign * count;
        self->places -= sign * count;
    }
    if (cell->ends_row) {
        if (sign > 0) {
            self->filled[index] = self->places;
        }
        self->copies[self->num_alleles - 1] -= sign * self->filled[index];
        self->places -= sign * self->filled[index];
    }
}

static void
rank_alleles(pairing_t *self, const hs_pair_sample_t *genotypes)
{
    for (unsigned a = 0; a < genotypes->num_alleles; a++) {
        uint64_t stallions = genotypes->stallions != NULL ? genotypes->stallions[a] : 0;
        int64_t copies = (int64_t) (stallions + genotypes->pairs[hs_pair(a, a)]);
        for (unsigned b = 0; b < genotypes->num_alleles; b++) {
            copies += (int64_t) genotypes->pairs[hs_pair(a, b)];
        }
        if (copies == 0) {
            continue;
        }
        size_t rank = self->num_alleles++;
        for (; rank > 0 && self->copies[rank - 1] > copies; rank--) {
            self->copies[rank] = self->copies[rank - 1];
            self->alleles[rank] = self->alleles[rank - 1];
        }
        self->copies[rank] = copies;
        self->alleles[rank] = a;
        self->places += (int64_t) stallions;
    }
}

static void
add_cell(pairing_t *self, size_t allele, bool homozygotes, uint64_t horses)
{
    cell_t cell = { allele, homozygotes, allele + 2 == self->num_alleles };
    int64_t count = (int64_t) horses;
    g_array_append_val(self->cells, cell);
    g_array_append_val(self->observed, count);
}

static void
add_cells(pairing_t *self, const hs_pair_sample_t *genotypes)
{
    for (size_t i = 0; self->places > 0 && i + 1 < self->num_alleles; i++) {
        add_cell(self, i, false, genotypes->stallions[self->alleles[i]]);
    }
    for (size_t i = 0; i + 1 < self->num_alleles; i++) {
        for (size_t j = i; j + 1 < self->num_alleles; j++) {
            hs_pair_t pair = hs_pair((unsigned) self->alleles[i], (unsigned) self->alleles[j]);
            add_cell(self, j, i == j, genotypes->pairs[pair]);
        }
    }
}

static double
draw_shuffled(void *state, hs_random_t *random)
{
    return hs_shuffled_pairs_draw(((pairing_t *) state)->shuffled, random);
}

static double
sample(hs_contingency_t table, const hs_pair_sample_t *genotypes, uint64_t seed)
{
    pairing_t *self = table.state;
    int64_t copies = 0;
    for (size_t i = 0; i < self->num_alleles; i++) {
        copies += self->copies[i];
    }
    bool has_stallions = self->places > 0;
    g_autoptr(hs_shuffled_pairs_t) shuffled =
        self->num_alleles > FEW_ALLELES && !has_stallions &&
                copies / 2 < HORSES_A_CELL * (int64_t) table.num_cells
            ? hs_shuffled_pairs_new(genotypes->num_alleles, genotypes->pairs)
            : NULL;
    self->shuffled = shuffled;
    table.draw = shuffled != NULL ? draw_shuffled : NULL;
    return hs_contingency_sample(&table, HS_HWE_MAX_DRAWS, seed);
}

static hs_hwe_t
test_two_alleles(const hs_contingency_t *table)
{
    hs_distribution_t distribution = table->distribution(table->state, 0);
    hs_exact_t test = hs_dist_test(&distribution, table->observed[0]);
    return (hs_hwe_t){
        .log_p = test.log_p,
        .mid_p = exp(test.log_p) - test.ties * exp(test.log_observed) / 2,
        .log_observed = test.log_observed,
        .p_deficit = exp(test.log_greater),
        .p_excess = exp(test.log_less),
    };
}

hs_hwe_t
hs_hardy_weinberg(const hs_pair_sample_t *genotypes, uint64_t max_steps, uint64_t seed)
{
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(cell_t));
    g_autoptr(GArray) observed = g_array_new(false, false, sizeof(int64_t));
    pairing_t pairing = { .cells = cells, .observed = observed };
    rank_alleles(&pairing, genotypes);
    add_cells(&pairing, genotypes);
    g_autofree int64_t *filled = g_new0(int64_t, cells->len);
    pairing.filled = filled;
    hs_contingency_t table = { cells->len, (const int64_t *) observed->data,
                               &pairing,   cell_distribution,
                               fix_cell,   NULL };
    if (cells->len == 1) {
        return test_two_alleles(&table);
    }
    double exact = hs_contingency_exact(&table, max_steps);
    double p = isnan(exact) ? sample(table, genotypes, seed) : exact;
    double log_observed = hs_contingency_log_observed(&table);
    return (hs_hwe_t){ log(p), p - exp(log_observed) / 2, log_observed, NAN, NAN, isnan(exact) };
}
