/* Reads the cells of a table's row into a horse, and remembers what each text meant. */
#pragma once

#include "core/spelling/horse_table.h"

typedef struct hs_cells hs_cells_t;

/* Borrows both. */
hs_cells_t *hs_cells_new(const hs_horse_table_t *table, const hs_layout_t *layout);
void hs_cells_free(hs_cells_t *self);

/* Adds the row's pairs, sex and count to the horse. Its error names the column. */
bool hs_cells_read(hs_cells_t *self, const hs_csv_row_t *row, hs_horse_row_t *horse,
                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_cells_t, hs_cells_free)
