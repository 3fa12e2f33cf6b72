/* A table as spreadsheets save it. */
#pragma once

#include "core/error.h"

typedef struct {
    int line;
    char **cells; /* trimmed; NULL-ended */
    size_t num_cells;
} hs_csv_row_t;

/* Is given each row, which lasts until it returns. False stops the reading, with or without an
 * error. */
typedef bool (*hs_csv_visit_t)(const hs_csv_row_t *row, void *data, GError **error);

/* Visits the rows of hs_csv_parse one at a time. A visitor's error gets "path:line: " before it. */
bool hs_csv_each(const char *text, const char *path, hs_csv_visit_t visit, void *data,
                 GError **error);

/* The first `max_rows` rows of hs_csv_parse. */
GPtrArray *hs_csv_head(const char *text, const char *path, size_t max_rows, GError **error);

/* The rows that are not empty, as hs_csv_row_t, split on commas, semicolons or tabs. `path` is only
 * for messages. */
GPtrArray *hs_csv_parse(const char *text, const char *path, GError **error);
