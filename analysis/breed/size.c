#include "analysis/breed/size.h"

#include "analysis/odds/associations.h"
#include "core/horse/body.h"
#include "core/horse/values.h"

#include <math.h>

enum { DRAWS = 40000, SIZE_STREAM = 0x53495A45 };

static hs_range_t
strain_sizes(const hs_strain_t *strain, const hs_gene_t *gene)
{
    bool ordinary = hs_strain_origin(strain, gene).table == NULL;
    return ordinary ? (hs_range_t){ true, 1, 1 } : strain->stats[gene->stat];
}

hs_range_t
hs_founders_sizes(const hs_pool_t *pool, const hs_gene_t *size_gene)
{
    hs_range_t all = { true, INFINITY, 0 };
    for (size_t s = 0; s < pool->strains->len; s++) {
        hs_range_t own = strain_sizes(hs_pool_strain(pool, s), size_gene);
        all = (hs_range_t){ all.given && own.given, fmin(all.low, own.low),
                            fmax(all.high, own.high) };
    }
    return all;
}

static bool
is_a_founders_size(const hs_pool_t *pool, const hs_gene_t *gene, double size)
{
    for (size_t s = 0; s < pool->strains->len; s++) {
        hs_range_t own = strain_sizes(hs_pool_strain(pool, s), gene);
        if (own.low <= size && size <= own.high) {
            return true;
        }
    }
    return false;
}

/* What the founders' copies of the allele add to size, in their proportions. */
static GArray *
draw_copies(const hs_pool_t *pool, const hs_gene_t *gene, hs_allele_t allele, hs_random_t *random)
{
    GArray *copies = g_array_new(false, false, sizeof(double));
    for (size_t s = 0; s < pool->strains->len; s++) {
        const hs_strain_t *strain = hs_pool_strain(pool, s);
        const hs_pair_table_t *table = strain->tables[gene->index];
        const GArray *rows = table != NULL ? hs_table_rows(table, 0) : NULL;
        for (size_t r = 0; rows != NULL && r < rows->len; r++) {
            hs_pair_share_t row = g_array_index(rows, hs_pair_share_t, r);
            unsigned held = allele != gene->default_allele ? hs_pair_copies(row.pair, allele) : 0;
            for (size_t i = 0; held > 0 && (double) i < DRAWS * strain->share * row.share; i++) {
                double deltas[2];
                hs_founder_deltas(gene, row.pair, strain, random, deltas);
                double adds[] = { hs_body_copy(gene, allele, deltas[0]),
                                  hs_body_copy(gene, allele, deltas[1]) };
                g_array_append_vals(copies, &adds[hs_pair_allele(row.pair, 0) != allele], held);
            }
        }
    }
    return g_array_append_vals(copies, &(double){ 0 }, copies->len == 0);
}

double
hs_share_outside_sizes(const hs_pool_t *pool, const hs_gene_t *gene, hs_pair_t pair,
                       hs_range_t *sizes)
{
    hs_random_t random = hs_random_keyed(1, SIZE_STREAM, pair, 0);
    g_autoptr(GArray) first = draw_copies(pool, gene, hs_pair_allele(pair, 0), &random);
    g_autoptr(GArray) second = draw_copies(pool, gene, hs_pair_allele(pair, 1), &random);
    size_t draws = first->len * second->len == 1 ? 1 : DRAWS, outside = 0;
    *sizes = (hs_range_t){ true, INFINITY, 0 };
    for (size_t i = 0; i < draws; i++) {
        double sum = g_array_index(first, double, hs_random_below(&random, first->len)) +
                     g_array_index(second, double, hs_random_below(&random, second->len));
        double size = hs_body_value(HS_SIZE, 0, 1, 1, sum);
        if (!is_a_founders_size(pool, gene, size)) {
            outside++;
            *sizes = (hs_range_t){ true, fmin(sizes->low, size), fmax(sizes->high, size) };
        }
    }
    return (double) outside / (double) draws;
}
