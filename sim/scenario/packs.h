/* Founders that are caught in the real wild. The player meets one pack after another, and takes
 * each horse that fits the catch while the herd has a place for its sex. */
#pragma once

#include "core/pool/world.h"

/* One of the world's spawns that can be met. */
typedef struct {
    uint32_t number;                   /* among those */
    uint32_t first_strain, end_strain; /* of `members`, and of the herd's pool */
    uint32_t breed;                    /* among the scenario's `wild_breeds` */
} hs_pack_kind_t;

typedef struct {
    hs_world_t *world;
    /* The strains of hs_world_pool without their magic, which a pack draws once for all. Each kind
     * has an equal share. */
    hs_pool_t *members;
    size_t num_kinds;
    hs_pack_kind_t kinds[]; /* by spawn */
} hs_packs_t;

/* Takes the world, where some horse must spawn. Adds its breeds to the borrowed pools of `breeds`,
 * unless one has the id. */
hs_packs_t *hs_packs_new(hs_world_t *world, GPtrArray *breeds);
void hs_packs_free(hs_packs_t *self);
