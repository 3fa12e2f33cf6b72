#include "core/spelling/horse_table.h"

#include "core/spelling/speller.h"
#include "core/text/words.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const char *text, *path;
    const GArray *columns;
    int header_line;
    hs_speller_t *speller;
    GPtrArray *known_cells; /* by column: a table from a cell's text to its hs_spelt_t */
    hs_horse_visit_t visit;
    void *data;
    hs_horse_row_t *horse;
    uint64_t num_horses, num_skipped;
    int first_skipped;
} table_t;

static const hs_column_t *
column_at(const table_t *self, size_t place)
{
    return &g_array_index(self->columns, hs_column_t, place);
}

static const char *
cell_at(const hs_csv_row_t *row, size_t place)
{
    return place < row->num_cells ? row->cells[place] : "";
}

typedef struct {
    size_t place;
    int header_line;
    bool has_f, has_s;
} initials_t;

static bool
note_initial(const hs_csv_row_t *row, void *data, GError **error)
{
    (void) error;
    initials_t *initials = data;
    const char *cell = row->line > initials->header_line ? cell_at(row, initials->place) : "";
    initials->has_f |= g_ascii_strcasecmp(cell, "f") == 0;
    initials->has_s |= g_ascii_strcasecmp(cell, "s") == 0;
    return true;
}

/* M is a male beside F, and a mare beside S, where F is a filly. */
static const char *
expand_initial(const table_t *self, size_t place, const char *cell, GError **error)
{
    switch (cell[1] == '\0' ? g_ascii_tolower(cell[0]) : '\0') {
    case 'f':
        return "mare";
    case 's':
    case 'c':
    case 'g':
        return "stallion";
    case 'm':
        break;
    default:
        return cell;
    }
    initials_t initials = { .place = place, .header_line = self->header_line };
    hs_csv_each(self->text, self->path, note_initial, &initials, NULL);
    if (initials.has_f == initials.has_s) {
        (void) hs_fail(error, "'%s' could be mare or male. Write mare or stallion.", cell);
        return NULL;
    }
    return initials.has_s ? "mare" : "stallion";
}

static const hs_spelt_t *
spell_cell(table_t *self, size_t place, const char *cell, GError **error)
{
    GHashTable *known = g_ptr_array_index(self->known_cells, place);
    hs_spelt_t *remembered = g_hash_table_lookup(known, cell);
    if (remembered != NULL) {
        return remembered;
    }
    hs_subject_t subject = column_at(self, place)->subject;
    hs_spelt_t spelt = { .gene = subject.gene, .alleles = { HS_UNREAD, HS_UNREAD } };
    if (!hs_cell_is_unread(cell)) {
        const char *word =
            subject.gene == self->catalogue->sex ? expand_initial(self, place, cell, error) : cell;
        if (word == NULL || !hs_speller_pair(self->speller, subject, word, &spelt, error)) {
            return NULL;
        }
    }
    remembered = g_memdup2(&spelt, sizeof spelt);
    g_hash_table_insert(known, g_strdup(cell), remembered);
    return remembered;
}

static bool
read_count(const char *cell, uint64_t *count, GError **error)
{
    const char *point = strchr(cell, '.');
    if (point != NULL && strlen(point) == 4) {
        return hs_fail(
            error,
            "The point in '%s' could mark thousands or decimals. Write the count in digits alone.",
            cell);
    }
    if (*cell == '\0') {
        return hs_fail(error, "The count is empty. Write how many horses the row stands for.");
    }
    /* Spreadsheets in many countries put a space of some kind between thousands. */
    g_autofree char *digits =
        g_str_is_ascii(cell) ? g_strdup(cell) : g_utf8_normalize(cell, -1, G_NORMALIZE_ALL_COMPOSE);
    return hs_parse_count(g_strdelimit(digits, " ", ','), 0, HS_MAX_HORSES, count, error);
}

static bool
read_cell(table_t *self, size_t place, const char *cell, GError **error)
{
    hs_horse_row_t *horse = self->horse;
    const hs_spelt_t *spelt;
    switch (column_at(self, place)->role) {
    case HS_COLUMN_GENE:
        spelt = spell_cell(self, place, cell, error);
        if (spelt == NULL) {
            return false;
        }
        /* The codes may give a sex that its own column lacks. */
        return (spelt->gene == self->catalogue->sex && spelt->alleles[0] == HS_UNREAD) ||
               hs_reading_add(&horse->reading, spelt, error);
    case HS_COLUMN_CODES:
        horse->has_code = !hs_cell_is_unread(cell);
        return !horse->has_code || hs_speller_horse(self->speller, cell, &horse->reading, error);
    case HS_COLUMN_COUNT:
        return read_count(cell, &horse->count, error);
    case HS_COLUMN_NAME:
        horse->name = *horse->name == '\0' ? cell : horse->name;
        return true;
    default:
        return true;
    }
}

