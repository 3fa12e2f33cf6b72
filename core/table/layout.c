#include "core/table/layout.h"

#include "core/spelling/pair_spelling.h"
#include "core/table/column_contents.h"
#include "core/table/headings.h"
#include "core/text/words.h"

enum { HEAD_ROWS = 200, MAX_TITLE_ROWS = 50, MAX_TITLE_CELLS = 2000, SURE_HEADER = 4 };

bool
hs_cell_is_unread(const char *cell)
{
    static const char *const words[] = { "na",      "n/a",       "#n/a",       "n.a.",
                                         "nan",     "null",      "\\n",        "none",
                                         "unknown", "untested",  "not tested", "missing",
                                         "pending", "no result", "no call",    "failed",
                                         "tbd",     "unk",       "\u2013",     "\u2014" };
    if (cell[strspn(cell, "?_-./ ")] == '\0') {
        return true;
    }
    char initial = g_ascii_tolower(*cell);
    /* In the game's short form, nA is one copy of an allele A. */
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (initial == words[i][0] && g_ascii_strcasecmp(cell, words[i]) == 0 &&
            !g_str_equal(cell, "nA")) {
            return true;
        }
    }
    return false;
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

GPtrArray *
hs_layout_cells(const hs_table_layout_t *self, size_t place)
{
    GPtrArray *cells = g_ptr_array_new();
    for (size_t i = self->header + 1; i < self->rows->len; i++) {
        const char *cell = hs_csv_cell(self->rows->pdata[i], place);
        if (!hs_cell_is_unread(cell) &&
            !g_str_equal(cell, hs_column_at(self->columns, place)->heading)) {
            g_ptr_array_add(cells, (char *) cell);
        }
    }
    return cells;
}

static void
clear_column(gpointer column)
{
    g_free(((hs_table_column_t *) column)->heading);
}

GArray *
hs_columns_new(void)
{
    GArray *columns = g_array_new(false, false, sizeof(hs_table_column_t));
    g_array_set_clear_func(columns, clear_column);
    return columns;
}

static GArray *
read_header(const hs_table_layout_t *self, const hs_csv_row_t *row)
{
    const hs_table_options_t *options = self->options;
    GArray *columns = hs_columns_new();
    for (size_t i = 0; i < row->num_cells; i++) {
        hs_table_column_t column = { .role = HS_COLUMN_IGNORED,
                                     .heading = g_strdup(row->cells[i]) };
        hs_phrase_t number = hs_count_text(i + 1);
        const char *meaning = hs_option_meaning(options->columns, number.text);
        meaning = meaning != NULL ? meaning : hs_option_meaning(options->columns, column.heading);
        if (!hs_option_ignores(options, column.heading) &&
            !hs_option_ignores(options, number.text)) {
            hs_read_heading(self->catalogue, meaning != NULL ? meaning : column.heading, &column);
            column.stated = meaning != NULL;
            column.doubtful &= !column.stated;
        }
        g_array_append_val(columns, column);
    }
    /* A column that is said to be the count, say, takes that role from any other. */
    for (size_t i = 0; i < columns->len; i++) {
        const hs_table_column_t *stated = hs_column_at(columns, i);
        for (size_t j = 0; stated->stated && stated->role > HS_COLUMN_GENE && j < columns->len;
             j++) {
            hs_table_column_t *other = hs_column_at(columns, j);
            other->role =
                other->role == stated->role && !other->stated ? HS_COLUMN_IGNORED : other->role;
        }
    }
    return columns;
}

size_t
hs_header_score(const GArray *columns)
{
    size_t genes = 0;
    size_t known = 0;
    size_t filled = 0;
    for (size_t i = 0; i < columns->len; i++) {
        const hs_table_column_t *column = hs_column_at(columns, i);
        if (column->heading[0] != '\0') {
            genes += column->role == HS_COLUMN_GENE || column->role == HS_COLUMN_CODES;
            known += column->role != HS_COLUMN_OTHER;
            filled++;
        }
    }
    return genes == 0 ? 0 : 2 * known + (filled > 1);
}

