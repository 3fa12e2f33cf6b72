#include "core/table/horse_table.h"

#include "core/table/cells.h"
#include "core/table/foreign_formats.h"
#include "core/table/groups.h"
#include "core/table/layout.h"
#include "core/table/long_table.h"
#include "core/table/row_parser.h"
#include "core/table/unread_columns.h"
#include "core/text/words.h"

/* Repeats are a fault of tables kept by hand, and looking for them would slow a vast one. */
enum { MAX_NAMES_KEPT = 10000, BYTES_A_STEP = 1 << 17 };

typedef struct {
    const hs_horse_table_t *table;
    const hs_table_layout_t *layout;
    const GArray *columns;
    hs_horse_visit_t visit;
    void *data;
    hs_row_parser_t *parser;
    hs_long_table_t *long_table; /* NULL unless each test has a row */
    GArray *surveys;             /* of the unread columns */
    GHashTable *first_genes;     /* from a horse's name to the first gene that its row gave */
    GHashTable *plain_words;     /* that notes have held, and are no results */
    hs_horse_row_t *horse;
    size_t size, reported; /* bytes of the text, and those reported as progress */
    uint64_t num_horses, num_skipped, num_repeats;
    int first_skipped;
    const hs_table_column_t *grouping; /* or NULL */
    hs_groups_t *groups;               /* the chosen population first; NULL if none is */
} reader_t;

/* A row with nothing about genes is a note or a total, and one that repeats the header is that. */
static bool
holds_a_horse(const reader_t *self, const hs_csv_row_t *row)
{
    for (size_t i = 0; i < self->columns->len; i++) {
        const hs_table_column_t *column = hs_column_at(self->columns, i);
        const char *cell = hs_csv_cell(row, i);
        if (hs_column_is_genetic(column) && *cell != '\0' &&
            (*cell != *column->heading || !g_str_equal(cell, column->heading)) &&
            !((i == 0 || g_ascii_isdigit(*cell)) && hs_cell_is_total(row->cells[0]))) {
            return true;
        }
    }
    return false;
}

static bool
check_width(const reader_t *self, const hs_csv_row_t *row, GError **error)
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

/* Notes are many and their opening words few, so those are cached. */
static bool
is_a_result(const reader_t *self, char *piece)
{
    if (hs_is_dose_word(g_strstrip(piece))) {
        return true;
    }
    g_autofree char *start =
        g_strndup(piece, strchr(piece, '/') != NULL ? strlen(piece) : strcspn(piece, " "));
    if (g_hash_table_contains(self->plain_words, start)) {
        return false;
    }
    return hs_looks_like_pairs(self->table->catalogue, start) ||
           !g_hash_table_add(self->plain_words, g_steal_pointer(&start));
}

/* A stray quotation mark makes one cell of all up to the next, which may be rows away. A note may
 * have line breaks and commas too, but no pairs between them. */
static bool
check_quotes(const reader_t *self, const hs_csv_row_t *row, GError **error)
{
    const char breaks[] = { row->separator, '\r', '\n', '\0' };
    for (size_t i = 0; i < MIN(row->num_cells, self->columns->len); i++) {
        const char *cell = row->cells[i];
        if (hs_column_is_genetic(hs_column_at(self->columns, i)) ||
            strpbrk(cell, "\r\n\"") == NULL || strchr(cell, row->separator) == NULL) {
            continue;
        }
        g_auto(GStrv) pieces = g_strsplit_set(cell, breaks, -1);
        for (char **piece = pieces + 1; *piece != NULL; piece++) {
            if (is_a_result(self, *piece)) {
                return hs_fail(error,
                               "A quotation mark in column %zu opens a cell that takes in other "
                               "cells, such as '%s'. Remove the mark, or put quotation marks "
                               "round the whole cell and double those inside it.",
                               i + 1, hs_excerpt(*piece).text);
            }
        }
    }
    return true;
}

