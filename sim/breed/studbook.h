/* Each replicate's tables of kinship, carried from one generation to the next. They follow the
 * pedigree under every mating system, so that an event can turn to least kinship. */
#pragma once

#include "sim/breed/scratch.h"
#include "sim/model/kinship_tables.h"

/* The kinships among the parents of the herd that is being made, in one replicate. */
typedef struct {
    const float *distances;
    uint32_t width;
    const uint32_t *index; /* by place among all herds */
    uint32_t first_row;    /* of the replicate */
    unsigned lane_shift;
} hs_parents_table_t;

/* Where the horse of that row is in the table. */
static inline uint32_t
hs_table_index(const hs_parents_table_t *self, uint32_t row)
{
    return self->index[(row - self->first_row) >> self->lane_shift];
}

/* Before a generation is made. */
void hs_open_studbooks(hs_batch_t *batch);
hs_parents_table_t hs_parents_table(const hs_batch_t *batch, uint32_t rep);
/* Notes the parents of each try. The last try at a place is the one that stays. */
void hs_note_parents(const hs_batch_t *batch, const hs_tile_t *tile);
/* Once all of the generation's herds are made. */
void hs_update_studbooks(hs_batch_t *batch);
