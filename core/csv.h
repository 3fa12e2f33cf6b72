/* A table as spreadsheets save it. */
#pragma once

#include "core/error.h"

typedef struct {
    int line;
    char **cells; /* trimmed; NULL-ended */
    size_t num_cells;
} hs_csv_row_t;

/* The rows that are not empty, as hs_csv_row_t, split on commas, semicolons or tabs. `path` is only
 * for messages. */
GPtrArray *hs_csv_parse(const char *text, const char *path, GError **error);
