/* An answer for a terminal, and in Markdown. */
#include "analysis/answer.h"

#include "analysis/markdown.h"
#include "core/arrays.h"
#include "core/text/words.h"

enum { GAP = 2, NARROWEST_WRAP = 14 };

static size_t
columns_of(const char *text)
{
    size_t columns = 0;
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        columns += g_unichar_iszerowidth(letter) ? 0 : g_unichar_iswide(letter) ? 2 : 1;
    }
    return columns;
}

/* Breaks at spaces only, so that a path or a genotype code can still be copied. */
static char **
wrap(const char *text, size_t width)
{
    g_autofree char *lines = hs_printable(text, -1, false);
    size_t used = 0;
    for (char *word = lines, *end; word != NULL; word = end != NULL ? end + 1 : NULL) {
        if ((end = strchr(word, ' ')) != NULL) {
            *end = '\0';
        }
        size_t length = columns_of(word);
        if (word == lines) {
            used = length;
        } else {
            bool fits = used + 1 + length <= width;
            word[-1] = fits ? ' ' : '\n';
            used = fits ? used + 1 + length : length;
        }
    }
    return g_strsplit(lines, "\n", -1);
}

static void
write_wrapped(GString *out, const char *lead, const char *text, size_t width)
{
    g_auto(GStrv) lines = wrap(text, width - strlen(lead));
    for (size_t i = 0; lines[i] != NULL; i++) {
        g_string_append_printf(out, "%*s%s\n", (int) strlen(lead), i == 0 ? lead : "", lines[i]);
    }
}

static void
write_run(GString *out, char letter, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_string_append_c(out, letter);
    }
}

static void
end_line(GString *out)
{
    while (out->len > 0 && out->str[out->len - 1] == ' ') {
        g_string_truncate(out, out->len - 1);
    }
    g_string_append_c(out, '\n');
}

typedef struct {
    size_t width, narrowest;
    bool numeric;
    size_t suffix; /* the longest "(1 in N)", which stands clear of the percentages */
    char **lines;  /* of the cell being written */
} column_t;

static size_t
suffix_of(const char *cell)
{
    const char *suffix = strstr(cell, " (1 in ");
    return suffix != NULL ? strlen(suffix) : 0;
}

static column_t
measure_column(const hs_part_t *table, size_t index)
{
    column_t column = { .numeric = hs_part_column_is_numeric(table, index) };
    size_t title = 0;
    for (size_t row = 0; row < table->rows->len; row++) {
        g_autofree char *cell = hs_printable(((char **) table->rows->pdata[row])[index], -1, false);
        size_t suffix = column.numeric ? suffix_of(cell) : 0;
        column.suffix = MAX(column.suffix, suffix);
        size_t *widest = row == 0 ? &title : &column.width;
        *widest = MAX(*widest, columns_of(cell) - suffix);
        g_auto(GStrv) pieces = wrap(cell, row == 0 ? 0 : NARROWEST_WRAP);
        for (size_t i = 0; pieces[i] != NULL; i++) {
            column.narrowest = MAX(column.narrowest, columns_of(pieces[i]));
        }
    }
    column.width = MAX(column.width + column.suffix, title);
    return column;
}

/* Takes from the widest column that can wrap until the table fits, or none can. */
static void
fit_columns(column_t *columns, size_t count, size_t width)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        columns[i].width = MIN(columns[i].width, MAX(width, columns[i].narrowest));
        total += GAP + columns[i].width;
    }
    for (; total > width; total--) {
        column_t *widest = NULL;
        for (column_t *column = columns; column < columns + count; column++) {
            if (column->width > column->narrowest &&
                (widest == NULL || column->width > widest->width)) {
                widest = column;
            }
        }
        if (widest == NULL) {
            return;
        }
        widest->width--;
    }
}

static void
write_row(GString *out, char **cells, column_t *columns, size_t count)
{
    size_t height = 1;
    for (size_t i = 0; i < count; i++) {
        columns[i].lines = wrap(cells[i], columns[i].width);
        height = MAX(height, g_strv_length(columns[i].lines));
    }
    for (size_t line = 0; line < height; line++) {
        for (const column_t *column = columns; column < columns + count; column++) {
            const char *text = line < g_strv_length(column->lines) ? column->lines[line] : "";
            size_t spare = column->width - MIN(column->width, columns_of(text));
            size_t after = column->numeric ? MIN(spare, column->suffix - suffix_of(text)) : spare;
            write_run(out, ' ', GAP + spare - after);
            g_string_append(out, text);
            write_run(out, ' ', after);
        }
        end_line(out);
    }
    for (size_t i = 0; i < count; i++) {
        g_strfreev(columns[i].lines);
    }
}

