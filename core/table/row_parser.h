/* Reads the cells of a table's row into a horse, and caches what each text meant. */
#pragma once

#include "core/table/table.h"

typedef struct hs_row_parser hs_row_parser_t;

/* Borrows the layout. */
hs_row_parser_t *hs_row_parser_new(const hs_table_layout_t *layout);
void hs_row_parser_free(hs_row_parser_t *self);

/* Adds the row's pairs, sex and count to the horse. Its error names the column. */
bool hs_row_parser_read(hs_row_parser_t *self, const hs_csv_row_t *row, hs_horse_row_t *horse,
                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_row_parser_t, hs_row_parser_free)