static void
start_horse(const reader_t *self, const hs_csv_row_t *row)
{
    hs_horse_row_t *horse = self->horse;
    hs_genotype_clear(&horse->genotype);
    horse->line = row->line;
    horse->names = hs_no_parentage();
    horse->count = 1;
    horse->has_code = horse->gelded = false;
    horse->look = NULL;
    horse->look_name = NULL;
    horse->breed = "";
    horse->group = self->grouping != NULL ? hs_csv_cell(row, self->grouping->place) : "";
    hs_parentage_t *names = &horse->names;
    size_t num_aliases = 0;
    for (size_t i = 0; i < MIN(self->columns->len, row->num_cells); i++) {
        hs_column_role_t role = hs_column_at(self->columns, i)->role;
        if (role == HS_COLUMN_BREED && !hs_cell_is_unread(row->cells[i])) {
            horse->breed = row->cells[i];
        }
        if (role < HS_COLUMN_NAME || row->cells[i][0] == '\0') {
            continue;
        }
        const char **name = role == HS_COLUMN_NAME ? &names->name
                            : role == HS_COLUMN_ID ? &names->id
                                                   : &names->ancestors[role - HS_COLUMN_ANCESTOR];
        if (**name == '\0') {
            *name = row->cells[i];
        } else if (num_aliases < HS_MAX_ALIASES) {
            names->aliases[num_aliases++] = row->cells[i];
        }
    }
}

static bool
find_sex(const reader_t *self, GError **error)
{
    const hs_catalogue_t *catalogue = self->table->catalogue;
    const hs_marker_table_t *markers = self->table->markers;
    hs_horse_row_t *horse = self->horse;
    bool stallion;
    if (markers != NULL && horse->index < markers->num_rows && markers->sexes[horse->index] >= 0 &&
        !hs_genotype_sex(&horse->genotype, catalogue, &stallion)) {
        hs_genotype_set(&horse->genotype, catalogue->sex,
                        hs_gene_default_pair(catalogue->sex, markers->sexes[horse->index]));
    }
    return hs_genotype_infer_sex(&horse->genotype, catalogue, error);
}

static bool
finish_horse(reader_t *self, GError **error)
{
    /* A horse of another population may still be an ancestor. */
    bool chosen = self->groups == NULL || hs_group_number(self->groups, self->horse->group) == 1;
    self->horse->count *= chosen;
    self->num_horses += self->horse->count;
    if (self->num_horses > HS_MAX_HORSES) {
        return hs_fail(error, "The table holds more than %s horses, which is the limit.",
                       hs_count_text(HS_MAX_HORSES).text);
    }
    bool read = (!chosen && !self->horse->has_pedigree) ||
                (find_sex(self, error) && self->visit(self->horse, self->data, error));
    self->horse->index++;
    return read;
}

static void
warn_of_repeat(reader_t *self, int line, const char *what)
{
    if (self->num_repeats++ == 0) {
        g_autofree char *where = g_strdup_printf("%s:%d", self->table->path, line);
        hs_findings_add(self->table->findings, HS_WARNING, "repeated-horse", where,
                        "'%s' has been in an earlier row%s.",
                        hs_excerpt(hs_row_label(self->horse)).text, what);
    }
}

static bool
check_repeat(reader_t *self, GError **error)
{
    const hs_horse_row_t *horse = self->horse;
    if (self->horse->index >= MAX_NAMES_KEPT || self->num_horses >= MAX_NAMES_KEPT ||
        *hs_row_label(horse) == '\0') {
        return true;
    }
    g_autofree char *key = g_strconcat(horse->names.name, "\n", horse->names.id, NULL);
    const hs_gene_t *first = hs_genotype_first_gene(&horse->genotype, self->table->catalogue);
    const hs_gene_t *earlier = g_hash_table_lookup(self->first_genes, key);
    if (earlier == NULL) {
        g_hash_table_insert(self->first_genes, g_steal_pointer(&key), (gpointer) first);
        return true;
    }
    if (horse->genotype.named[earlier->index] &&
        horse->genotype.alleles[earlier->index][0] != HS_UNREAD) {
        warn_of_repeat(self, horse->line, ". Each row is counted as another horse");
        return true;
    }
    return first == NULL ||
           hs_fail(error,
                   "'%s' has been in an earlier row, with other genes. Give each horse one row, "
                   "or name each row's test in a column 'Test', beside a column 'Result'.",
                   hs_excerpt(hs_row_label(horse)).text);
}

