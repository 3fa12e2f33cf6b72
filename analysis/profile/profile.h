/* What a breed is for players: the one description that `compare` and `publish` both read. */
#pragma once

#include "analysis/breed/assessment.h"
#include "analysis/design/range.h"
#include "analysis/profile/facts.h"
#include "core/pool/world.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;
    hs_assessment_t *assessment;
    hs_facts_t *facts;
} hs_profile_t;

/* Borrows both. With `rivals`, the game's breeds, the facts have the breed's share of each biome's
 * horses; with NULL, only which biomes those are. */
hs_profile_t *hs_profile_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                             const GPtrArray *rivals);
void hs_profile_free(hs_profile_t *self);

/* Such as plain bay. It has no fact, as it mostly repeats the colour. */
bool hs_is_middle_shade(const hs_catalogue_t *catalogue, const hs_feature_shares_t *look);

/* The parts of it. */

/* spawning.c: where and how often it spawns, and its file's other labels. `world` is NULL or
 * hs_world_with_breed's. */
void hs_add_spawning_facts(hs_facts_t *facts, const hs_pool_t *breed, hs_world_t *world);
/* The game's `breeds`, and first this one, in the place of any of its id. Borrows them all. */
hs_world_t *hs_world_with_breed(const hs_catalogue_t *catalogue, const GPtrArray *breeds,
                                const hs_pool_t *breed);
/* "snowy taiga". Free with g_free. */
char *hs_biome_words(const char *id);
/* The breed's share of the horses of the biome with those words, or NULL if that is not known. */
const hs_fact_t *hs_biome_share_fact(const hs_facts_t *facts, const char *words);
/* A field of its file in words, whatever the order of a list; or NULL. Free with g_free. */
char *hs_breed_label(const hs_pool_t *breed, const char *key);

/* stats.c: the founders' average, as a multiple of a plain horse's; for pull the number itself. */
double hs_founders_average(const hs_catalogue_t *catalogue, const hs_pool_t *pool, hs_stat_t stat);
/* What they are drawn from, on the scale of a breed file; not given if a pool names the gene. */
hs_range_t hs_founders_scores(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                              hs_stat_t stat);
void hs_add_stat_facts(hs_facts_t *facts, const hs_catalogue_t *catalogue, const hs_pool_t *pool);

/* genes.c: all that founders are drawn from, so that no edit goes unnoticed. */
void hs_add_gene_facts(hs_facts_t *facts, const hs_catalogue_t *catalogue, const hs_pool_t *pool);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_profile_t, hs_profile_free)
