#include "core/table/layout.h"

#include "core/table/cells.h"
#include "core/table/column_roles.h"
#include "core/table/headings.h"
#include "core/table/unread_columns.h"

enum { HEAD_ROWS = 200, MAX_TITLE_ROWS = 50, MAX_TITLE_CELLS = 2000, SURE_HEADER = 4 };

static void
find_role(const hs_horse_table_t *table, hs_table_column_t *column)
{
    const char *meaning = hs_option_column_meaning(&table->options, column->heading, column->place);
    const GArray *fixed = table->markers != NULL ? table->markers->columns : NULL;
    const hs_table_column_t *known =
        fixed != NULL && column->place < fixed->len ? hs_column_at(fixed, column->place) : NULL;
    if (known != NULL && (meaning == NULL || known->role < HS_COLUMN_GROUP)) {
        column->role = known->role;
        column->genes = known->genes;
        column->stated = known->role == HS_COLUMN_GENE;
        return;
    }
    hs_read_heading(table->catalogue, meaning != NULL ? meaning : column->heading, column);
    column->stated = meaning != NULL;
    column->tentative &= !column->stated;
    /* There a row is one horse. */
    if (fixed != NULL && column->role == HS_COLUMN_COUNT) {
        column->role = HS_COLUMN_IGNORED;
    }
}

static GArray *
read_header(const hs_horse_table_t *table, const hs_csv_row_t *row)
{
    const hs_table_options_t *options = &table->options;
    GArray *columns = hs_columns_new();
    for (size_t i = 0; i < row->num_cells; i++) {
        hs_table_column_t column = { i, g_strdup(row->cells[i]), .role = HS_COLUMN_IGNORED };
        if (!hs_option_ignores_column(options, column.heading, i)) {
            find_role(table, &column);
        }
        g_array_append_val(columns, column);
    }
    /* A column that is said to be the count, say, takes that role from any other. */
    HS_FOR_EACH (const hs_table_column_t, stated, columns) {
        for (size_t j = 0; stated->stated && stated->role > HS_COLUMN_GENE && j < columns->len;
             j++) {
            hs_table_column_t *other = hs_column_at(columns, j);
            other->role =
                other->role == stated->role && !other->stated ? HS_COLUMN_IGNORED : other->role;
        }
    }
    return columns;
}

/* Two tests of one gene, such as cream and pearl, may each have a column. */
static bool
clash(const hs_table_column_t *a, const hs_table_column_t *b)
{
    if (a->role != b->role || a->role < HS_COLUMN_GENE || a->role == HS_COLUMN_GROUP ||
        a->role == HS_COLUMN_NAME || a->role == HS_COLUMN_ID) {
        return false;
    }
    const hs_named_gene_t *first = a->genes.of, *second = b->genes.of;
    return a->role != HS_COLUMN_GENE ||
           (a->genes.count + b->genes.count == 2 && first->gene == second->gene &&
            hs_alleles_equal(first->untested, second->untested) &&
            (first->variant == second->variant || !hs_gene_always_written(first->gene)));
}

static bool
check_clashes(const hs_table_layout_t *self, GError **error)
{
    bool in_scenario = self->table->options.in_scenario;
    for (size_t i = 0; i < self->columns->len; i++) {
        const hs_table_column_t *a = hs_column_at(self->columns, i);
        for (size_t j = i + 1; a->role >= HS_COLUMN_GENE && j < self->columns->len; j++) {
            const hs_table_column_t *b = hs_column_at(self->columns, j);
            if (clash(a, b)) {
                return hs_fail(error,
                               "%s: The columns '%s' and '%s' hold the same thing. Remove one, or "
                               "leave it out with %s%zu%s. %s",
                               self->where, a->heading, b->heading,
                               in_scenario ? "founders: {table: FILE, ignore: [" : "--ignore ",
                               j + 1, in_scenario ? "]}" : "",
                               a->role == HS_COLUMN_LOOK
                                   ? "All that is seen on a horse goes in one cell."
                                   : "Both alleles of a gene go in one cell, as in A/a.");
            }
        }
    }
    return true;
}

static bool
check_headings_exist(const hs_table_layout_t *self, char **list, bool has_meaning, GError **error)
{
    const hs_csv_row_t *header = self->rows->pdata[self->header];
    for (; list != NULL && *list != NULL; list++) {
        /* It may be a test in any row. One that is misspelt leaves that test unknown, which is an
         * error. */
        bool found = hs_column_with(self->columns, HS_COLUMN_TEST) != NULL;
        for (size_t i = 0; !found && i < header->num_cells; i++) {
            found = hs_option_names(*list, has_meaning, header->cells[i]) ||
                    hs_option_names(*list, has_meaning, hs_count_text(i + 1).text);
        }
        if (!found) {
            g_autofree char *typed = g_strndup(
                *list, has_meaning ? (size_t) (strrchr(*list, '=') - *list) : strlen(*list));
            g_autofree char *fix = hs_suggestion(typed, (const char *const *) header->cells);
            return hs_fail(error, "%s: The table has no column '%s'. %s", self->where, typed, fix);
        }
    }
    return true;
}

