#include "core/text/csv.h"

#include <csv.h>

/* The rarer in ordinary text come first, and win a tie. */
#define SEPARATORS "\t;,"
enum { SAMPLED_ROWS = 100, MAX_COLUMNS = 16384 };

typedef struct {
    hs_csv_visit_t visit;
    void *data;
    char separator;
    bool dittos;    /* they stand for the cell above */
    GString *cells; /* the row so far, with a NUL after each cell */
    GString *above; /* the cells of the row before, at which `starts` points until this one ends */
    GPtrArray *starts;
    size_t *offsets; /* of the row's cells in `cells` */
    size_t num_cells, offset;
    int line, row_line; /* being read; where the row began, or 0 between rows */
    bool blank, quoted; /* the row so far */
    bool stopped;
    GError *error;
} reader_t;

static inline bool
is_blank_at(const char *text)
{
    return (unsigned char) *text < 0x80 ? g_ascii_isspace(*text)
                                        : g_unichar_isspace(g_utf8_get_char(text));
}

static bool
is_ditto(const char *cell, size_t size)
{
    static const char *const marks[] = {
        "\"", "''", "\u3003", "\u201d", "\u201c", "ditto", "-\"-"
    };
    if (size == 0 || (g_ascii_isalnum(*cell) && size != strlen("ditto"))) {
        return false;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if ((*cell == 'D' ? 'd' : *cell) == *marks[i] && strlen(marks[i]) == size &&
            g_ascii_strncasecmp(cell, marks[i], size) == 0) {
            return true;
        }
    }
    return false;
}

/* With its NUL. g_string_append_len would take a tenth of the time of reading a large table. */
static void
append_cell(GString *cells, const char *start, size_t size)
{
    size_t length = cells->len;
    if (length + size + 1 >= cells->allocated_len) {
        g_string_set_size(cells, length + size + 1);
    }
    memcpy(cells->str + length, start, size);
    cells->str[length + size] = '\0';
    cells->len = length + size + 1;
}

/* Two bare ditto marks make a quoted cell of all that lies between them. */
static bool
lies_between_dittos(const reader_t *self, const char *cell, size_t size)
{
    const char edges[] = { self->separator, '\r', '\n', '\0' };
    return size > 0 && strchr(edges, cell[0]) != NULL && strchr(edges, cell[size - 1]) != NULL &&
           (size == 1 || memchr(cell, self->separator, size) != NULL);
}

static void
end_cell(void *bytes, size_t size, void *data)
{
    reader_t *self = data;
    const char *start = size > 0 ? bytes : "";
    const char *end = start + size;
    if (self->dittos && self->quoted && !self->stopped && lies_between_dittos(self, start, size)) {
        self->stopped = !hs_fail(&self->error,
                                 "A quotation mark stands alone in a cell, which runs cells "
                                 "together. If it is a ditto mark, write the value in its place.");
    }
    while (start < end && is_blank_at(start)) {
        start = g_utf8_next_char(start);
    }
    while (start < end) {
        const char *last = (unsigned char) end[-1] < 0x80 ? end - 1 : g_utf8_prev_char(end);
        if (!is_blank_at(last)) {
            break;
        }
        end = last;
    }
    if (self->dittos && is_ditto(start, (size_t) (end - start)) &&
        self->num_cells + 1 < self->starts->len) {
        start = self->starts->pdata[self->num_cells];
        end = start + strlen(start);
    }
    if (self->num_cells++ < MAX_COLUMNS) {
        self->offsets[self->num_cells - 1] = self->cells->len;
        append_cell(self->cells, start, (size_t) (end - start));
    }
    self->blank &= start == end;
}

static void
end_row(G_GNUC_UNUSED int terminator, void *data)
{
    reader_t *self = data;
    if (self->num_cells > MAX_COLUMNS && !self->stopped) {
        self->stopped = !hs_fail(
            &self->error, "The row has more than %d cells. A table needs a row for each horse.",
            MAX_COLUMNS);
    }
    if (!self->blank && !self->stopped) {
        if (self->starts->len != self->num_cells + 1) {
            g_ptr_array_set_size(self->starts, (int) self->num_cells + 1);
        }
        hs_csv_row_t row = { self->row_line,  (char **) self->starts->pdata,
                             self->num_cells, self->offset,
                             self->quoted,    self->separator };
        for (size_t i = 0; i < row.num_cells; i++) {
            row.cells[i] = self->cells->str + self->offsets[i];
        }
        row.cells[row.num_cells] = NULL;
        self->stopped = !self->visit(&row, self->data, &self->error);
        GString *spare = self->above;
        self->above = self->cells;
        self->cells = spare;
    }
    if (!self->stopped) {
        self->row_line = 0;
    }
    self->cells->len = self->num_cells = 0;
    self->blank = true;
    self->quoted = false;
}

