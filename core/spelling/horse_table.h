/* A CSV file of horses, read a row at a time: a column for each gene or one of codes, and perhaps a
 * sex, a name and a count. */
#pragma once

#include "core/spelling/horse_columns.h"
#include "core/spelling/spelling.h"

typedef struct {
    int line;
    const char *name; /* "" if it has none */
    uint64_t count;
    bool has_code; /* its cell of codes is filled, so a gene that it leaves out is plain */
    hs_reading_t reading;
} hs_horse_row_t;

/* Is given each row, which lasts until it returns. The reader puts the place before its error. */
typedef bool (*hs_horse_visit_t)(const hs_horse_row_t *row, void *data, GError **error);

/* Returns the table's columns, as hs_column_t. A table without horses is an error. */
GArray *hs_horse_table_read(const hs_catalogue_t *catalogue, const char *text, const char *path,
                            hs_horse_visit_t visit, void *data, GPtrArray *findings,
                            GError **error);
