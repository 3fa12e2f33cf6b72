/* Where the lines are in a tile's columns. */
#pragma once

#include "sim/kernel/squares.h"

/* The column of the field's word from the sire. The dam's follows it. */
static inline const hs_word_t *
columns_of(const hs_tile_t *tile, hs_field_t field)
{
    return tile->words[2 * field.word];
}

/* A locus without a line gets one of no bits. */
static inline hs_line_t
line_of(const hs_tile_t *tile, const hs_locus_t *locus)
{
    return locus->line >= 0 ? tile->model->genome.lines[locus->line] : (hs_line_t){ .steps = 1 };
}

static inline hs_field_t
marker_id(const hs_tile_t *tile, size_t marker)
{
    const hs_genome_t *genome = &tile->model->genome;
    return genome->lines[genome->num_lines - HS_NUM_MARKERS + marker].id;
}
