#include "sim/scenario/packs.h"

static gboolean
same_id(const void *a, const void *b)
{
    return g_str_equal(((const hs_pool_t *) a)->id, ((const hs_pool_t *) b)->id);
}

hs_packs_t *
hs_packs_new(hs_world_t *world, GPtrArray *breeds)
{
    hs_packs_t *self = g_malloc0(sizeof *self + world->num_spawns * sizeof *self->kinds);
    self->world = world;
    g_autofree hs_pool_t **pools = g_new(hs_pool_t *, world->num_spawns);
    g_autofree double *weights = g_new(double, world->num_spawns);
    uint32_t strains = 0;
    for (size_t i = 0; i < world->num_spawns; i++) {
        hs_pool_t *pool = (hs_pool_t *) world->spawns[i].pool;
        guint breed = breeds->len;
        if (hs_world_horse_share(world, i) == 0) {
            continue;
        }
        if (!g_ptr_array_find_with_equal_func(breeds, pool, same_id, &breed)) {
            g_ptr_array_add(breeds, pool);
        }
        self->kinds[i] = (hs_pack_kind_t){ (uint32_t) self->num_kinds, strains,
                                           strains + pool->strains->len, breed };
        strains += pool->strains->len;
        weights[self->num_kinds] = 1;
        pools[self->num_kinds++] = pool;
    }
    self->members = hs_pool_mix(pools, weights, self->num_kinds);
    return self;
}

void
hs_packs_free(hs_packs_t *self)
{
    hs_pool_free(self->members);
    hs_world_free(self->world);
    g_free(self);
}
