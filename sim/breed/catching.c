#include "sim/breed/catching.h"

#include "sim/breed/streams.h"

static hs_caught_t *
caught_at(const hs_batch_t *batch, uint32_t rep, uint32_t place)
{
    return &batch->new_herd->caught[hs_batch_row_number(batch, batch->new_herd->herd, rep, place)];
}

void
hs_start_catching(const hs_batch_t *batch, hs_worker_t *worker, uint32_t segment)
{
    uint64_t when =
        hs_stream_counter(batch->new_herd->generation, batch->new_herd->herd, HS_FOR_PACKS);
    for (size_t i = 0; i < 2 * batch->num_reps; i++) {
        worker->searches[i] =
            (hs_pack_search_t){ hs_random_keyed(batch->model->seed, batch->first_replicate + i / 2,
                                                when, segment),
                                .packs_met = 0 };
    }
}

/* Returns whether it is a stallion. */
static bool
next_horse(hs_pack_search_t *self, const hs_world_t *world)
{
    hs_pack_t *pack = &self->pack;
    if (pack->size == 0) {
        *pack = hs_world_draw_pack(world, &self->random);
        self->packs_met++;
    }
    /* In any order, since the last pack may be caught only in part. */
    bool *chosen = &pack->stallion[hs_random_below(&self->random, pack->size)];
    bool stallion = *chosen;
    *chosen = pack->stallion[--pack->size];
    return stallion;
}

void
hs_meet_horses(const hs_batch_t *batch, hs_worker_t *worker)
{
    hs_tile_t *tile = &worker->tile;
    const hs_packs_t *packs = batch->new_herd->spec->packs;
    const hs_cdf_t *strains = &batch->model->herds[tile->herd].sampler->strains;
    const bool any_sex = batch->new_herd->regime->random_sex;
    memset(tile->strain, 0, sizeof tile->strain);
    for (size_t i = 0; i < tile->count; i++) {
        hs_pack_search_t *search =
            &worker->searches[2 * tile->rep[i] + (tile->colt[i] && !any_sex)];
        bool stallion = next_horse(search, packs->world);
        while (!any_sex && stallion != tile->colt[i]) {
            stallion = next_horse(search, packs->world);
        }
        tile->colt[i] = stallion;
        const hs_pack_kind_t *kind = &packs->kinds[search->pack.spawn - packs->world->spawns];
        uint64_t within = (uint32_t) tile->random[HS_RANDOM_PARENTS][i];
        uint32_t strain = hs_cdf_value(
            strains, (uint32_t) (((uint64_t) kind->number << 32 | within) / packs->num_kinds));
        tile->strain[i] = CLAMP(strain, kind->first_strain, kind->end_strain - 1);
        /* A scenario's own table for the gene comes first. */
        const hs_gene_t *magic = search->pack.magic_gene;
        if (magic != NULL &&
            hs_pool_strain(packs->members, tile->strain[i])->tables[magic->index] != NULL) {
            magic = NULL;
        }
        *caught_at(batch, tile->rep[i], tile->place[i]) =
            (hs_caught_t){ search->packs_met, magic, kind->breed, search->pack.magic_pair };
    }
}

void
hs_add_pack_magic(const hs_batch_t *batch, hs_tile_t *tile)
{
    for (size_t i = 0; i < tile->count; i++) {
        const hs_caught_t *horse = caught_at(batch, tile->rep[i], tile->place[i]);
        for (int side = 0; horse->magic_gene != NULL && side < 2; side++) {
            const hs_locus_t *locus = &batch->model->genome.loci[horse->magic_gene->index];
            hs_word_t *word = &tile->words[2 * locus->word + side][i];
            *word = hs_locus_with(locus, *word, hs_pair_allele(horse->magic_pair, side));
        }
    }
}

void
hs_sum_caught(const hs_batch_t *batch, hs_caught_sum_t *sum)
{
    size_t num_breeds = batch->model->scenario->wild_breeds->len;
    g_autofree uint32_t *last_in = g_new0(uint32_t, num_breeds);
    g_autofree uint64_t *so_far = g_new0(uint64_t, num_breeds);
    for (uint32_t rep = 0; rep < batch->num_reps; rep++) {
        uint32_t size = batch->new_herd->heads[rep].size, breeds = 0;
        bool magical = false;
        uint64_t packs = 0;
        for (uint32_t number = 0; number < hs_count_segments(size); number++) {
            hs_segment_t segment = hs_segment_at(size, number);
            uint64_t packs_met = 0;
            for (uint32_t place = segment.first; place < segment.end; place++) {
                const hs_caught_t *horse = caught_at(batch, rep, place);
                packs_met = MAX(packs_met, horse->pack);
                magical |= horse->magic_gene != NULL;
                bool is_first = last_in[horse->breed] != rep + 1;
                breeds += is_first;
                last_in[horse->breed] = rep + 1;
                sum->horses[horse->breed]++;
                /* The square of a count is the sum of so many odd numbers. */
                so_far[horse->breed] = is_first ? 1 : so_far[horse->breed] + 1;
                sum->horses[num_breeds + horse->breed] += 2 * so_far[horse->breed] - 1;
            }
            packs += packs_met;
        }
        sum->packs += packs;
        sum->squared_packs += packs * packs;
        sum->squared_breeds += (uint64_t) breeds * breeds;
        sum->breeds += breeds;
        sum->one_breed += breeds == 1;
        sum->magical += magical;
    }
}
