#include "core/table/column_watch.h"

#include "core/spelling/pair_spelling.h"
#include "core/table/column_contents.h"

/* Spelling a cell is slow, so each text is tried once. Past a column's first texts, only those with
 * a pair's look are. A column that repeats a few texts, such as "not done", is no column of notes.
 */
enum { FIRST_TEXTS = 50, MAX_TEXTS = 2000, FEW_TEXTS = 3, LONGEST_PAIR = 13 };

typedef enum { UNTRIED, WORDS, NUMBER, PAIR, DOSE, NOTHING, NUM_KINDS } kind_t;

typedef struct {
    size_t place;
    GHashTable *kinds; /* by text */
    size_t num_texts;  /* different ones, of words */
    uint64_t cells[NUM_KINDS];
    char *first[NUM_KINDS];
    int first_line[NUM_KINDS];
} watched_t;

struct hs_column_watch {
    const hs_table_layout_t *layout;
    size_t count;
    watched_t columns[];
};

hs_column_watch_t *
hs_column_watch_new(const hs_table_layout_t *layout)
{
    hs_column_watch_t *self = g_malloc0(sizeof *self + layout->columns->len * sizeof(watched_t));
    self->layout = layout;
    for (size_t i = 0; i < layout->columns->len; i++) {
        const hs_table_column_t *column = hs_column_at(layout->columns, i);
        if (column->role == HS_COLUMN_OTHER || column->misnamed) {
            self->columns[self->count++] = (watched_t){
                .place = i, .kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)
            };
        }
    }
    return self;
}

void
hs_column_watch_free(hs_column_watch_t *self)
{
    for (size_t i = 0; i < self->count; i++) {
        g_hash_table_unref(self->columns[i].kinds);
        for (size_t kind = 0; kind < NUM_KINDS; kind++) {
            g_free(self->columns[i].first[kind]);
        }
    }
    g_free(self);
}

static bool
could_be_a_pair(const char *cell)
{
    size_t length = strnlen(cell, LONGEST_PAIR + 1);
    return g_ascii_isalpha(*cell) && length <= LONGEST_PAIR &&
           (strchr(cell, '/') != NULL || (length <= 4 && g_ascii_isalpha(cell[1])));
}

static kind_t
kind_of(const hs_table_layout_t *layout, watched_t *self, const char *cell)
{
    const hs_table_column_t *column = hs_column_at(layout->columns, self->place);
    if (hs_is_number_cell(column, cell)) {
        return NUMBER;
    }
    size_t tried = g_hash_table_size(self->kinds);
    if (tried >= FIRST_TEXTS && !could_be_a_pair(cell)) {
        return WORDS;
    }
    kind_t kind = (kind_t) GPOINTER_TO_INT(g_hash_table_lookup(self->kinds, cell));
    if (kind != UNTRIED || tried >= MAX_TEXTS) {
        return kind != UNTRIED ? kind : WORDS;
    }
    kind = hs_cell_is_unread(cell)                        ? NOTHING
           : hs_is_dose_word(cell)                        ? DOSE
           : hs_looks_like_pairs(layout->catalogue, cell) ? PAIR
                                                          : WORDS;
    self->num_texts += kind == WORDS;
    g_hash_table_insert(self->kinds, g_strdup(cell), GINT_TO_POINTER(kind));
    return kind;
}

void
hs_column_watch_row(hs_column_watch_t *self, const hs_csv_row_t *row)
{
    for (watched_t *column = self->columns; column < self->columns + self->count; column++) {
        const char *cell = hs_csv_cell(row, column->place);
        kind_t kind = *cell != '\0' ? kind_of(self->layout, column, cell) : NOTHING;
        if (column->cells[kind]++ == 0) {
            column->first[kind] = g_strdup(cell);
            column->first_line[kind] = row->line;
        }
    }
}

static bool
is_column_of(const watched_t *self, kind_t kind)
{
    return self->cells[kind] > 0 &&
           (self->cells[kind] >= self->cells[WORDS] ||
            (self->num_texts <= FEW_TEXTS && self->cells[WORDS] > self->num_texts));
}

/* The kind of cell that stops the reading, or NOTHING. */
static kind_t
judge(const hs_table_layout_t *layout, const watched_t *self, GError **error)
{
    const hs_table_column_t *column = hs_column_at(layout->columns, self->place);
    if (is_column_of(self, PAIR)) {
        (void) hs_fail_on_pairs(layout, self->place, self->first[PAIR], error);
        return PAIR;
    }
    /* Beside a test's result, "Carrier" only repeats it. */
    bool doses =
        is_column_of(self, DOSE) && hs_column_with(layout->columns, HS_COLUMN_RESULT) == NULL;
    if (!column->pairs_judged && (self->cells[PAIR] > 0 || doses)) {
        hs_warn_of_result(layout, self->place, self->first[self->cells[PAIR] > 0 ? PAIR : DOSE]);
    }
    return column->misnamed || column->numbers_judged || !is_column_of(self, NUMBER) ||
                   hs_check_numbers(layout, self->place, error)
               ? NOTHING
               : NUMBER;
}

bool
hs_column_watch_finish(const hs_column_watch_t *self, const char *path, GError **error)
{
    for (size_t i = 0; i < self->count; i++) {
        kind_t kind = judge(self->layout, &self->columns[i], error);
        if (kind != NOTHING) {
            g_prefix_error(error, "%s:%d: ", path, self->columns[i].first_line[kind]);
            return false;
        }
    }
    return true;
}
