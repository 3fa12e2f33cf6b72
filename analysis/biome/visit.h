/* What a player meets in one biome: breeds, colours and rare finds. */
#pragma once

#include "analysis/biome/biome.h"
#include "core/catalogue/facet.h"

enum { HS_MOST_FINDS = 6 }; /* in the text, unless all are asked for */

/* A colour or a marking that can be met. */
typedef struct {
    const hs_feature_t *feature;
    hs_sighting_t sighting;
    const hs_pool_t *source; /* as hs_pack_odds_source */
    double rank;
} hs_sight_t;

typedef struct {
    GArray *colours; /* hs_sight_t, the commonest first */
    GArray *finds;   /* the rare markings, the most special to the biome first */
} hs_visit_t;

void hs_visit_clear(hs_visit_t *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_visit_t, hs_visit_clear)

/* The answer has a lead, and then a heading for each of the breeds, the colours and the finds.
 * Where no horse spawns, it has the lead alone. */
hs_visit_t hs_describe_visit(const hs_biome_question_t *self);
/* The answer for a biome that is not mapped. */
void hs_describe_unmapped(const hs_biome_question_t *self);