/* A line at a time, since libcsv does not count them. */
static void
feed_lines(reader_t *self, struct csv_parser *parser, const char *text)
{
    while (*text != '\0' && !self->stopped) {
        size_t length = strcspn(text, "\"\r\n");
        if (text[length] == '"') {
            self->quoted = true;
            length += strcspn(text + length, "\r\n");
        }
        length += text[length] == '\r';
        length += text[length] == '\n';
        self->line++;
        if (self->row_line == 0) {
            self->row_line = self->line;
        }
        if (csv_parse(parser, text, length, end_cell, end_row, self) != length) {
            self->stopped = !hs_fail_machine(&self->error, "%s.", csv_strerror(csv_error(parser)));
        }
        text += length;
        self->offset += length;
    }
}

static bool
read_rows(const char *text, const char *path, char separator, bool dittos, hs_csv_visit_t visit,
          void *data, GError **error)
{
    g_autoptr(GString) cells = g_string_new(NULL), above = g_string_new(NULL);
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    g_autofree size_t *offsets = g_new(size_t, MAX_COLUMNS);
    reader_t reader = {
        visit, data, separator, dittos, cells, above, starts, offsets, .blank = true
    };
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char) separator);
    csv_set_blk_size(&parser, 1 << 20);
    feed_lines(&reader, &parser, text);
    if (!reader.stopped) {
        /* Only an open quote keeps a row from ending at a line break. */
        csv_parse(&parser, "\n", 1, end_cell, end_row, &reader);
    }
    if (!reader.stopped && reader.row_line != 0) {
        (void) hs_fail(&reader.error,
                       "A quotation mark opens a cell and is never closed. Close it or remove it; "
                       "for a ditto mark, write the value in its place.");
    }
    csv_free(&parser);
    if (reader.error != NULL) {
        g_propagate_prefixed_error(error, reader.error, "%s:%d: ", path, reader.row_line);
        return false;
    }
    return true;
}

typedef struct {
    GPtrArray *rows;
    size_t max_rows;
} head_t;

static void
free_row(gpointer row)
{
    g_strfreev(((hs_csv_row_t *) row)->cells);
    g_free(row);
}

static bool
keep_row(const hs_csv_row_t *row, void *data, G_GNUC_UNUSED GError **error)
{
    head_t *head = data;
    hs_csv_row_t *copy = g_memdup2(row, sizeof *row);
    copy->cells = g_strdupv(row->cells);
    g_ptr_array_add(head->rows, copy);
    return head->rows->len < head->max_rows;
}

/* The one that splits the most rows, and then the one that splits the most of them alike. */
static char
find_separator(const char *text, bool dittos)
{
    char best = ',';
    size_t best_score = 0;
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(free_row);
        read_rows(text, "", *separator, dittos, keep_row, &(head_t){ rows, SAMPLED_ROWS }, NULL);
        size_t score = 0, width_above = 0;
        for (size_t i = 0; i < rows->len; i++) {
            size_t width = ((hs_csv_row_t *) rows->pdata[i])->num_cells;
            score += width > 1 ? SAMPLED_ROWS + (width == width_above) : 0;
            width_above = width;
        }
        if (score > best_score) {
            best = *separator;
            best_score = score;
        }
    }
    return best;
}

bool
hs_csv_each(const char *text, const char *path, hs_csv_visit_t visit, void *data, GError **error)
{
    return read_rows(text, path, find_separator(text, true), true, visit, data, error);
}

GPtrArray *
hs_csv_head(const char *text, const char *path, size_t max_rows, bool dittos, GError **error)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(free_row);
    head_t head = { rows, max_rows };
    return read_rows(text, path, find_separator(text, dittos), dittos, keep_row, &head, error)
               ? g_steal_pointer(&rows)
               : NULL;
}
