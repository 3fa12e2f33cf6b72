/* `mating: least-kinship`: a couple is planned for each open place. */
#pragma once

#include "sim/breed/scratch.h"

/* From the replicate's breeders, of whom there must be one of each sex. Shuffles them. */
void hs_plan_couples(const hs_batch_t *batch, uint32_t rep, hs_bulk_random_t *random);
/* Moves the breeders that are to have a foal to the front of their list, and returns how many. */
uint32_t hs_put_planned_first(const hs_batch_t *batch, uint32_t rep, int side);

/* Whether the tile's attempt has both parents from the plan, so that none need be drawn. */
bool hs_plan_is_whole(const hs_tile_t *tile);
/* Gives the tries their planned parents. At a place that has failed often, one parent and later
 * both are left as they were drawn, since some couples can never fill it. */
void hs_follow_plan(const hs_batch_t *batch, hs_tile_t *tile);
