#include "analysis/plan/allele_pool.h"

#include <math.h>

#include "analysis/odds/cut_pool.h"

static bool
lives(const hs_gene_t *gene, hs_pair_t pair)
{
    return hs_pair_fate(gene, pair, HS_HEALTH_FULL) == HS_LIVES;
}

hs_allele_pool_t
hs_allele_pool_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const hs_gene_t *gene,
                   hs_allele_t allele)
{
    bool asked[HS_MAX_GENES] = { false };
    asked[gene->index] = true;
    return (hs_allele_pool_t){ catalogue, gene, allele, hs_pool_cut_down(pool, catalogue, asked) };
}

hs_allele_pool_t
hs_allele_pool_with(const hs_allele_pool_t *self, const GArray *rows)
{
    hs_allele_pool_t copy = *self;
    copy.pool = hs_pool_copy(self->pool);
    g_autoptr(hs_pair_table_t) table = hs_table_new(
        self->gene, self->catalogue->sex, &g_array_index(rows, hs_pair_share_t, 0), rows->len);
    hs_pool_set_table(copy.pool, self->gene, table);
    return copy;
}

void
hs_allele_pool_clear(hs_allele_pool_t *self)
{
    g_clear_pointer(&self->pool, hs_pool_free);
}

double
hs_allele_pool_frequency(const hs_allele_pool_t *self)
{
    double shares[HS_MAX_ALLELES];
    hs_pool_allele_shares(self->pool, self->catalogue, self->gene, shares);
    return fmin(shares[self->allele], 1);
}

double
hs_allele_pool_carriers(const hs_allele_pool_t *self)
{
    double carriers = 0;
    g_autofree double *pairs = g_new(double, self->gene->num_pairs);
    for (int stallion = 0; stallion < 2; stallion++) {
        hs_pool_pair_shares(self->pool, self->catalogue, self->gene, stallion, pairs);
        for (unsigned other = 0; other < self->gene->num_alleles; other++) {
            carriers += pairs[hs_pair(self->allele, other)] / 2;
        }
    }
    return fmin(carriers, 1);
}

/* The shares of the other alleles among themselves. */
static void
other_shares(const hs_allele_pool_t *self, double shares[HS_MAX_ALLELES])
{
    hs_pool_allele_shares(self->pool, self->catalogue, self->gene, shares);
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
hs_allele_pool_enriched_rows(const hs_allele_pool_t *self, double share)
{
    double shares[HS_MAX_ALLELES], total = 0;
    other_shares(self, shares);
    for (size_t a = 0; a < self->gene->num_alleles; a++) {
        shares[a] = a == self->allele ? share : shares[a] * (1 - share);
    }
    GArray *rows = g_array_new(false, false, sizeof(hs_pair_share_t));
    for (size_t pair = 0; pair < self->gene->num_pairs; pair++) {
        hs_allele_t a = hs_pair_allele((hs_pair_t) pair, 0),
                    b = hs_pair_allele((hs_pair_t) pair, 1);
        hs_pair_share_t row = { (hs_pair_t) pair, shares[a] * shares[b] * (a == b ? 1 : 2) };
        if (row.share > 0 && lives(self->gene, row.pair)) {
            g_array_append_val(rows, row);
            total += row.share;
        }
    }
    for (size_t i = 0; i < rows->len; i++) {
        double *weight = &g_array_index(rows, hs_pair_share_t, i).share;
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        *weight =
            g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.3g", 100 * *weight / total), NULL);
    }
    return rows;
}

GArray *
hs_allele_pool_carrier_rows(const hs_allele_pool_t *self)
{
    double shares[HS_MAX_ALLELES];
    other_shares(self, shares);
    shares[self->allele] = G_MINDOUBLE;
    hs_pair_share_t best = { 0, 0 };
    for (unsigned other = 0; other < self->gene->num_alleles; other++) {
        hs_pair_share_t row = { hs_pair(self->allele, other), shares[other] };
        best = row.share > best.share && lives(self->gene, row.pair) ? row : best;
    }
    GArray *rows = g_array_new(false, false, sizeof(hs_pair_share_t));
    return g_array_append_vals(rows, &(hs_pair_share_t){ best.pair, 100 }, best.share > 0);
}
