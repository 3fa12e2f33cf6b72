/* Finds a horse table's header, and what each of its columns holds. */
#pragma once

#include "core/table/table.h"

/* `self` has only its table set. Clear it either way. */
bool hs_layout_read(hs_table_layout_t *self, GError **error);
