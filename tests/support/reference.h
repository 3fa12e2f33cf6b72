/* Reads the tables in tests/reference. */
#pragma once

#include "tests/support/support.h"

typedef struct {
    const char *table;
    int line;
    char **columns, **cells;
} hs_reference_t;

/* Calls `check` on each row of a table such as "fisher-2x2". Fails if it has none. */
void hs_reference_each(const char *table, void (*check)(const hs_reference_t *row));

const char *hs_reference_text(const hs_reference_t *row, const char *column);
double hs_reference_number(const hs_reference_t *row, const char *column);
uint64_t hs_reference_count(const hs_reference_t *row, const char *column);
/* Reads a cell's list into `values`, which has room for `capacity`, and returns its length. */
size_t hs_reference_list(const hs_reference_t *row, const char *column, double *values,
                         size_t capacity);

/* Fails unless `actual` is the cell's value to a relative 1e-9. */
void hs_reference_assert(const hs_reference_t *row, const char *column, double actual);
/* The same for a chance given as its natural log, and for the `log10_` column of that name too. */
void hs_reference_assert_log(const hs_reference_t *row, const char *column, double log_actual);
