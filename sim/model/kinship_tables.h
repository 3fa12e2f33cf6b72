/* Where a replicate keeps the kinships of each studbook's horses, and what they are at first.
 *
 * A table holds distances: one less the kinship, which is the chance that a copy drawn from each
 * horse is not from the same founder's copy. Those keep their precision however inbred a herd gets.
 * Its rows and columns are the places of the studbook's herds, at their sizes in that generation.
 */
#pragma once

#include "sim/scenario/studbooks.h"

/* Rows and columns come in blocks of this many. */
enum { HS_KINSHIP_BLOCK = 8 };

typedef struct {
    const hs_studbook_t *book;
    size_t offset;   /* among a replicate's floats */
    float *founders; /* the table of generation 0; NULL if no founder has a known parent */
} hs_kinship_table_t;

typedef struct hs_kinship_tables {
    GArray *books;
    GArray *tables; /* hs_kinship_table_t, one for each */
    size_t floats;  /* of all tables of a replicate */
    uint32_t widest;
} hs_kinship_tables_t;

/* `listed[herd]` has its founders by place, or is NULL. Returns NULL if there is no studbook. */
hs_kinship_tables_t *hs_kinship_tables_new(const hs_scenario_t *scenario,
                                           const hs_listed_horse_t **const *listed);
void hs_kinship_tables_free(hs_kinship_tables_t *self);

/* The table's side in that generation. */
uint32_t hs_kinship_width(const hs_scenario_t *scenario, const hs_studbook_t *book,
                          uint32_t generation);
/* Makes `count` horses from `first` on kin to no other, and not inbred. */
void hs_set_unrelated(float *table, uint32_t width, uint32_t first, uint32_t count);
