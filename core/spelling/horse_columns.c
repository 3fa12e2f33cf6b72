#include "core/spelling/horse_columns.h"

#include "core/spelling/speller.h"

enum { HEAD_ROWS = 200, MAX_TITLE_ROWS = 50 };

static const struct {
    hs_column_role_t role;
    const char *heading;
} headings[] = {
    { HS_COLUMN_CODES, "code" },      { HS_COLUMN_CODES, "codes" },
    { HS_COLUMN_CODES, "genotype" },  { HS_COLUMN_CODES, "genotypes" },
    { HS_COLUMN_CODES, "genes" },     { HS_COLUMN_CODES, "genotype code" },
    { HS_COLUMN_CODES, "genetics" },  { HS_COLUMN_COUNT, "count" },
    { HS_COLUMN_COUNT, "counts" },    { HS_COLUMN_COUNT, "quantity" },
    { HS_COLUMN_NAME, "name" },       { HS_COLUMN_NAME, "horse" },
    { HS_COLUMN_NAME, "horse name" }, { HS_COLUMN_NAME, "sample" },
    { HS_COLUMN_NAME, "id" },
};

bool
hs_cell_is_unread(const char *cell)
{
    static const char *const words[] = { "na",         "n/a",     "#n/a",   "n.a.",    "nan",
                                         "null",       "\\n",     "none",   "unknown", "untested",
                                         "not tested", "missing", "\u2013", "\u2014" };
    if (cell[strspn(cell, "?_-./ ")] == '\0') {
        return true;
    }
    /* In the game's short form, nA is one copy of an allele A. */
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(cell, words[i]) == 0 && !g_str_equal(cell, "nA")) {
            return true;
        }
    }
    return false;
}

/* Also reads "Agouti (ASIP)" and "ASIP genotype". */
static hs_subject_t
heading_subject(const hs_catalogue_t *catalogue, const char *heading)
{
    hs_subject_t subject = hs_subject_find(catalogue, heading);
    g_autofree char *lower = g_ascii_strdown(heading, -1);
    for (const char *const *ending = HS_NAMES("genotype", "gene", "locus", "result");
         subject.gene == NULL && *ending != NULL; ending++) {
        if (g_str_has_suffix(lower, *ending)) {
            lower[strlen(lower) - strlen(*ending)] = '\0';
            subject = hs_subject_find(catalogue, lower);
        }
    }
    g_auto(GStrv) parts = g_strsplit_set(lower, "()", 3);
    for (size_t i = 0; subject.gene == NULL && i < 2 && g_strv_length(parts) == 3; i++) {
        subject = hs_subject_find(catalogue, parts[i]);
    }
    return subject;
}

static void
clear_column(gpointer column)
{
    g_free(((hs_column_t *) column)->heading);
}

static GArray *
read_header(const hs_catalogue_t *catalogue, const hs_csv_row_t *row)
{
    GArray *columns = g_array_new(false, false, sizeof(hs_column_t));
    g_array_set_clear_func(columns, clear_column);
    for (size_t i = 0; i < row->num_cells; i++) {
        hs_column_t column = { .heading = g_strdup(row->cells[i]) };
        for (size_t j = 0; j < G_N_ELEMENTS(headings); j++) {
            if (hs_same_letters(column.heading, headings[j].heading)) {
                column.role = headings[j].role;
            }
        }
        if (column.role == HS_COLUMN_OTHER && strpbrk(column.heading, "=?") == NULL) {
            column.subject = heading_subject(catalogue, column.heading);
            column.role = column.subject.gene != NULL ? HS_COLUMN_GENE : HS_COLUMN_OTHER;
        }
        g_array_append_val(columns, column);
    }
    return columns;
}

/* 0 for a row that cannot be the header. A title that names a gene loses to a wider row. */
static size_t
header_score(const GArray *columns)
{
    size_t genes = 0;
    size_t known = 0;
    size_t filled = 0;
    for (size_t i = 0; i < columns->len; i++) {
        const hs_column_t *column = &g_array_index(columns, hs_column_t, i);
        genes += column->role == HS_COLUMN_GENE || column->role == HS_COLUMN_CODES;
        known += column->role != HS_COLUMN_OTHER;
        filled += column->heading[0] != '\0';
    }
    return genes == 0 ? 0 : 2 * known + (filled > 1);
}

/* A column headed "Markings" may hold "star and snip", and one headed "Code" stud-book numbers. */
static bool
holds_something_else(const hs_catalogue_t *catalogue, const hs_column_t *column, size_t place,
                     const GPtrArray *rows, size_t header)
{
    g_autoptr(hs_speller_t) speller = hs_speller_new(catalogue, NULL);
    g_autofree hs_reading_t *reading = g_new0(hs_reading_t, 1);
    bool filled = false;
    for (size_t i = header + 1; i < rows->len; i++) {
        const hs_csv_row_t *row = g_ptr_array_index(rows, i);
        const char *cell = place < row->num_cells ? row->cells[place] : "";
        if (hs_cell_is_unread(cell)) {
            continue;
        }
        hs_spelt_t spelt;
        hs_reading_clear(reading);
        bool like_a_pair =
            strpbrk(cell, "/=") != NULL || (strlen(cell) < 4 && g_ascii_isalpha(*cell));
        if (like_a_pair ||
            (column->role == HS_COLUMN_CODES
                 ? hs_speller_horse(speller, cell, reading, NULL) || reading->num_named > 0
                 : hs_speller_pair(speller, column->subject, cell, &spelt, NULL))) {
            return false;
        }
        filled = true;
    }
    return filled;
}