static bool
is_total_label(const char *cell)
{
    return g_ascii_tolower(*cell) == 't' &&
           (hs_same_letters(cell, "total") || hs_same_letters(cell, "totals"));
}

/* A row with nothing about genes is a note or a total, and one that repeats the header is that. */
static bool
holds_a_horse(const table_t *self, const hs_csv_row_t *row)
{
    bool total = is_total_label(row->cells[0]);
    for (size_t i = total; i < self->columns->len; i++) {
        const hs_column_t *column = column_at(self, i);
        const char *cell = cell_at(row, i);
        if ((column->role == HS_COLUMN_GENE || column->role == HS_COLUMN_CODES) && *cell != '\0' &&
            !g_str_equal(cell, column->heading) && !(total && g_ascii_isdigit(*cell))) {
            return true;
        }
    }
    return false;
}

static bool
check_width(const table_t *self, const hs_csv_row_t *row, GError **error)
{
    for (size_t i = self->columns->len; i < row->num_cells; i++) {
        if (row->cells[i][0] != '\0') {
            return hs_fail(error,
                           "The row has %zu cells but the header has %u, so its columns may have "
                           "shifted. Put quotation marks round a cell that holds the separator, "
                           "or give every column a heading.",
                           row->num_cells, self->columns->len);
        }
    }
    return true;
}

static bool
read_row(const hs_csv_row_t *row, void *data, GError **error)
{
    table_t *self = data;
    hs_horse_row_t *horse = self->horse;
    if (row->line <= self->header_line) {
        return true;
    }
    if (!check_width(self, row, error)) {
        return false;
    }
    if (!holds_a_horse(self, row)) {
        self->first_skipped = self->num_skipped++ == 0 ? row->line : self->first_skipped;
        return true;
    }
    hs_reading_clear(&horse->reading);
    horse->line = row->line;
    horse->name = "";
    horse->count = 1;
    for (size_t i = 0; i < self->columns->len; i++) {
        if (!read_cell(self, i, cell_at(row, i), error)) {
            g_prefix_error(error, "column '%s': ", column_at(self, i)->heading);
            return false;
        }
    }
    self->num_horses += horse->count;
    if (self->num_horses > HS_MAX_HORSES) {
        return hs_fail(error, "The table holds more than %s horses, which is the limit.",
                       hs_count_text(HS_MAX_HORSES).text);
    }
    return hs_reading_settle_sex(&horse->reading, self->catalogue, error) &&
           (horse->count == 0 || self->visit(horse, self->data, error));
}

GArray *
hs_horse_table_read(const hs_catalogue_t *catalogue, const char *text, const char *path,
                    hs_horse_visit_t visit, void *data, GPtrArray *findings, GError **error)
{
    table_t table = {
        .catalogue = catalogue, .text = text, .path = path, .visit = visit, .data = data
    };
    g_autoptr(GArray) columns =
        hs_horse_columns(catalogue, text, path, &table.header_line, findings, error);
    if (columns == NULL) {
        return NULL;
    }
    g_autoptr(hs_speller_t) speller = hs_speller_new(catalogue, findings);
    g_autoptr(GPtrArray) known_cells =
        g_ptr_array_new_with_free_func((GDestroyNotify) g_hash_table_unref);
    for (size_t i = 0; i < columns->len; i++) {
        g_ptr_array_add(known_cells,
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free));
    }
    g_autofree hs_horse_row_t *horse = g_new0(hs_horse_row_t, 1);
    table.columns = columns;
    table.speller = speller;
    table.known_cells = known_cells;
    table.horse = horse;
    if (!hs_csv_each(text, path, read_row, &table, error)) {
        return NULL;
    }
    if (table.num_horses == 0) {
        (void) hs_fail(error, "%s:%d: There are no horses below this header. Add a row for each.",
                       path, table.header_line);
        return NULL;
    }
    if (table.num_skipped > 0) {
        g_autofree char *where = g_strdup_printf("%s:%d", path, table.first_skipped);
        hs_findings_add(findings, HS_WARNING, "skipped-row", where,
                        "Left out %s row%s with no genotype, from this one on.",
                        hs_count_text(table.num_skipped).text, hs_plural(table.num_skipped));
    }
    return g_steal_pointer(&columns);
}
