#include "analysis/checks/founder_pool.h"

#include "core/arrays.h"
#include "sim/model/segments.h"

enum { SIZES = HS_LARGEST_PACK + 1 };

/* By the number of horses that a pack offers to the places in question: the chance of such a pack,
 * and the same times the share of those horses that have the sex. */
typedef struct {
    double chance[SIZES], of_sex[SIZES];
} offers_t;

static offers_t
offers_of(const hs_spawn_t *spawn, bool any_sex, bool stallion)
{
    offers_t offers = { 0 };
    hs_pack_sexes_t sexes = spawn->chance > 0 ? hs_spawn_sexes(spawn) : (hs_pack_sexes_t){ 0 };
    for (unsigned mares = 0; mares < SIZES; mares++) {
        for (unsigned stallions = 0; mares + stallions < SIZES; stallions++) {
            unsigned own = stallion ? stallions : mares, all = any_sex ? mares + stallions : own;
            double chance = spawn->chance * sexes.of[mares][stallions];
            offers.chance[all] += chance;
            offers.of_sex[all] += chance * own / MAX(all, 1);
        }
    }
    return offers;
}

/* Sets room[t] to the mean number of packs that are met with at least t places open. This is a
 * renewal process: met[n] counts those met with at most n places taken. */
static void
count_room(const hs_regime_t *founders, bool stallion, const double chances[SIZES],
           double room[SIZES])
{
    g_autofree double *met = g_new0(double, HS_SEGMENT);
    double some = 0;
    for (size_t size = 1; size < SIZES; size++) {
        some += chances[size];
    }
    for (size_t n = 0; n < MIN(founders->size, HS_SEGMENT); n++) {
        met[n] = 1 / some;
        for (size_t size = 1; size < SIZES && size <= n; size++) {
            met[n] += chances[size] / some * met[n - size];
        }
    }
    for (uint32_t number = 0; number < hs_count_segments(founders->size); number++) {
        hs_segment_t segment = hs_segment_at(founders->size, number);
        uint32_t places = segment.end - segment.first;
        uint32_t stallions = hs_segment_overlap(segment, 0, founders->stallions);
        places = founders->random_sex ? places : stallion ? stallions : places - stallions;
        for (size_t t = 1; t < SIZES && t <= places; t++) {
            room[t] += met[places - t];
        }
    }
}

/* Sets each strain's share to its mean number of founders, and returns their sum. */
static double
count_caught(const hs_packs_t *packs, const hs_regime_t *founders, bool stallion, hs_pool_t *pool)
{
    const hs_world_t *world = packs->world;
    g_autofree offers_t *offers = g_new(offers_t, world->num_spawns);
    double chances[SIZES] = { 0 }, room[SIZES] = { 0 }, total = 0;
    for (size_t i = 0; i < world->num_spawns; i++) {
        offers[i] = offers_of(&world->spawns[i], founders->random_sex, stallion);
        for (size_t size = 0; size < SIZES; size++) {
            chances[size] += offers[i].chance[size];
        }
    }
    count_room(founders, stallion, chances, room);
    for (size_t i = 0; i < world->num_spawns; i++) {
        double horses = 0, taken = 0;
        for (size_t size = 1; size < SIZES; size++) {
            taken += room[size];
            horses += offers[i].of_sex[size] * taken;
        }
        const hs_pack_kind_t *kind = &packs->kinds[i];
        for (uint32_t s = kind->first_strain; s < kind->end_strain; s++) {
            hs_pool_strain(pool, s)->share =
                horses * hs_pool_strain(world->spawns[i].pool, s - kind->first_strain)->share;
        }
        total += horses;
    }
    return total;
}

hs_pool_t *
hs_founder_pool(const hs_herd_t *herd, bool stallion, double *count)
{
    const hs_regime_t *founders = hs_herd_regime(herd, 0);
    hs_pool_t *pool = hs_pool_copy(herd->pool);
    double stallions = founders->random_sex ? founders->size / 2.0 : founders->stallions;
    *count = stallion ? stallions : founders->size - stallions;
    if (herd->packs != NULL && *count > 0) {
        *count = count_caught(herd->packs, founders, stallion, pool);
        HS_FOR_EACH_POINTER (hs_strain_t, strain, pool->strains) {
            strain->share /= *count;
        }
    }
    return pool;
}
