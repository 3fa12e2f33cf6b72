/* Founders that come in packs (sim/scenario/packs.h).
 *
 * Each segment of each replicate meets its own sequence of packs. A try at a stallion's place is
 * the next stallion in it, and one at a mare's the next mare. There are never more tries than open
 * places, so the herd gets just the first horses of each sex that fit the catch. */
#pragma once

#include "sim/breed/scratch.h"

void hs_start_catching(const hs_batch_t *batch, hs_worker_t *worker, uint32_t segment);
/* Gives each try its pack and strain, and its sex if that is left to chance. */
void hs_meet_horses(const hs_batch_t *batch, hs_worker_t *worker);
/* Gives the drawn founders their magical herds' pairs. */
void hs_add_pack_magic(const hs_batch_t *batch, hs_tile_t *tile);
/* Adds up what the new herd caught. */
void hs_sum_caught(const hs_batch_t *batch, hs_caught_sum_t *sum);
