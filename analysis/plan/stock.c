#include "analysis/plan/stock.h"

#include <math.h>

#include "analysis/odds/ties.h"

/* Below this share of foals lost, a gene changes how fast the others drift by about 1 in 1,000. */
static const double SLIGHT_LOSS = 0.005;

static double *
pair_shares(const hs_stock_t *self, const hs_gene_t *gene, bool stallion)
{
    double *shares = g_new(double, gene->num_pairs);
    hs_pool_pair_shares(self->pool, self->catalogue, gene, stallion, shares);
    return shares;
}

/* Among founders of equal sexes. */
static void
allele_shares(const hs_stock_t *self, const hs_gene_t *gene, double shares[HS_MAX_ALLELES])
{
    memset(shares, 0, HS_MAX_ALLELES * sizeof(*shares));
    for (int stallion = 0; stallion < 2; stallion++) {
        g_autofree double *pairs = pair_shares(self, gene, stallion);
        for (size_t i = 0; i < 2 * gene->num_pairs; i++) {
            shares[hs_pair_allele((hs_pair_t) (i / 2), (int) (i % 2))] +=
                pairs[i / 2] / (gene->sex_linked ? 3 : 4);
        }
    }
    if (gene->sex_linked) {
        shares[gene->placeholder] = 0;
    }
}

static bool
lives(const hs_gene_t *gene, hs_pair_t pair)
{
    return hs_pair_fate(gene, pair, HS_HEALTH_FULL) == HS_LIVES;
}

/* Whether a selected gene can end a herd, or make some horses breed noticeably more than others. */
static bool
burdens_herd(const hs_stock_t *self, const hs_gene_t *gene)
{
    double shares[HS_MAX_ALLELES], lost = 0;
    allele_shares(self, gene, shares);
    g_autofree double *founders = pair_shares(self, gene, false);
    bool can_end = gene->sex_linked;
    for (size_t i = 0; i < gene->num_alleles * gene->num_alleles; i++) {
        size_t a = i / gene->num_alleles, b = i % gene->num_alleles;
        hs_pair_t pair = hs_pair((unsigned) a, (unsigned) b);
        double foals = shares[a] * shares[b];
        bool living = lives(gene, pair);
        lost += fmax(foals, a <= b ? founders[pair] : 0) *
                (living ? 1 - gene->facts[pair].conception : 1);
        can_end |= living ? foals > 0 && gene->facts[pair].conception == 0 : founders[pair] > 0;
    }
    return can_end || lost > SLIGHT_LOSS;
}

static void
mark_with_its_sources(const hs_pool_t *pool, const hs_gene_t *gene, bool *matters)
{
    matters[gene->index] = true;
    for (size_t s = 0; s < pool->strains->len; s++) {
        const hs_table_t *table = hs_strain_origin(hs_pool_strain(pool, s), gene).table;
        const hs_gene_t *read = table != NULL ? hs_table_depends_on(table) : NULL;
        if (read != NULL && !matters[read->index]) {
            mark_with_its_sources(pool, read, matters);
        }
    }
}

static hs_stock_t
copy_of(hs_stock_t model, const hs_pool_t *pool)
{
    model.pool = hs_pool_mix((hs_pool_t *const *) &pool, &(double){ 1 }, 1);
    return model;
}

hs_stock_t
hs_stock_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const hs_gene_t *gene,
             hs_allele_t allele)
{
    hs_stock_t self = copy_of((hs_stock_t){ catalogue, gene, allele, NULL }, pool);
    g_autofree hs_tie_t *ties = hs_ties_of_pool(catalogue, pool, HS_HEALTH_FULL);
    bool matters[HS_MAX_GENES] = { false };
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_gene_t *other = hs_gene_at(catalogue->genes, g);
        bool tied = ties[g].block == ties[gene->index].block;
        if (other == gene || (ties[g].selected && (tied || burdens_herd(&self, other)))) {
            mark_with_its_sources(pool, other, matters);
        }
    }
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        if (!matters[g]) {
            hs_pool_set_table(self.pool, hs_gene_at(catalogue->genes, g), NULL);
        }
    }
    return self;
}

hs_stock_t
hs_stock_with(const hs_stock_t *self, const GArray *rows)
{
    hs_stock_t copy = copy_of(*self, self->pool);
    g_autoptr(hs_table_t) table = hs_table_new(self->gene, self->catalogue->sex,
                                               &g_array_index(rows, hs_row_t, 0), rows->len);
    hs_pool_set_table(copy.pool, self->gene, table);
    return copy;
}

void
hs_stock_clear(hs_stock_t *self)
{
    g_clear_pointer(&self->pool, hs_pool_free);
}

double
hs_stock_frequency(const hs_stock_t *self)
{
    double shares[HS_MAX_ALLELES];
    allele_shares(self, self->gene, shares);
    return fmin(shares[self->allele], 1);
}

double
hs_stock_carriers(const hs_stock_t *self)
{
    double carriers = 0;
    for (int stallion = 0; stallion < 2; stallion++) {
        g_autofree double *pairs = pair_shares(self, self->gene, stallion);
        for (unsigned other = 0; other < self->gene->num_alleles; other++) {
            carriers += pairs[hs_pair(self->allele, other)] / 2;
        }
    }
    return fmin(carriers, 1);
}

/* The shares of the other alleles among themselves. */
static void
other_shares(const hs_stock_t *self, double shares[HS_MAX_ALLELES])
{
    allele_shares(self, self->gene, shares);
    shares[self->allele] = 0;
    double total = 0;
    for (size_t a = 0; a < self->gene->num_alleles; a++) {
        total += shares[a];
    }
    for (size_t a = 0; total > 0 && a < self->gene->num_alleles; a++) {
        shares[a] /= total;
    }
}

GArray *
hs_stock_enriched_rows(const hs_stock_t *self, double share)
{
    double shares[HS_MAX_ALLELES], total = 0;
    other_shares(self, shares);
    for (size_t a = 0; a < self->gene->num_alleles; a++) {
        shares[a] = a == self->allele ? share : shares[a] * (1 - share);
    }
    GArray *rows = g_array_new(false, false, sizeof(hs_row_t));
    for (size_t pair = 0; pair < self->gene->num_pairs; pair++) {
        hs_allele_t a = hs_pair_allele((hs_pair_t) pair, 0),
                    b = hs_pair_allele((hs_pair_t) pair, 1);
        hs_row_t row = { (hs_pair_t) pair, shares[a] * shares[b] * (a == b ? 1 : 2) };
        if (row.share > 0 && lives(self->gene, row.pair)) {
            g_array_append_val(rows, row);
            total += row.share;
        }
    }
    for (size_t i = 0; i < rows->len; i++) {
        double *weight = &g_array_index(rows, hs_row_t, i).share;
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        *weight =
            g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.3g", 100 * *weight / total), NULL);
    }
    return rows;
}

GArray *
hs_stock_carrier_rows(const hs_stock_t *self)
{
    double shares[HS_MAX_ALLELES];
    other_shares(self, shares);
    shares[self->allele] = G_MINDOUBLE;
    hs_row_t best = { 0, 0 };
    for (unsigned other = 0; other < self->gene->num_alleles; other++) {
        hs_row_t row = { hs_pair(self->allele, other), shares[other] };
        best = row.share > best.share && lives(self->gene, row.pair) ? row : best;
    }
    GArray *rows = g_array_new(false, false, sizeof(hs_row_t));
    return g_array_append_vals(rows, &(hs_row_t){ best.pair, 100 }, best.share > 0);
}
