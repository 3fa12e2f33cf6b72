#include "core/table/table.h"

#include "core/table/cells.h"

enum { SAMPLED_CELLS = 20 };

void
hs_layout_clear(hs_table_layout_t *self)
{
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->columns, g_array_unref);
    g_free(self->where);
}

static void
clear_column(gpointer column)
{
    g_free(((hs_table_column_t *) column)->heading);
}

GArray *
hs_columns_new(void)
{
    return hs_owning_array(hs_table_column_t, clear_column);
}

size_t
hs_header_score(const GArray *columns)
{
    size_t genes = 0;
    size_t known = 0;
    size_t filled = 0;
    HS_FOR_EACH (const hs_table_column_t, column, columns) {
        if (column->heading[0] != '\0') {
            genes += column->role == HS_COLUMN_GENE || column->role == HS_COLUMN_CODES ||
                     column->role == HS_COLUMN_LOOK;
            known += column->role != HS_COLUMN_OTHER && column->role != HS_COLUMN_GROUP;
            filled++;
        }
    }
    return genes == 0 ? 0 : 2 * known + (filled > 1);
}

hs_table_column_t *
hs_column_with(const GArray *columns, hs_column_role_t role)
{
    for (size_t i = 0; i < columns->len; i++) {
        if (hs_column_at(columns, i)->role == role) {
            return hs_column_at(columns, i);
        }
    }
    return NULL;
}

hs_table_column_t *
hs_grouping_column(const GArray *columns)
{
    HS_FOR_EACH (hs_table_column_t, column, columns) {
        if (column->groups) {
            return column;
        }
    }
    return NULL;
}

char *
hs_column_label(const hs_table_column_t *self)
{
    return *self->heading != '\0' ? g_strdup(self->heading)
                                  : g_strdup_printf("%zu", self->place + 1);
}

GPtrArray *
hs_column_cells(const hs_table_layout_t *layout, const hs_table_column_t *column, bool sample)
{
    GPtrArray *cells = g_ptr_array_new();
    for (size_t i = layout->header + 1; i < layout->rows->len; i++) {
        const char *cell = hs_csv_cell(layout->rows->pdata[i], column->place);
        if (!hs_cell_is_unread(cell) && !g_str_equal(cell, column->heading)) {
            g_ptr_array_add(cells, (char *) cell);
        }
    }
    int kept = 0;
    for (size_t i = 0; i < cells->len; i += sample ? 1 + cells->len / SAMPLED_CELLS : 1) {
        cells->pdata[kept++] = cells->pdata[i];
    }
    g_ptr_array_set_size(cells, kept);
    return cells;
}

bool
hs_column_numbers_rows(const hs_table_layout_t *layout, const hs_table_column_t *column)
{
    g_autoptr(GPtrArray) cells = hs_column_cells(layout, column, false);
    uint64_t first = cells->len > 0 ? g_ascii_strtoull(cells->pdata[0], NULL, 10) : 0;
    for (size_t i = 1; i < cells->len; i++) {
        if (g_ascii_strtoull(cells->pdata[i], NULL, 10) != first + i) {
            return false;
        }
    }
    return first <= 1 && cells->len > 1;
}

bool
hs_layout_names_horses(const hs_table_layout_t *self)
{
    HS_FOR_EACH (const hs_table_column_t, column, self->columns) {
        bool names = column->role == HS_COLUMN_NAME || column->role == HS_COLUMN_ID;
        g_autoptr(GPtrArray) cells = names ? hs_column_cells(self, column, false) : NULL;
        if (names && cells->len > 0) {
            return true;
        }
    }
    return false;
}

char **
hs_ignored_columns(const GArray *columns, bool names_too)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    bool by_test = hs_column_with(columns, HS_COLUMN_TEST) != NULL;
    HS_FOR_EACH (const hs_table_column_t, column, columns) {
        bool names = column->role == HS_COLUMN_BREED ||
                     column->role >= (by_test ? HS_COLUMN_ANCESTOR : HS_COLUMN_NAME);
        bool unused = column->role < HS_COLUMN_GENE || column->role == HS_COLUMN_GROUP;
        if (column->heading[0] != '\0' && !column->groups && (unused || (names_too && names))) {
            g_strv_builder_add(builder, column->heading);
        }
    }
    return g_strv_builder_end(builder);
}