static bool
check_meanings(const hs_horse_table_t *table, GError **error)
{
    const hs_table_options_t *options = &table->options;
    for (char **entry = options->columns; entry != NULL && *entry != NULL; entry++) {
        const char *equals = strrchr(*entry, '=');
        hs_table_column_t column = { 0 };
        hs_read_heading(table->catalogue, equals != NULL ? equals + 1 : "", &column);
        if (column.role == HS_COLUMN_OTHER) {
            return hs_fail(
                error,
                "'%s' does not say what a column is. Give its heading and a gene, or "
                "one of genotype, look, breed, herd, sex, count, name, id, sire, dam, test "
                "and result, as in "
                "%s.",
                *entry, options->in_scenario ? "{Head: count}" : "Head=count");
        }
    }
    for (char **entry = options->sexes; entry != NULL && *entry != NULL; entry++) {
        const char *equals = strrchr(*entry, '=');
        bool stallion;
        if (equals == NULL || !hs_sex_word(equals + 1, &stallion)) {
            return hs_fail(error, "'%s' does not give a code and its sex, as %s does.", *entry,
                           options->in_scenario ? "{1: stallion}" : "1=stallion");
        }
    }
    return true;
}

/* A row with pairs is a horse, so it must not pass for a title or for the header. */
static bool
check_titles(const hs_table_layout_t *self, GError **error)
{
    for (size_t i = 0; i <= self->header && self->table->markers == NULL; i++) {
        const hs_csv_row_t *row = self->rows->pdata[i];
        for (size_t place = 0; place < MIN(row->num_cells, self->columns->len); place++) {
            const hs_table_column_t *column = hs_column_at(self->columns, place);
            if (hs_column_is_genetic(column) && (i < self->header || column->stated) &&
                hs_looks_like_pairs(self->table->catalogue, row->cells[place])) {
                return hs_fail(error,
                               "%s:%d: This row holds a horse's pairs, but no header is above it. "
                               "Put the row of headings first.",
                               self->table->path, row->line);
            }
        }
    }
    return true;
}

static bool
fail_without_header(const hs_table_layout_t *self, GError **error)
{
    size_t tests = 0;
    for (size_t i = 1; i < self->rows->len; i++) {
        const hs_csv_row_t *row = self->rows->pdata[i];
        tests += row->num_cells > 1 &&
                 hs_catalogue_resolve(self->table->catalogue, row->cells[0]).count > 0;
    }
    g_autofree char *advice = hs_option_advice(&self->table->options, "HEADING", "GENE");
    return hs_fail(
        error,
        "%s: %s. The header row needs a column for each gene, such as 'agouti' or 'ASIP', or one "
        "named 'genotype'. Separate columns by commas, semicolons or tabs. %s",
        self->table->path, self->rows->len == 0 ? "The file is empty" : "No column names a gene",
        tests > 1 ? "The tests seem to run down the side: give each horse a row, or use the "
                    "columns Horse, Test and Result."
        : self->rows->len > 0 ? advice
                              : "");
}

/* A row that holds a pair is past the header, whatever test it names. */
static bool
holds_a_pair(const hs_table_layout_t *self, const GArray *columns)
{
    HS_FOR_EACH (const hs_table_column_t, column, columns) {
        if (column->role == HS_COLUMN_OTHER && strchr(column->heading, '/') != NULL &&
            hs_looks_like_pairs(self->table->catalogue, column->heading)) {
            return true;
        }
    }
    return false;
}

static bool
find_header(hs_table_layout_t *self, GError **error)
{
    if (self->table->markers != NULL) {
        const hs_csv_row_t *row = self->rows->pdata[0];
        self->header_line = row->line;
        self->columns = read_header(self->table, row);
        return true;
    }
    size_t best_score = 0, cells = 0;
    for (size_t i = 0; i < MIN(self->rows->len, MAX_TITLE_ROWS) && cells < MAX_TITLE_CELLS &&
                       best_score < SURE_HEADER;
         i++) {
        const hs_csv_row_t *row = self->rows->pdata[i];
        g_autoptr(GArray) columns = read_header(self->table, row);
        size_t score = hs_header_score(columns);
        for (size_t k = 0; k < row->num_cells; k++) {
            cells += *row->cells[k] != '\0';
        }
        if (score == 0 && hs_column_with(columns, HS_COLUMN_TEST) != NULL &&
            hs_column_with(columns, HS_COLUMN_NAME) != NULL) {
            return hs_fail(error,
                           "%s:%d: The table has a column of tests, but none named 'Result' or "
                           "'Genotype'. Add one, with both alleles in a cell, as in A/a.",
                           self->table->path, row->line);
        }
        if (score > best_score && !holds_a_pair(self, columns)) {
            best_score = score;
            self->header = i;
            self->header_line = row->line;
            g_clear_pointer(&self->columns, g_array_unref);
            self->columns = g_steal_pointer(&columns);
        }
    }
    return best_score > 0 || fail_without_header(self, error);
}

bool
hs_layout_read(hs_table_layout_t *self, GError **error)
{
    const hs_horse_table_t *table = self->table;
    self->rows = check_meanings(table, error)
                     ? hs_csv_head(table->text, table->path, HEAD_ROWS, true, error)
                     : NULL;
    if (self->rows == NULL || !find_header(self, error)) {
        return false;
    }
    self->where = g_strdup_printf("%s:%d", table->path, self->header_line);
    hs_confirm_roles(self);
    return check_headings_exist(self, table->options.columns, true, error) &&
           check_headings_exist(self, table->options.ignored, false, error) &&
           hs_check_unread_sample(self, error) && check_clashes(self, error) &&
           check_titles(self, error);
}
