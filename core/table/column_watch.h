/* Watches a table's unread columns to its end, since their first cells may not show what they hold.
 */
#pragma once

#include "core/table/layout.h"

typedef struct hs_column_watch hs_column_watch_t;

/* Borrows the layout. */
hs_column_watch_t *hs_column_watch_new(const hs_table_layout_t *layout);
void hs_column_watch_free(hs_column_watch_t *self);

void hs_column_watch_row(hs_column_watch_t *self, const hs_csv_row_t *row);
/* After the last row: fails if one of those columns could change the answer. */
bool hs_column_watch_finish(const hs_column_watch_t *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_column_watch_t, hs_column_watch_free)
