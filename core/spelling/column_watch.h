/* Watches a table's unread columns to its end, since their first cells may not show what they hold.
 */
#pragma once

#include "core/spelling/horse_columns.h"

typedef struct hs_watch hs_watch_t;

/* Borrows the layout. */
hs_watch_t *hs_watch_new(const hs_layout_t *layout);
void hs_watch_free(hs_watch_t *self);

void hs_watch_row(hs_watch_t *self, const hs_csv_row_t *row);
/* After the last row: fails if one of those columns could change the answer. */
bool hs_watch_judge(const hs_watch_t *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_watch_t, hs_watch_free)
