#include "analysis/odds/pool_tables.h"

#include <math.h>

#include "analysis/odds/associations.h"
#include "core/game/game.h"

/* Below this share of foals lost, a gene changes how fast the others drift by about 2 in 1,000. */
static const double SLIGHT_LOSS = 0.01;

double *
hs_pool_mean_pair_shares(const hs_pool_t *pool, const hs_gene_t *gene)
{
    double *shares = g_new(double, gene->num_pairs);
    g_autofree double *stallions = g_new(double, gene->num_pairs);
    hs_pool_pair_shares(pool, gene, false, shares);
    hs_pool_pair_shares(pool, gene, true, stallions);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        shares[pair] = (shares[pair] + stallions[pair]) / 2;
    }
    return shares;
}

hs_pool_t *
hs_pool_of_strain(const hs_strain_t *strain)
{
    hs_pool_t *pool = hs_pool_new("strain", "strain");
    hs_pool_add_strain(pool, strain, NULL, 1);
    return pool;
}

double
hs_pool_carriers(const hs_pool_t *pool, const hs_gene_t *gene, hs_allele_t allele)
{
    g_autofree double *shares = hs_pool_mean_pair_shares(pool, gene);
    double carriers = 0;
    for (unsigned other = 0; other < gene->num_alleles; other++) {
        carriers += shares[hs_pair(allele, other)];
    }
    return fmin(carriers, 1);
}

void
hs_pool_allele_shares(const hs_pool_t *pool, const hs_gene_t *gene, double shares[HS_MAX_ALLELES])
{
    memset(shares, 0, HS_MAX_ALLELES * sizeof(*shares));
    g_autofree double *pairs = g_new(double, gene->num_pairs);
    for (int stallion = 0; stallion < 2; stallion++) {
        hs_pool_pair_shares(pool, gene, stallion, pairs);
        for (size_t i = 0; i < 2 * gene->num_pairs; i++) {
            shares[hs_pair_allele((hs_pair_t) (i / 2), (int) (i % 2))] +=
                pairs[i / 2] / (gene->sex_linked ? 3 : 4);
        }
    }
    if (gene->sex_linked) {
        shares[gene->placeholder] = 0;
    }
}

GArray *
hs_pool_rows(const hs_pool_t *pool, const hs_gene_t *gene, bool stallion)
{
    g_autofree double *shares = g_new(double, gene->num_pairs);
    hs_pool_pair_shares(pool, gene, stallion, shares);
    GArray *rows = hs_pair_rows_new();
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        g_array_append_vals(rows, &(hs_pair_share_t){ pair, shares[pair] }, shares[pair] > 0);
    }
    return rows;
}

void
hs_pool_set_rows(hs_pool_t *pool, const hs_catalogue_t *catalogue, const hs_gene_t *gene,
                 const GArray *rows)
{
    g_autoptr(hs_pair_table_t) table =
        hs_table_new(gene, catalogue->sex, hs_pair_row(rows, 0), rows->len);
    hs_pool_set_table(pool, gene, table);
}

double
hs_pair_rows_total(const GArray *rows)
{
    double total = 0;
    for (size_t i = 0; i < rows->len; i++) {
        total += hs_pair_row(rows, i)->share;
    }
    return total;
}

/* Whether a selected gene can end a herd, or make some horses breed noticeably more than others. */
static bool
has_heavy_load(const hs_pool_t *pool, const hs_gene_t *gene, hs_health_mode_t mode)
{
    double shares[HS_MAX_ALLELES], lost = 0;
    hs_pool_allele_shares(pool, gene, shares);
    g_autofree double *founders = g_new(double, gene->num_pairs);
    hs_pool_pair_shares(pool, gene, false, founders);
    bool can_end = gene->sex_linked;
    for (size_t i = 0; i < gene->num_alleles * gene->num_alleles; i++) {
        size_t a = i / gene->num_alleles, b = i % gene->num_alleles;
        hs_pair_t pair = hs_pair((unsigned) a, (unsigned) b);
        double foals = shares[a] * shares[b];
        bool living = hs_pair_fate(gene, pair, mode) == HS_LIVES;
        lost += fmax(foals, a <= b ? founders[pair] : 0) *
                (living ? 1 - gene->effects[pair].conception : 1);
        can_end |= living ? foals > 0 && gene->effects[pair].conception == 0 : founders[pair] > 0;
    }
    return can_end || lost > SLIGHT_LOSS;
}

static void
mark_with_its_sources(const hs_pool_t *pool, const hs_gene_t *gene, bool *matters)
{
    matters[gene->index] = true;
    for (size_t s = 0; s < pool->strains->len; s++) {
        const hs_pair_table_t *table = hs_strain_origin(hs_pool_strain(pool, s), gene).table;
        const hs_gene_t *read = table != NULL ? hs_table_depends_on(table) : NULL;
        if (read != NULL && !matters[read->index]) {
            mark_with_its_sources(pool, read, matters);
        }
    }
}

hs_pool_t *
hs_pool_reduce(const hs_pool_t *pool, const hs_catalogue_t *catalogue, const bool *asked)
{
    size_t num_genes = catalogue->genes->len;
    g_autofree hs_association_t *associations =
        hs_associations_of_pool(catalogue, pool, hs_game_health(catalogue));
    bool matters[HS_MAX_GENES] = { false };
    for (size_t g = 0; g < num_genes; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        bool associated = false;
        for (size_t other = 0; other < num_genes; other++) {
            associated |= asked[other] && associations[other].block == associations[g].block;
        }
        if (asked[g] || (associations[g].selected &&
                         (associated || has_heavy_load(pool, gene, hs_game_health(catalogue))))) {
            mark_with_its_sources(pool, gene, matters);
        }
    }
    hs_pool_t *reduced = hs_pool_copy(pool);
    for (size_t g = 0; g < num_genes; g++) {
        if (!matters[g]) {
            hs_pool_set_table(reduced, hs_gene_at(catalogue->genes, g), NULL);
        }
    }
    return reduced;
}
