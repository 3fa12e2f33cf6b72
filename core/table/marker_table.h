/* A Genepop or GenAlEx file as a table of horses, with each horse still on its own line. */
#pragma once

#include "core/table/table.h"

/* If the table's text is such a file, gives it `markers` and their text in its place, and adds the
 * file's own loci to the catalogue. Free `*markers`, which is otherwise NULL, after the table's
 * last use. */
bool hs_marker_table_open(hs_horse_table_t *table, hs_catalogue_t *catalogue,
                          hs_marker_table_t **markers, GError **error);
void hs_marker_table_free(hs_marker_table_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_marker_table_t, hs_marker_table_free)
