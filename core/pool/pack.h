/* One kind of wild spawn, and the make-up of its packs. */
#pragma once

#include "core/pool/pool.h"

enum { HS_SMALLEST_PACK = 3, HS_LARGEST_PACK = 6 };

/* A pack of a breed or of Feral Mixed, or a loner, which counts as a pack of one. Members are
 * unrelated founders of the pool, each of which draws its own strain. */
typedef struct {
    const hs_pool_t *pool; /* `wild` for Feral Mixed; its `herd` has the band rules */
    double chance;         /* that a pack is of this kind; may be 0 */
    unsigned fewest, most; /* horses, uniformly */
    /* NULL without magical herds. With the chance counts[1], one locus draws a pair, which the
     * whole pack gets. */
    hs_count_group_t *magic;
} hs_spawn_t;

typedef struct {
    const hs_spawn_t *spawn;
    unsigned size;
    /* The adults come first, with their stallions first, and then the foals. */
    unsigned adults;
    bool stallion[HS_LARGEST_PACK];
    const hs_gene_t *magic_gene; /* NULL unless the herd is magical */
    hs_pair_t magic_pair;        /* replaces each member's pair */
} hs_pack_t;

/* of[mares][stallions], foals included. */
typedef struct {
    double of[HS_LARGEST_PACK + 1][HS_LARGEST_PACK + 1];
} hs_pack_sexes_t;

static inline double
hs_spawn_mean_size(const hs_spawn_t *self)
{
    return (self->fewest + self->most) / 2.0;
}

/* The exact chance of each make-up. */
hs_pack_sexes_t hs_spawn_sexes(const hs_spawn_t *self);
hs_pack_t hs_spawn_draw(const hs_spawn_t *self, hs_random_t *random);
