#include "analysis/odds/associations.h"
#include "analysis/odds/pool_tables.h"
#include "analysis/profile/profile.h"
#include "core/game/game.h"
#include "core/horse/body.h"
#include "core/horse/values.h"
#include "core/pool/breed_stats.h"

/* What the pair's two copies add, on average. */
static double
mean_copies(const hs_gene_t *gene, hs_pair_t pair, const hs_strain_t *strain)
{
    hs_range_t target = strain->stats[gene->stat];
    if (target.given) {
        return target.low / 2 + target.high / 2 - hs_stat_baseline(gene->stat);
    }
    double delta = hs_pair_is_default(gene, pair) ? 0 : hs_value_mean(gene, gene->tracked_value);
    return hs_body_copy(gene, hs_pair_allele(pair, 0), delta) +
           hs_body_copy(gene, hs_pair_allele(pair, 1), delta);
}

/* A strain draws its genes independently, so their averages add and multiply. */
static double
strain_average(const hs_catalogue_t *catalogue, const hs_strain_t *strain, hs_stat_t stat)
{
    g_autoptr(hs_pool_t) alone = hs_pool_of_strain(strain);
    double added = 0, size_factor = 1, magic = 1, copies = 0;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        if (hs_strain_origin(strain, gene).table == NULL) {
            continue;
        }
        g_autofree double *shares = hs_pool_mean_pair_shares(alone, gene);
        double gene_size = 0, gene_magic = 0;
        for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
            hs_body_t body = hs_body_plain();
            hs_body_add_pair(&body, gene, pair, hs_game_health(catalogue));
            added += shares[pair] * body.adds[stat];
            gene_size += shares[pair] * body.size_factor;
            gene_magic += shares[pair] * body.magic[stat];
            if (gene == catalogue->tracked[stat] && shares[pair] > 0) {
                copies += shares[pair] * mean_copies(gene, pair, strain);
            }
        }
        size_factor *= gene_size;
        magic *= gene_magic;
    }
    return hs_body_value(stat, added, size_factor, magic, copies);
}

double
hs_founders_average(const hs_catalogue_t *catalogue, const hs_pool_t *pool, hs_stat_t stat)
{
    double mean = 0;
    HS_FOR_EACH_POINTER (const hs_strain_t, strain, pool->strains) {
        mean += strain->share * strain_average(catalogue, strain, stat);
    }
    return mean / hs_body_value(stat, 0, 1, 1, 0) * hs_stat_baseline(stat);
}

hs_range_t
hs_founders_scores(const hs_catalogue_t *catalogue, const hs_pool_t *pool, hs_stat_t stat)
{
    hs_range_t range = hs_founders_sizes(pool, catalogue->tracked[stat]);
    return (hs_range_t){ range.given, hs_stat_score(stat, range.low),
                         hs_stat_score(stat, range.high) };
}

void
hs_add_stat_facts(hs_facts_t *facts, const hs_catalogue_t *catalogue, const hs_pool_t *pool)
{
    for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
        const char *name = hs_stat_names[stat];
        hs_facts_number(facts, HS_TOPIC_STATS, hs_founders_average(catalogue, pool, stat),
                        "average %s of founders (a plain horse has %g)", name,
                        hs_stat_baseline(stat));
        hs_range_t range = hs_founders_scores(catalogue, pool, stat);
        for (int high = 0; range.given && high < 2; high++) {
            hs_facts_number(facts, stat == HS_SIZE ? HS_TOPIC_STATS : HS_TOPIC_GENES,
                            high ? range.high : range.low, "%s %s%s set for founders",
                            high ? "highest" : "lowest", name, stat == HS_SIZE ? "" : " score")
                ->otherwise = "left to chance";
        }
    }
}
