#include "tests/support/reference.h"

#include <math.h>

#include "core/text/csv.h"

#define TOLERANCE 1e-9

void
hs_reference_each(const char *table, void (*check)(const hs_reference_t *row))
{
    g_autofree char *path = g_strdup_printf("%s/tests/reference/%s.csv", HS_SOURCE_DIR, table);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(GPtrArray) rows = hs_csv_head(text, path, SIZE_MAX, false, NULL);
    assert_true(rows->len > 1);
    const hs_csv_row_t *header = g_ptr_array_index(rows, 0);
    for (size_t i = 1; i < rows->len; i++) {
        const hs_csv_row_t *row = g_ptr_array_index(rows, i);
        assert_int_equal(row->num_cells, header->num_cells);
        check(&(hs_reference_t){ table, row->line, header->cells, row->cells });
    }
}

const char *
hs_reference_text(const hs_reference_t *row, const char *column)
{
    for (size_t i = 0; row->columns[i] != NULL; i++) {
        if (g_str_equal(row->columns[i], column)) {
            return row->cells[i];
        }
    }
    fail_msg("%s has no column %s", row->table, column);
    return "";
}

double
hs_reference_number(const hs_reference_t *row, const char *column)
{
    return g_ascii_strtod(hs_reference_text(row, column), NULL);
}

uint64_t
hs_reference_count(const hs_reference_t *row, const char *column)
{
    return (uint64_t) hs_reference_number(row, column);
}

size_t
hs_reference_list(const hs_reference_t *row, const char *column, double *values, size_t capacity)
{
    g_auto(GStrv) items = g_strsplit(hs_reference_text(row, column), " ", -1);
    size_t length = g_strv_length(items);
    assert_true(length <= capacity);
    for (size_t i = 0; i < length; i++) {
        values[i] = g_ascii_strtod(items[i], NULL);
    }
    return length;
}

static void
assert_cell(const hs_reference_t *row, const char *column, double actual, double least_gap)
{
    double expected = hs_reference_number(row, column);
    bool same = actual == expected || (isnan(actual) && isnan(expected));
    double allowed = fmax(TOLERANCE * fabs(expected), least_gap);
    if (!same && !(isfinite(expected) && fabs(actual - expected) <= allowed)) {
        fail_msg("%s line %d: %s is %.17g, not %.17g", row->table, row->line, column, actual,
                 expected);
    }
}

void
hs_reference_assert(const hs_reference_t *row, const char *column, double actual)
{
    assert_cell(row, column, actual, 1e-307);
}

void
hs_reference_assert_log(const hs_reference_t *row, const char *column, double log_actual)
{
    g_autofree char *log_column = g_strconcat("log10_", column, NULL);
    hs_reference_assert(row, column, exp(log_actual));
    assert_cell(row, log_column, log_actual / G_LN10, TOLERANCE / G_LN10);
}
