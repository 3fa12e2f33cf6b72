/* A table as spreadsheets save it. */
#pragma once

#include "core/error.h"

typedef struct {
    int line;
    char **cells; /* trimmed; NULL-ended */
    size_t num_cells;
    size_t offset; /* bytes of the text before its last line */
    bool quoted;   /* it has a quotation mark, so a cell may hold a line break or the separator */
    char separator;
} hs_csv_row_t;

static inline const char *
hs_csv_cell(const hs_csv_row_t *row, size_t place)
{
    return place < row->num_cells ? row->cells[place] : "";
}

/* Is given each row, which lasts until it returns. False stops the reading, with or without an
 * error. */
typedef bool (*hs_csv_visit_t)(const hs_csv_row_t *row, void *data, GError **error);

/* Visits the rows that are not empty, split on commas, semicolons or tabs. A ditto mark stands for
 * the cell above it. `path` is only for messages: a visitor's error gets "path:line: " before it.
 */
bool hs_csv_each(const char *text, const char *path, hs_csv_visit_t visit, void *data,
                 GError **error);

/* The first of those rows, as hs_csv_row_t. Without `dittos`, a ditto mark is text like any other.
 */
GPtrArray *hs_csv_head(const char *text, const char *path, size_t max_rows, bool dittos,
                       GError **error);
