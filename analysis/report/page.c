#include "analysis/report/page.h"

#include "core/embedded.h"

extern const hs_embedded_t hs_template_files[];

static const char *
template_file(const char *name)
{
    const hs_embedded_t *file = hs_template_files;
    while (file->name != NULL && strcmp(file->name, name) != 0) {
        file++;
    }
    return file->text;
}

/* Each part is kept split at its braces, so that the odd pieces are the names of slots. */
static GHashTable *
read_parts(void)
{
    GHashTable *parts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_strfreev);
    g_auto(GStrv) pieces =
        g_regex_split_simple("\\n<!-- (.+) -->\\n", template_file("parts.html"), 0, 0);
    for (size_t i = 1; pieces[i] != NULL; i += 2) {
        g_hash_table_insert(parts, g_strdup(pieces[i]),
                            g_regex_split_simple("{{(.+?)}}", pieces[i + 1], 0, 0));
    }
    return parts;
}

/* By this, the page's policy lets its own script run, and no other. */
static char *
script_hash(void)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *) template_file("page.js"), -1);
    guint8 digest[256 / 8];
    gsize length = sizeof digest;
    g_checksum_get_digest(checksum, digest, &length);
    return g_base64_encode(digest, length);
}

hs_page_t *
hs_page_new(const char *title)
{
    return hs_page_new_as("page", title);
}

hs_page_t *
hs_page_new_as(const char *part, const char *title)
{
    hs_page_t *self = g_new(hs_page_t, 1);
    *self = (hs_page_t){ g_string_new(""),
                         read_parts(),
                         g_ptr_array_new(),
                         g_ptr_array_new_with_free_func(g_free),
                         0,
                         hs_series_store_new() };
    g_autofree char *hash = script_hash();
    hs_page_open(self, part, "title", title, "version", HS_VERSION, "script hash", hash);
    return self;
}

void
hs_page_section(hs_page_t *self, const char *id, const char *title)
{
    if (self->tails->len == 1) {
        g_ptr_array_add(self->links, g_strdup(id));
        g_ptr_array_add(self->links, g_strdup(title));
    }
    hs_page_open(self, "section", "id", id, "title", title);
}

void
hs_page_start_contents(hs_page_t *self)
{
    self->contents_at = self->html->len;
}

static void
insert_contents(hs_page_t *self)
{
    g_autofree char *after = g_strdup(self->html->str + self->contents_at);
    g_string_truncate(self->html, self->contents_at);
    hs_page_open(self, "contents");
    for (size_t i = 0; i < self->links->len; i += 2) {
        hs_page_put(self, "link", "id", self->links->pdata[i], "title", self->links->pdata[i + 1]);
    }
    hs_page_close(self);
    g_string_append(self->html, after);
}

size_t
hs_page_bytes(const hs_page_t *self)
{
    return self->html->len + hs_series_bytes(self->series);
}

GBytes *
hs_page_finish(hs_page_t *self)
{
    if (self->contents_at > 0) {
        insert_contents(self);
    }
    g_autofree char *words = NULL;
    g_autofree char *steps = NULL;
    hs_series_write(self->series, &words, &steps);
    hs_page_put(self, "series", "words", words, "steps", steps);
    while (self->tails->len > 0) {
        hs_page_close(self);
    }
    GBytes *bytes = g_string_free_to_bytes(self->html);
    hs_series_store_free(self->series);
    g_hash_table_unref(self->parts);
    g_ptr_array_unref(self->tails);
    g_ptr_array_unref(self->links);
    g_free(self);
    return bytes;
}

/* A slot that is given no value is the name of a template file. */
static void
fill_slot(GString *out, const char *slot, const char *const *values)
{
    for (; *values != NULL; values += 2) {
        if (strcmp(*values, slot) == 0) {
            g_autofree char *valid = g_utf8_make_valid(values[1], -1);
            g_autofree char *escaped = g_markup_escape_text(valid, -1);
            g_string_append(out, escaped);
            return;
        }
    }
    g_assert(template_file(slot) != NULL);
    g_string_append(out, template_file(slot));
}

