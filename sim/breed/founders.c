#include "sim/breed/founders.h"

#include "sim/breed/catching.h"
#include "sim/breed/streams.h"

/* Adds the loci that a founder's count groups choose to the tile's lists, from `next` on. */
static hs_chosen_t *
choose_group_loci(hs_tile_t *tile, const hs_founder_sampler_t *sampler, size_t i, hs_chosen_t *next)
{
    const hs_strain_t *strain = hs_pool_strain(sampler->pool, tile->strain[i]);
    hs_random_t random = hs_try_random(tile, i, HS_FOR_GROUPS);
    for (size_t g = 0; g < strain->count_groups->len; g++) {
        const hs_count_group_t *group = strain->count_groups->pdata[g];
        size_t wanted = 0;
        for (double left = hs_random_uniform(&random);
             wanted < group->num_loci && (left -= group->counts[wanted]) >= 0;) {
            wanted++;
        }
        /* The shares may add up to a hair under 1. */
        wanted = group->counts[wanted] > 0 ? wanted : hs_count_group_most(group);
        for (size_t k = 0; wanted > 0; k++) {
            if (hs_random_below(&random, group->num_loci - k) >= wanted) {
                continue;
            }
            wanted--;
            const hs_locus_sampler_t *locus = sampler->of_gene[group->genes[k]->index];
            if (locus != NULL && strain->tables[group->genes[k]->index] == NULL) {
                const hs_chosen_t **list = &tile->chosen[locus - sampler->loci];
                *next = (hs_chosen_t){ *list,
                                       g_hash_table_lookup(locus->by_table, group->tables[k]), i };
                *list = next++;
            }
        }
    }
    return next;
}

/* A fully known founder takes the first, and is then written over. */
static void
pick_listed_strains(hs_tile_t *tile, const hs_listed_horse_t *const *listed)
{
    memset(tile->strain, 0, sizeof tile->strain);
    for (size_t i = 0; i < tile->count; i++) {
        const hs_partly_known_t *known = listed[tile->place[i]]->partly_known;
        if (known != NULL) {
            hs_random_t random = hs_try_random(tile, i, HS_FOR_STRAINS);
            tile->strain[i] = known->first_strain + hs_pool_draw_strain(known->pool, &random);
        }
    }
}

void
hs_draw_founders(const hs_batch_t *batch, hs_worker_t *worker)
{
    hs_tile_t *tile = &worker->tile;
    const hs_founder_sampler_t *sampler = batch->model->herds[tile->herd].sampler;
    const bool in_packs = batch->new_herd->spec->packs != NULL;
    if (in_packs) {
        hs_meet_horses(batch, worker);
    } else if (batch->new_herd->spec->listed != NULL) {
        pick_listed_strains(tile, batch->model->herds[tile->herd].listed);
    } else {
        batch->kernel->pick_strains(tile, sampler);
    }
    hs_chosen_t *next = worker->chosen;
    for (size_t i = 0; sampler->num_group_loci > 0 && i < tile->count; i++) {
        next = choose_group_loci(tile, sampler, i, next);
    }
    batch->kernel->found(tile, sampler);
    if (in_packs) {
        hs_add_pack_magic(batch, tile);
    }
}

const hs_strain_t *
hs_founder_strain(const hs_tile_t *tile, size_t i)
{
    const hs_herd_model_t *herd = &tile->model->herds[tile->herd];
    return herd->listed == NULL || herd->listed[tile->place[i]]->partly_known != NULL
               ? hs_pool_strain(herd->sampler->pool, tile->strain[i])
               : NULL;
}
