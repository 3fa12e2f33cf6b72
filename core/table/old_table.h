/* A founders table as 0.1.0 read it, for the results files that it wrote. */
#pragma once

#include "core/table/table.h"

/* As hs_horse_table_read. It checks little, since 0.1.0 has already bred from the table. */
GArray *hs_old_table_read(const hs_horse_table_t *table, hs_horse_visit_t visit, void *data,
                          GError **error);