static bool
read_test_row(reader_t *self, const hs_csv_row_t *row, GError **error)
{
    hs_horse_row_t *horse = self->horse;
    const char *test = hs_csv_cell(row, hs_column_with(self->columns, HS_COLUMN_TEST)->place);
    if (!hs_long_table_recall(self->long_table, horse, error)) {
        return false;
    }
    if (hs_long_table_has_namesake(self->long_table)) {
        warn_of_repeat(self, row->line, " with another ID. Each ID is counted as a horse");
    }
    uint64_t earlier_count = horse->count;
    bool counted = horse->genotype.num_named > 0;
    bool read = hs_row_parser_read(self->parser, row, horse, error);
    bool repeated = !hs_long_table_keep(self->long_table, horse, test);
    if (repeated && *hs_row_label(horse) == '\0') {
        g_clear_error(error);
        return hs_fail(error,
                       "'%s' has been in an earlier row, and nothing says which rows are one "
                       "horse. Add a column 'Horse' with their names, or give each gene a column.",
                       hs_excerpt(test).text);
    }
    if (repeated) {
        warn_of_repeat(self, row->line, " with this test. The rows are taken as one horse");
    }
    return read &&
           (!counted || horse->count == earlier_count ||
            hs_fail(error,
                    "The count is %s here, but %s in an earlier row of the same horses. Make them "
                    "agree, or give each group of horses its own name in a column 'Horse'.",
                    hs_count_text(horse->count).text, hs_count_text(earlier_count).text));
}

/* A colour is no mere note where it is all that is known of a horse. */
static bool
check_colour_notes(const reader_t *self, const hs_csv_row_t *row, GError **error)
{
    const hs_horse_row_t *horse = self->horse;
    HS_FOR_EACH (const hs_table_column_t, column, self->columns) {
        const char *cell = hs_csv_cell(row, column->place);
        if (column->colour_note && !self->table->from_0_1_0 && horse->look == NULL &&
            !horse->has_code &&
            hs_genotype_first_gene(&horse->genotype, self->table->catalogue) == NULL &&
            !hs_cell_is_unread(cell) && !hs_cell_is_total(row->cells[0])) {
            g_autofree char *advice =
                hs_option_advice(&self->table->options, column->heading, "look");
            return hs_fail(error,
                           "This horse has no genotype, only '%s' under '%s', which beside "
                           "genotypes is taken for a note. %s",
                           hs_excerpt(cell).text, column->heading, advice);
        }
    }
    return true;
}

static bool
read_row(const hs_csv_row_t *row, void *data, GError **error)
{
    reader_t *self = data;
    if (row->offset >= self->reported + BYTES_A_STEP) {
        self->reported = row->offset;
        hs_progress_reach(self->table->options.progress,
                          (double) row->offset / (double) self->size);
    }
    if (row->quoted && !check_quotes(self, row, error)) {
        return false;
    }
    if (row->line <= self->layout->header_line) {
        return true;
    }
    if (!check_width(self, row, error)) {
        return false;
    }
    start_horse(self, row);
    if (self->table->markers == NULL && !holds_a_horse(self, row)) {
        self->first_skipped = self->num_skipped++ == 0 ? row->line : self->first_skipped;
        self->horse->count = 0;
        if (self->long_table != NULL) {
            /* A name may stand alone above its tests. */
            return hs_long_table_recall(self->long_table, self->horse, error);
        }
        return g_str_equal(row->cells[0], hs_column_at(self->columns, 0)->heading) ||
               (check_colour_notes(self, row, error) && finish_horse(self, error));
    }
    hs_surveys_add_row(self->surveys, row);
    if (self->long_table != NULL) {
        return read_test_row(self, row, error);
    }
    return hs_row_parser_read(self->parser, row, self->horse, error) &&
           check_colour_notes(self, row, error) && check_repeat(self, error) &&
           finish_horse(self, error);
}

