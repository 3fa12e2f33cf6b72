#include "analysis/answer.h"

#include "core/text/words.h"

#include "core/horse/phenotype.h"

static void
part_free(void *data)
{
    hs_part_t *self = data;
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->links, g_ptr_array_unref);
    g_free(self->text);
    g_free(self);
}

hs_answer_t *
hs_answer_new(void)
{
    hs_answer_t *self = g_new0(hs_answer_t, 1);
    self->parts = g_ptr_array_new_with_free_func(part_free);
    self->data = hs_node_new(HS_NODE_MAP);
    return self;
}

void
hs_answer_free(hs_answer_t *self)
{
    if (self != NULL) {
        g_ptr_array_unref(self->parts);
        hs_node_free(self->data);
        g_free(self);
    }
}

static hs_part_t *
add_part(hs_answer_t *self, hs_part_kind_t kind, const char *text)
{
    hs_part_t *part = g_new0(hs_part_t, 1);
    part->kind = kind;
    if (kind == HS_PART_TABLE) {
        part->rows = g_ptr_array_new_with_free_func((GDestroyNotify) g_strfreev);
    } else {
        part->text = g_utf8_make_valid(text, -1);
    }
    g_ptr_array_add(self->parts, part);
    return part;
}

void
hs_answer_add(hs_answer_t *self, hs_part_kind_t kind, const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(text, format);
    add_part(self, kind, text);
}

void
hs_answer_claim(hs_answer_t *self, bool in_doubt, const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(text, format);
    text[0] = in_doubt ? text[0] : g_ascii_toupper(text[0]);
    hs_answer_item(self, "%s%s", in_doubt ? HS_BY_KNOWN_GENES : "", text);
}

void
hs_answer_table(hs_answer_t *self, const char *const *columns)
{
    add_part(self, HS_PART_TABLE, NULL);
    hs_answer_row(self, columns);
}

static hs_part_t *
last_table(const hs_answer_t *self)
{
    size_t i = self->parts->len - 1;
    while (((hs_part_t *) self->parts->pdata[i])->kind != HS_PART_TABLE) {
        g_assert(i > 0);
        i--;
    }
    return self->parts->pdata[i];
}

/* Every row is as long as the header, so that no reader has to check. */
void
hs_answer_row(hs_answer_t *self, const char *const *cells)
{
    hs_part_t *table = last_table(self);
    size_t length = table->rows->len > 0 ? g_strv_length(table->rows->pdata[0]) : 0;
    char **row = g_new0(char *, length + 1);
    for (size_t i = 0; i < length; i++) {
        row[i] = g_strdup("");
    }
    g_ptr_array_add(table->rows, row);
    table->filled = 0;
    hs_answer_more_cells(self, cells);
}

void
hs_answer_more_cells(hs_answer_t *self, const char *const *cells)
{
    hs_part_t *table = last_table(self);
    void **last = &table->rows->pdata[table->rows->len - 1];
    for (; cells != NULL && *cells != NULL; cells++) {
        char **row = *last;
        if (table->rows->len == 1) {
            *last = row = g_renew(char *, row, table->filled + 2);
            row[table->filled + 1] = NULL;
        } else if (row[table->filled] == NULL) {
            return;
        }
        g_free(row[table->filled]);
        row[table->filled++] = g_utf8_make_valid(*cells, -1);
    }
}

void
hs_answer_shorten(hs_answer_t *self, size_t rows)
{
    last_table(self)->brief_rows = rows;
}

void
hs_answer_link_row(hs_answer_t *self, const char *id)
{
    hs_part_t *table = last_table(self);
    table->links = table->links != NULL ? table->links : g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(table->links, g_strdup(id));
}

void
hs_answer_mark_details(hs_answer_t *self, size_t first)
{
    for (size_t i = self->parts->len; i-- > first;) {
        hs_part_t *part = self->parts->pdata[i];
        if (part->shown_in == HS_IN_BRIEF) {
            g_ptr_array_remove_index(self->parts, (guint) i);
        } else {
            part->shown_in = HS_IN_FULL;
        }
    }
}

void
hs_answer_mark_brief(hs_answer_t *self, size_t first)
{
    for (size_t i = first; i < self->parts->len; i++) {
        ((hs_part_t *) self->parts->pdata[i])->shown_in = HS_IN_BRIEF;
    }
}

void
hs_answer_say_in_brief(hs_answer_t *self, const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(text, format);
    add_part(self, HS_PART_SENTENCE, text)->shown_in = HS_IN_BRIEF;
}

char *
hs_answer_few_text(const hs_answer_t *self, const GPtrArray *texts, size_t most)
{
    bool cut = !self->in_full && texts->len > most + 1;
    g_autofree char *list = hs_few_text(texts, cut ? most : texts->len);
    return g_strconcat(list, cut ? " (--all lists them)" : "", NULL);
}

void
hs_answer_append(hs_answer_t *self, const hs_answer_t *other)
{
    HS_FOR_EACH_POINTER (const hs_part_t, part, other->parts) {
        hs_part_t *copy = add_part(self, part->kind, part->text);
        copy->shown_in = part->shown_in;
        copy->brief_rows = part->brief_rows;
        copy->links = part->links != NULL ? g_ptr_array_ref(part->links) : NULL;
        for (size_t row = 0; part->rows != NULL && row < part->rows->len; row++) {
            hs_answer_row(self, g_ptr_array_index(part->rows, row));
        }
    }
}

void
hs_answer_move(hs_answer_t *self, size_t first, hs_answer_t *other)
{
    while (self->parts->len > first) {
        g_ptr_array_add(other->parts, g_ptr_array_steal_index(self->parts, (guint) first));
    }
}

bool
hs_part_column_is_numeric(const hs_part_t *table, size_t column)
{
    bool any = false;
    for (size_t row = 1; row < table->rows->len; row++) {
        const char *cell = ((char **) g_ptr_array_index(table->rows, row))[column];
        const char *figures = cell + strspn(cell, "+-<> ");
        const char *rest = figures + strspn(figures, "0123456789.,%e+-");
        if (g_ascii_isdigit(*figures) && (*rest == '\0' || g_str_has_prefix(rest, " (1 in "))) {
            any = true;
        } else if (*figures != '\0') {
            return false;
        }
    }
    return any;
}

char *
hs_answer_json(const hs_answer_t *self)
{
    static const char *const kinds[] = { "heading", "sentence", "item", "table" };
    /* The data can be large, so the root borrows it. */
    g_autoptr(hs_node_t) holder = hs_node_new(HS_NODE_MAP);
    hs_node_t *summary = hs_json_list(holder, "summary");
    HS_FOR_EACH_POINTER (const hs_part_t, part, self->parts) {
        if (part->shown_in == HS_IN_BRIEF) {
            continue;
        }
        hs_node_t *entry = hs_json_map(summary, NULL);
        hs_json_text(entry, "kind", kinds[part->kind]);
        if (part->kind != HS_PART_TABLE) {
            hs_json_text(entry, "text", part->text);
            continue;
        }
        hs_json_texts(entry, "columns", g_ptr_array_index(part->rows, 0));
        hs_node_t *rows = hs_json_list(entry, "rows");
        for (size_t row = 1; row < part->rows->len; row++) {
            hs_json_texts(rows, NULL, g_ptr_array_index(part->rows, row));
        }
    }
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    g_ptr_array_extend(fields, self->data->children, NULL, NULL);
    if (hs_node_get(self->data, "summary") == NULL) {
        g_ptr_array_add(fields, summary);
    }
    return hs_json_write(&(hs_node_t){ .kind = HS_NODE_MAP, .children = fields });
}
