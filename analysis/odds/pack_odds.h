/* The exact odds of meeting a horse in the wild. A pack shares its breed and its magic and has a
 * band's sexes; given those, its horses are independent. */
#pragma once

#include "analysis/odds/associations.h"
#include "core/pool/world.h"

typedef struct {
    double horse;    /* the share of horses that match */
    double ordinary; /* the part of that share that is outside magical herds */
    double pack;     /* the share of packs with at least one */
} hs_sighting_t;

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_world_t *world;
    hs_association_t *associations;
    hs_pack_sexes_t *sexes; /* by spawn */
    hs_sighting_t *of;      /* by spawn, for the latest rule */
} hs_pack_odds_t;

/* Borrows both. The world may change its place meanwhile. */
hs_pack_odds_t *hs_pack_odds_new(const hs_catalogue_t *catalogue, const hs_world_t *world);
void hs_pack_odds_free(hs_pack_odds_t *self);

/* Works the rule out for the spawns of the world's place, or for all that `any_place` could have.
 * False if it ties too many genes together. */
bool hs_pack_odds_ask(hs_pack_odds_t *self, const hs_rule_t *rule, bool any_place);

/* These are for the latest rule, at the world's present place. */

hs_sighting_t hs_pack_odds_total(const hs_pack_odds_t *self);
/* The breed, as in hs_world_breed_share, that has the most matches outside magical herds; NULL if
 * magical herds have more. */
const hs_pool_t *hs_pack_odds_source(const hs_pack_odds_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_pack_odds_t, hs_pack_odds_free)