static bool
fail_population(const reader_t *self, GError **error)
{
    const char *wanted = self->table->options.population;
    GPtrArray *names = self->groups->names;
    if (names->len < 2) {
        return hs_fail(error,
                       "%s: 'population' is '%s', but no horse has one. Add a column 'herd', or "
                       "name one with founders: {table: FILE, columns: {HEADING: herd}}.",
                       self->layout->where, hs_excerpt(wanted).text);
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *fix = hs_suggestion(wanted, (const char *const *) names->pdata + 1);
    return hs_fail(error, "%s: No horse is of the population '%s'. %s", self->table->path,
                   hs_excerpt(wanted).text, fix);
}

static bool
read_rows(reader_t *self, GError **error)
{
    const hs_horse_table_t *table = self->table;
    if (!hs_csv_each(table->text, table->path, read_row, self, error) ||
        !hs_surveys_check(self->surveys, error)) {
        return false;
    }
    for (size_t i = 0;
         self->long_table != NULL && hs_long_table_at(self->long_table, i, self->horse); i++) {
        self->horse->count *= self->horse->genotype.num_named > 0;
        if (!finish_horse(self, error)) {
            g_prefix_error(error, "%s:%d: ", table->path, self->horse->line);
            return false;
        }
    }
    if (self->num_horses == 0 && self->groups != NULL) {
        return fail_population(self, error);
    }
    if (self->num_horses == 0) {
        return hs_fail(error, "%s: There are no horses below this header. Add a row for each.",
                       self->layout->where);
    }
    if (self->num_skipped > 0) {
        g_autofree char *where = g_strdup_printf("%s:%d", table->path, self->first_skipped);
        hs_findings_add(table->findings, HS_WARNING, "skipped-row", where,
                        "Left out %s row%s with no genotype, from this one on.",
                        hs_count_text(self->num_skipped).text, hs_plural(self->num_skipped));
    }
    return true;
}

static bool
read_horses(const hs_table_layout_t *layout, hs_horse_visit_t visit, void *data, GError **error)
{
    const GArray *columns = layout->columns;
    g_autoptr(hs_row_parser_t) parser = hs_row_parser_new(layout);
    g_autoptr(hs_long_table_t) long_table =
        hs_column_with(columns, HS_COLUMN_TEST) != NULL ? hs_long_table_new() : NULL;
    g_autoptr(GArray) surveys = hs_surveys_new(layout);
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree hs_horse_row_t *horse = g_new0(hs_horse_row_t, 1);
    for (size_t i = 0; i < columns->len; i++) {
        const hs_table_column_t *column = hs_column_at(columns, i);
        horse->has_pedigree |= column->role >= HS_COLUMN_ANCESTOR;
        horse->has_genes |= hs_column_is_genetic(column) && column->role != HS_COLUMN_LOOK &&
                            column->genes.of[0].gene != layout->table->catalogue->sex;
    }
    reader_t reader = { layout->table, layout, columns,    visit,
                        data,          parser, long_table, surveys,
                        firsts,        words,  horse,      .size = strlen(layout->table->text) };
    const char *population = layout->table->options.population;
    g_autoptr(hs_groups_t) groups = reader.groups = population != NULL ? hs_groups_new() : NULL;
    reader.grouping = hs_grouping_column(columns);
    if (groups != NULL && hs_group_number(groups, population) == 0) {
        return hs_fail(error, "'population' is '%s', which names none.",
                       hs_excerpt(population).text);
    }
    return read_rows(&reader, error);
}

static hs_header_found_t
header_found(const hs_table_layout_t *layout)
{
    if (layout->columns == NULL) {
        return HS_NO_HEADER;
    }
    const hs_csv_row_t *next = layout->rows->pdata[MIN(layout->header + 1, layout->rows->len - 1)];
    return layout->columns->len > 1 && next->num_cells <= layout->columns->len ? HS_WHOLE_HEADER
                                                                               : HS_NARROW_HEADER;
}

GArray *
hs_horse_table_read(const hs_horse_table_t *table, hs_horse_visit_t visit, void *data,
                    GError **error)
{
    g_auto(hs_table_layout_t) layout = { .table = table };
    if (!hs_layout_read(&layout, error) || !read_horses(&layout, visit, data, error)) {
        if (table->markers == NULL) {
            hs_explain_foreign_format(table->text, table->path, header_found(&layout), error);
        }
        return NULL;
    }
    hs_progress_reach(table->options.progress, 1);
    return g_steal_pointer(&layout.columns);
}
