#include "sim/breed/studbook.h"

static float *
table_of(const hs_batch_t *batch, const hs_kinship_table_t *table, uint32_t rep)
{
    return batch->kinships + rep * batch->model->kinship->floats + table->offset;
}

static uint32_t
size_in(const hs_batch_t *batch, uint32_t herd, uint32_t generation)
{
    return hs_herd_regime(hs_scenario_herd(batch->model->scenario, herd), generation)->size;
}

void
hs_open_studbooks(hs_batch_t *batch)
{
    const hs_model_t *model = batch->model;
    const hs_kinship_scratch_t *scratch = &batch->new_herd->kinship;
    uint32_t last = batch->next_generation - (batch->next_generation > 0);
    HS_FOR_EACH (const hs_kinship_table_t, table, model->kinship->tables) {
        uint32_t width = hs_kinship_width(model->scenario, table->book, last);
        uint32_t next = 0;
        HS_FOR_EACH (const uint32_t, herd, table->book->herds) {
            scratch->books[*herd] = (hs_open_book_t){ table->offset, width };
            for (uint32_t place = 0, size = size_in(batch, *herd, last); place < size; place++) {
                scratch->index[model->herds[*herd].first_place + place] = next++;
            }
        }
    }
}

static hs_parents_table_t
parents_table(const hs_batch_t *batch, uint32_t herd, uint32_t rep)
{
    const hs_model_t *model = batch->model;
    const hs_kinship_scratch_t *scratch = &batch->new_herd->kinship;
    hs_open_book_t book = scratch->books[herd];
    return (hs_parents_table_t){ batch->kinships + rep * model->kinship->floats + book.offset,
                                 book.width, scratch->index,
                                 hs_row_of(rep, 0, model->capacity, model->lane_shift),
                                 model->lane_shift };
}

hs_parents_table_t
hs_parents_table(const hs_batch_t *batch, uint32_t rep)
{
    return parents_table(batch, batch->new_herd->herd, rep);
}

void
hs_note_parents(const hs_batch_t *batch, const hs_tile_t *tile)
{
    const hs_model_t *model = batch->model;
    const uint32_t first = model->herds[tile->herd].first_place, capacity = model->capacity;
    const unsigned shift = model->lane_shift;
    hs_couple_t *restrict born_to = batch->new_herd->kinship.born_to;
    for (size_t i = 0; i < tile->count; i++) {
        born_to[hs_row_of(tile->rep[i], first + tile->place[i], capacity, shift)] =
            (hs_couple_t){ { tile->parent[HS_FROM_SIRE][i], tile->parent[HS_FROM_DAM][i] } };
    }
}

static void
start_table(const hs_batch_t *batch, const hs_kinship_table_t *table, uint32_t rep, uint32_t width)
{
    if (table->founders != NULL) {
        memcpy(table_of(batch, table, rep), table->founders, sizeof(float) * width * width);
    } else {
        hs_set_unrelated(table_of(batch, table, rep), width, 0, width);
    }
}

/* Fresh stock is founded anew whenever it is needed, so its places are always kin to nobody. */
static void
update_table(const hs_batch_t *batch, const hs_kinship_table_t *table, uint32_t rep, uint32_t width)
{
    const hs_model_t *model = batch->model;
    const hs_kinship_scratch_t *scratch = &batch->new_herd->kinship;
    const hs_parents_table_t old =
        parents_table(batch, g_array_index(table->book->herds, uint32_t, 0), rep);
    hs_couple_t *parents = scratch->couples;
    memset(parents, 0, width * sizeof *parents);
    uint32_t bred = 0, stock = 0;
    HS_FOR_EACH (const uint32_t, herd, table->book->herds) {
        uint32_t size = size_in(batch, *herd, batch->next_generation);
        if (*herd >= model->scenario->num_herds) {
            stock += size;
            continue;
        }
        const hs_couple_t *born_to = scratch->born_to + hs_batch_row_number(batch, *herd, rep, 0);
        uint32_t living = batch->foal_heads[*herd * model->batch_size + rep].size;
        for (uint32_t place = 0; place < living; place++) {
            const uint32_t *rows = born_to[place << old.lane_shift].parent;
            parents[bred + place] =
                (hs_couple_t){ { hs_table_index(&old, rows[0]), hs_table_index(&old, rows[1]) } };
        }
        bred += size;
    }
    batch->kernel->descend(table_of(batch, table, rep), old.width, parents, width, scratch->floats);
    hs_set_unrelated(table_of(batch, table, rep), width, bred, stock);
}

void
hs_update_studbooks(hs_batch_t *batch)
{
    const hs_scenario_t *scenario = batch->model->scenario;
    uint32_t generation = batch->next_generation;
    HS_FOR_EACH (const hs_kinship_table_t, table, batch->model->kinship->tables) {
        uint32_t width = hs_kinship_width(scenario, table->book, generation);
        for (uint32_t rep = 0; generation < scenario->generations && rep < batch->num_reps; rep++) {
            (generation == 0 ? start_table : update_table)(batch, table, rep, width);
        }
    }
}