static void
write_table(GString *out, const hs_part_t *table, size_t width)
{
    size_t count = g_strv_length(g_ptr_array_index(table->rows, 0));
    g_autofree column_t *columns = g_new(column_t, count);
    for (size_t i = 0; i < count; i++) {
        columns[i] = measure_column(table, i);
    }
    fit_columns(columns, count, width);
    write_row(out, g_ptr_array_index(table->rows, 0), columns, count);
    for (size_t i = 0; i < count; i++) {
        write_run(out, ' ', GAP);
        write_run(out, '-', columns[i].width);
    }
    end_line(out);
    for (size_t row = 1; row < table->rows->len; row++) {
        write_row(out, g_ptr_array_index(table->rows, row), columns, count);
    }
}

/* One row more takes no more room than saying that it is left out. */
static void
write_first_rows(GString *out, const hs_part_t *table, size_t width)
{
    size_t count = table->rows->len - 1;
    size_t shown =
        table->brief_rows > 0 && count > table->brief_rows + 1 ? table->brief_rows : count;
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_ptr_array_extend(rows, table->rows, NULL, NULL);
    g_ptr_array_set_size(rows, (gint) shown + 1);
    write_table(out, &(hs_part_t){ .rows = rows }, width);
    if (shown < count) {
        g_string_append_printf(out, "%*s--all lists all %s.\n", GAP, "", hs_count_text(count).text);
    }
}

/* Writes the blank line that parts it from the one before, and makes it that one. */
static void
start_part(GString *out, const hs_part_t *part, const hs_part_t **before)
{
    if (*before != NULL && !((*before)->kind == HS_PART_ITEM && part->kind == HS_PART_ITEM)) {
        g_string_append_c(out, '\n');
    }
    *before = part;
}

char *
hs_answer_text(const hs_answer_t *self, int width)
{
    GString *out = g_string_new(NULL);
    size_t room = MAX(width, NARROWEST_WRAP);
    const hs_part_t *before = NULL;
    HS_FOR_EACH_POINTER (const hs_part_t, part, self->parts) {
        if (part->shown_in == (self->in_full ? HS_IN_BRIEF : HS_IN_FULL)) {
            continue;
        }
        start_part(out, part, &before);
        if (part->kind == HS_PART_TABLE) {
            (self->in_full ? write_table : write_first_rows)(out, part, room);
            continue;
        }
        write_wrapped(out, part->kind == HS_PART_ITEM ? "  - " : "", part->text, room);
        if (part->kind == HS_PART_HEADING) {
            write_run(out, '=', MIN(room, columns_of(part->text)));
            end_line(out);
        }
    }
    return g_string_free(out, false);
}

void
hs_append_markdown(GString *out, const char *text)
{
    g_autofree char *line = hs_printable(text, -1, false);
    for (const char *c = line; *c != '\0'; c++) {
        /* Inside a word, as in hued_pangare, an underscore is no mark. */
        bool in_word = c > line && g_ascii_isalnum(c[-1]) && g_ascii_isalnum(c[1]);
        if (strchr("\\`*[]<>|&~$", *c) != NULL || (*c == '_' && !in_word) ||
            (*c == '#' && (c == line || c[-1] == ' '))) {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, *c);
    }
}

void
hs_append_markdown_line(GString *out, const char *text)
{
    text += strspn(text, " \t");
    size_t digits = strspn(text, "0123456789");
    const char *mark = text + digits;
    bool opens_block =
        *mark != '\0' && (digits > 0 ? strchr(".)", *mark) != NULL && !g_ascii_isgraph(mark[1])
                                     : strchr("-+=", *mark) != NULL);
    if (opens_block) {
        g_string_append_printf(out, "%.*s\\", (int) digits, text);
    }
    hs_append_markdown(out, opens_block ? mark : text);
}

static void
write_markdown_table(GString *out, const hs_part_t *table)
{
    for (size_t row = 0; row < table->rows->len; row++) {
        char **cells = g_ptr_array_index(table->rows, row);
        for (size_t i = 0; cells[i] != NULL; i++) {
            g_string_append(out, "| ");
            hs_append_markdown(out, cells[i]);
            g_string_append_c(out, ' ');
        }
        g_string_append(out, "|\n");
        if (row == 0) {
            for (size_t i = 0; cells[i] != NULL; i++) {
                g_string_append(out, hs_part_column_is_numeric(table, i) ? "|--:" : "|---");
            }
            g_string_append(out, "|\n");
        }
    }
}

char *
hs_answer_markdown(const hs_answer_t *self)
{
    static const char *const leads[] = { "## ", "", "- " };
    GString *out = g_string_new(NULL);
    const hs_part_t *before = NULL;
    HS_FOR_EACH_POINTER (const hs_part_t, part, self->parts) {
        if (part->shown_in == HS_IN_BRIEF) {
            continue;
        }
        start_part(out, part, &before);
        if (part->kind == HS_PART_TABLE) {
            write_markdown_table(out, part);
        } else {
            g_string_append(out, leads[part->kind]);
            hs_append_markdown_line(out, part->text);
            g_string_append_c(out, '\n');
        }
    }
    return g_string_free(out, false);
}
