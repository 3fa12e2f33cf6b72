#include "analysis/game_remarks.h"

#include "analysis/odds/pool_tables.h"

bool
hs_health_spares(const hs_catalogue_t *catalogue, const hs_gene_t *gene, const double *dam,
                 const double *sire)
{
    hs_health_mode_t mode = hs_game_health(catalogue);
    bool spares = false;
    for (unsigned a = 0; mode != HS_HEALTH_FULL && a < gene->num_alleles; a++) {
        for (unsigned b = 0; dam[a] > 0 && b < gene->num_alleles; b++) {
            const hs_pair_effects_t *effects = &gene->effects[hs_pair(a, b)];
            spares |= sire[b] > 0 && (mode == HS_HEALTH_OFF ? hs_effects_harm(effects)
                                                            : effects->fate != HS_LIVES);
        }
    }
    return spares;
}

bool
hs_health_spares_pool(const hs_catalogue_t *catalogue, const hs_pool_t *pool)
{
    bool spares = false;
    for (size_t g = 0; hs_game_health(catalogue) != HS_HEALTH_FULL && g < catalogue->genes->len;
         g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        double shares[HS_MAX_ALLELES];
        hs_pool_allele_shares(pool, gene, shares);
        spares |= hs_health_spares(catalogue, gene, shares, shares);
    }
    return spares;
}

const char *
hs_health_remark(const hs_game_t *game)
{
    return game->health == HS_HEALTH_OFF
               ? "Your game's health mode is OFF (server.toml), so foals with a lethal pair live "
                 "and disorders cost nothing. With the default, FULL, this answer would differ."
               : "Your game's health mode is NO_DEATHS (server.toml), so foals with a lethal pair "
                 "live. With the default, FULL, they would be lost.";
}

char *
hs_unread_remark(const hs_pool_t *pool)
{
    return pool == NULL || pool->unread == NULL
               ? NULL
               : g_strdup_printf("Cannot tell for certain: herdsim does not know %s. What follows "
                                 "leaves that out.",
                                 pool->unread);
}

void
hs_game_add_data(const hs_game_t *game, hs_node_t *data)
{
    hs_node_t *map = hs_json_map(data, "game");
    hs_json_text(map, "version", game->files->version);
    hs_json_text(map, "health", HS_NAMES("full", "no_deaths", "off")[game->health]);
}