static void
drop_misnamed(const hs_catalogue_t *catalogue, GArray *columns, const GPtrArray *rows,
              size_t header, const char *where, GPtrArray *findings)
{
    for (size_t i = columns->len; i-- > 0;) {
        hs_column_t *column = &g_array_index(columns, hs_column_t, i);
        hs_column_role_t role = column->role;
        if ((role != HS_COLUMN_GENE && role != HS_COLUMN_CODES) ||
            !holds_something_else(catalogue, column, i, rows, header)) {
            continue;
        }
        column->role = HS_COLUMN_OTHER;
        if (header_score(columns) == 0) {
            /* Keep the last one, so that its first cell explains what is wrong. */
            column->role = role;
        } else {
            hs_findings_add(findings, HS_WARNING, "ignored-column", where,
                            "The column '%s' holds no pairs of alleles, so it is ignored.",
                            column->heading);
        }
    }
}

/* Two tests of one gene, such as cream and pearl, may each have a column. */
static bool
clash(const hs_column_t *a, const hs_column_t *b)
{
    if (a->role != b->role || a->role == HS_COLUMN_OTHER || a->role == HS_COLUMN_NAME) {
        return false;
    }
    return a->role != HS_COLUMN_GENE ||
           (a->subject.gene == b->subject.gene &&
            (a->subject.variant == b->subject.variant || a->subject.gene->num_alleles == 2));
}

static bool
check_clashes(const GArray *columns, const char *where, GError **error)
{
    for (size_t i = 0; i < columns->len; i++) {
        const hs_column_t *a = &g_array_index(columns, hs_column_t, i);
        for (size_t j = i + 1; a->role != HS_COLUMN_OTHER && j < columns->len; j++) {
            const hs_column_t *b = &g_array_index(columns, hs_column_t, j);
            if (clash(a, b)) {
                return hs_fail(error,
                               "%s: The columns '%s' and '%s' hold the same thing. Remove or "
                               "rename one; both alleles of a gene go in one cell, as in A/a.",
                               where, a->heading, b->heading);
            }
        }
    }
    return true;
}

static void
warn_of_slips(const hs_catalogue_t *catalogue, const GArray *columns, const char *where,
              GPtrArray *findings)
{
    for (size_t i = 0; i < columns->len; i++) {
        const hs_column_t *column = &g_array_index(columns, hs_column_t, i);
        if (column->role != HS_COLUMN_OTHER || strlen(column->heading) < 5) {
            continue;
        }
        g_autofree char *lower = g_ascii_strdown(column->heading, -1);
        const char *near = hs_catalogue_near_miss(catalogue, lower);
        if (near != NULL) {
            hs_findings_add(findings, HS_WARNING, "ignored-column", where,
                            "The column '%s' is ignored. Did you mean '%s'?", column->heading,
                            near);
        }
    }
}

GArray *
hs_horse_columns(const hs_catalogue_t *catalogue, const char *text, const char *path,
                 int *header_line, GPtrArray *findings, GError **error)
{
    g_autoptr(GPtrArray) rows = hs_csv_head(text, path, HEAD_ROWS, error);
    if (rows == NULL) {
        return NULL;
    }
    size_t header = 0;
    size_t best_score = 0;
    for (size_t i = 0; i < MIN(rows->len, MAX_TITLE_ROWS) && best_score < 4; i++) {
        g_autoptr(GArray) columns = read_header(catalogue, g_ptr_array_index(rows, i));
        if (header_score(columns) > best_score) {
            best_score = header_score(columns);
            header = i;
        }
    }
    if (best_score == 0) {
        (void) hs_fail(
            error,
            "%s: %s. The header row needs a column for each gene, such as 'agouti' or "
            "'ASIP', or one named 'code'. Separate columns by commas, semicolons or tabs.",
            path, rows->len == 0 ? "The file is empty" : "No column names a gene");
        return NULL;
    }
    const hs_csv_row_t *row = g_ptr_array_index(rows, header);
    g_autoptr(GArray) columns = read_header(catalogue, row);
    g_autofree char *where = g_strdup_printf("%s:%d", path, row->line);
    *header_line = row->line;
    warn_of_slips(catalogue, columns, where, findings);
    drop_misnamed(catalogue, columns, rows, header, where, findings);
    return check_clashes(columns, where, error) ? g_steal_pointer(&columns) : NULL;
}

char **
hs_ignored_columns(const GArray *columns, bool names_too)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; i < columns->len; i++) {
        const hs_column_t *column = &g_array_index(columns, hs_column_t, i);
        if (column->heading[0] != '\0' &&
            (column->role == HS_COLUMN_OTHER || (names_too && column->role == HS_COLUMN_NAME))) {
            g_strv_builder_add(builder, column->heading);
        }
    }
    return g_strv_builder_end(builder);
}