/* Two tests of one gene, such as cream and pearl, may each have a column. */
static bool
clash(const hs_table_column_t *a, const hs_table_column_t *b)
{
    if (a->role != b->role || a->role < HS_COLUMN_GENE || a->role == HS_COLUMN_NAME ||
        a->role == HS_COLUMN_ID) {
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
    for (size_t i = 0; i < self->columns->len; i++) {
        const hs_table_column_t *a = hs_column_at(self->columns, i);
        for (size_t j = i + 1; a->role >= HS_COLUMN_GENE && j < self->columns->len; j++) {
            const hs_table_column_t *b = hs_column_at(self->columns, j);
            if (clash(a, b)) {
                return hs_fail(
                    error,
                    "The columns '%s' and '%s' hold the same thing. Remove one, or leave "
                    "it out with %s%zu%s. Both alleles of a gene go in one cell, as in A/a.",
                    a->heading, b->heading,
                    self->options->in_scenario ? "founders: {table: FILE, ignore: [" : "--ignore ",
                    j + 1, self->options->in_scenario ? "]}" : "");
            }
        }
    }
    return true;
}

static bool
is_in_table(const hs_table_layout_t *self, const char *entry, bool has_meaning)
{
    for (size_t i = 0; i < self->columns->len; i++) {
        if (hs_option_names(entry, has_meaning, hs_column_at(self->columns, i)->heading) ||
            hs_option_names(entry, has_meaning, hs_count_text(i + 1).text)) {
            return true;
        }
    }
    /* It may be a test in any row. One that is misspelt leaves that test unknown, which is an
     * error. */
    return hs_column_with(self->columns, HS_COLUMN_TEST) != NULL;
}

static bool
check_headings_exist(const hs_table_layout_t *self, char **list, bool has_meaning, GError **error)
{
    for (; list != NULL && *list != NULL; list++) {
        if (!is_in_table(self, *list, has_meaning)) {
            const hs_csv_row_t *header = self->rows->pdata[self->header];
            int length = (int) (has_meaning ? strrchr(*list, '=') - *list : (long) strlen(*list));
            g_autofree char *typed = g_strndup(*list, (size_t) length);
            g_autofree char *fix = hs_suggestion(typed, (const char *const *) header->cells);
            return hs_fail(error, "The table has no column '%s'. %s", typed, fix);
        }
    }
    return true;
}

static bool
check_meanings(const hs_table_layout_t *self, GError **error)
{
    for (char **entry = self->options->columns; entry != NULL && *entry != NULL; entry++) {
        const char *equals = strrchr(*entry, '=');
        hs_table_column_t column = { 0 };
        hs_read_heading(self->catalogue, equals != NULL ? equals + 1 : "", &column);
        if (column.role == HS_COLUMN_OTHER) {
            return hs_fail(
                error,
                "'%s' does not say what a column is. Give its heading and a gene, or "
                "one of genotype, sex, count, name, id, sire, dam, test and result, as in "
                "%s.",
                *entry, self->options->in_scenario ? "{Head: count}" : "Head=count");
        }
    }
    for (char **entry = self->options->sexes; entry != NULL && *entry != NULL; entry++) {
        const char *equals = strrchr(*entry, '=');
        bool stallion;
        if (equals == NULL || !hs_sex_word(equals + 1, &stallion)) {
            return hs_fail(error, "'%s' does not give a code and its sex, as %s does.", *entry,
                           self->options->in_scenario ? "{1: stallion}" : "1=stallion");
        }
    }
    return true;
}

/* A row with pairs is a horse, so it must not pass for a title or for the header. */
static bool
check_titles(const hs_table_layout_t *self, const char *path, GError **error)
{
    for (size_t i = 0; i <= self->header; i++) {
        const hs_csv_row_t *row = self->rows->pdata[i];
        for (size_t place = 0; place < MIN(row->num_cells, self->columns->len); place++) {
            const hs_table_column_t *column = hs_column_at(self->columns, place);
            if (hs_column_is_genetic(column) && (i < self->header || column->stated) &&
                hs_looks_like_pairs(self->catalogue, row->cells[place])) {
                return hs_fail(error,
                               "%s:%d: This row holds a horse's pairs, but no header is above it. "
                               "Put the row of headings first.",
                               path, row->line);
            }
        }
    }
    return true;
}

static bool
fail_without_header(const hs_table_layout_t *self, const char *path, GError **error)
{
    size_t tests = 0;
    for (size_t i = 1; i < self->rows->len; i++) {
        const hs_csv_row_t *row = self->rows->pdata[i];
        tests +=
            row->num_cells > 1 && hs_catalogue_resolve(self->catalogue, row->cells[0]).count > 0;
    }
    g_autofree char *advice = hs_option_advice(self->options, "HEADING", "GENE");
    return hs_fail(error,
                   "%s: %s. The header row needs a column for each gene, such as 'agouti' or "
                   "'ASIP', or one named 'genotype'. Separate columns by commas, semicolons or "
                   "tabs. %s",
                   path, self->rows->len == 0 ? "The file is empty" : "No column names a gene",
                   tests > 1
                       ? "The tests seem to run down the side: give each horse a row, or use the "
                         "columns Horse, Test and Result."
                   : self->rows->len > 0 ? advice
                                         : "");
}

/* A row that holds a pair is past the header, whatever test it names. */
static bool
holds_a_pair(const hs_table_layout_t *self, const GArray *columns)
{
    for (size_t i = 0; i < columns->len; i++) {
        const hs_table_column_t *column = hs_column_at(columns, i);
        if (column->role == HS_COLUMN_OTHER && strchr(column->heading, '/') != NULL &&
            hs_looks_like_pairs(self->catalogue, column->heading)) {
            return true;
        }
    }
    return false;
}

bool
hs_layout_read(hs_table_layout_t *self, const char *text, const char *path, GError **error)
{
    self->rows =
        check_meanings(self, error) ? hs_csv_head(text, path, HEAD_ROWS, true, error) : NULL;
    if (self->rows == NULL) {
        return false;
    }
    size_t best_score = 0;
    size_t cells = 0;
    for (size_t i = 0; i < MIN(self->rows->len, MAX_TITLE_ROWS) && cells < MAX_TITLE_CELLS &&
                       best_score < SURE_HEADER;
         i++) {
        g_autoptr(GArray) columns = read_header(self, self->rows->pdata[i]);
        for (size_t k = 0; k < columns->len; k++) {
            cells += *hs_column_at(columns, k)->heading != '\0';
        }
        if (hs_header_score(columns) == 0 && hs_column_with(columns, HS_COLUMN_TEST) != NULL &&
            hs_column_with(columns, HS_COLUMN_NAME) != NULL) {
            return hs_fail(error,
                           "%s:%d: The table has a column of tests, but none named 'Result' or "
                           "'Genotype'. Add one, with both alleles in a cell, as in A/a.",
                           path, ((hs_csv_row_t *) self->rows->pdata[i])->line);
        }
        if (hs_header_score(columns) > best_score && !holds_a_pair(self, columns)) {
            best_score = hs_header_score(columns);
            self->header = i;
            g_clear_pointer(&self->columns, g_array_unref);
            self->columns = g_steal_pointer(&columns);
        }
    }
    if (best_score == 0) {
        return fail_without_header(self, path, error);
    }
    self->header_line = ((hs_csv_row_t *) self->rows->pdata[self->header])->line;
    self->where = g_strdup_printf("%s:%d", path, self->header_line);
    if (!check_headings_exist(self, self->options->columns, true, error) ||
        !check_headings_exist(self, self->options->ignored, false, error) ||
        !hs_check_contents(self, error) || !check_clashes(self, error)) {
        g_prefix_error(error, "%s: ", self->where);
        return false;
    }
    return check_titles(self, path, error);
}

void
hs_layout_clear(hs_table_layout_t *self)
{
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->columns, g_array_unref);
    g_free(self->where);
}

char **
hs_ignored_columns(const GArray *columns, bool names_too)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    bool by_test = hs_column_with(columns, HS_COLUMN_TEST) != NULL;
    for (size_t i = 0; i < columns->len; i++) {
        const hs_table_column_t *column = hs_column_at(columns, i);
        bool names = column->role >= (by_test ? HS_COLUMN_ANCESTOR : HS_COLUMN_NAME);
        if (column->heading[0] != '\0' && (column->role < HS_COLUMN_GENE || (names_too && names))) {
            g_strv_builder_add(builder, column->heading);
        }
    }
    return g_strv_builder_end(builder);
}