void
hs_page_open_part(hs_page_t *self, const char *const *words)
{
    char **pieces = g_hash_table_lookup(self->parts, words[0]);
    g_assert(pieces != NULL);
    GString *tail = g_string_new("");
    GString *out = self->html;
    for (size_t i = 0; pieces[i] != NULL; i++) {
        if (i % 2 == 0) {
            g_string_append(out, pieces[i]);
        } else if (strcmp(pieces[i], "...") == 0) {
            out = tail;
        } else {
            fill_slot(out, pieces[i], words + 1);
        }
    }
    g_ptr_array_add(self->tails, g_string_free(tail, false));
}

void
hs_page_close(hs_page_t *self)
{
    g_autofree char *tail = g_ptr_array_steal_index(self->tails, self->tails->len - 1);
    g_string_append(self->html, tail);
    g_string_append_c(self->html, '\n');
}

void
hs_page_hint(hs_page_t *self, const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(text, format);
    hs_page_put(self, "hint", "text", text);
}

/* "5%?" and "5% to 7%" are, but not "40 founders". */
static bool
is_figure(const char *cell)
{
    size_t letters = 0;
    for (const char *c = cell; *c != '\0' && letters < 3; c++) {
        letters = g_ascii_isalpha(*c) ? letters + 1 : 0;
    }
    return g_ascii_isdigit(*cell) && letters < 3;
}

/* A page sets more columns to the right than the terminal does. */
static bool
holds_figures(const hs_part_t *table, size_t column)
{
    bool figures = true;
    for (size_t row = 1; row < table->rows->len; row++) {
        const char *cell = ((char **) table->rows->pdata[row])[column];
        figures &= is_figure(cell) || *cell == '\0';
    }
    return figures || hs_part_column_is_numeric(table, column);
}

static void
put_table(hs_page_t *self, const hs_part_t *table)
{
    size_t width = g_strv_length(table->rows->pdata[0]);
    g_autofree const char **kinds = g_new(const char *, width);
    for (size_t column = 0; column < width; column++) {
        kinds[column] = column > 0 && holds_figures(table, column) ? "number" : "";
    }
    hs_page_open(self, "table");
    for (size_t row = 0; row < table->rows->len; row++) {
        char **cells = table->rows->pdata[row];
        hs_page_open(self, "row");
        for (size_t column = 0; column < width; column++) {
            g_autoptr(GString) text = g_string_new(cells[column]);
            g_string_replace(text, "1 in ", "1\u00a0in\u00a0", 0);
            bool links = row > 0 && column == 0 && table->links != NULL;
            hs_page_put(self,
                        row == 0 ? "column"
                        : links  ? "linked cell"
                                 : "cell",
                        "kind", kinds[column], "text", text->str, "id",
                        links ? table->links->pdata[row - 1] : "");
        }
        hs_page_close(self);
    }
    hs_page_close(self);
}

void
hs_page_parts(hs_page_t *self, const hs_answer_t *answer, size_t first, size_t end)
{
    static const char *const names[] = { "heading", "sentence", "item" };
    bool in_list = false;
    for (size_t i = first; i < end; i++) {
        const hs_part_t *part = answer->parts->pdata[i];
        if (part->shown_in == HS_IN_BRIEF) {
            continue;
        }
        if (in_list && part->kind != HS_PART_ITEM) {
            hs_page_close(self);
        } else if (!in_list && part->kind == HS_PART_ITEM) {
            hs_page_open(self, "list");
        }
        in_list = part->kind == HS_PART_ITEM;
        if (part->kind == HS_PART_TABLE) {
            put_table(self, part);
        } else {
            hs_page_put(self, names[part->kind], "text", part->text);
        }
    }
    if (in_list) {
        hs_page_close(self);
    }
}

void
hs_page_answer(hs_page_t *self, hs_answer_t *answer)
{
    hs_page_parts(self, answer, 0, answer->parts->len);
    g_ptr_array_set_size(answer->parts, 0);
}
