#include "core/table/row_parser.h"

#include "core/spelling/genotype_parser.h"
#include "core/table/cells.h"
#include "core/text/words.h"

/* A test, and the results that it has been seen to have. */
typedef struct {
    hs_named_genes_t genes; /* none if it is ignored */
    GHashTable *results;    /* from a cell's text to its result_t */
} test_t;

typedef struct {
    hs_parsed_pair_t parsed[HS_MAX_NAMED_GENES];
    bool gelded;
} result_t;

struct hs_row_parser {
    const hs_horse_table_t *table;
    const hs_table_layout_t *layout;
    hs_genotype_parser_t *parser;
    GPtrArray *by_column;           /* test_t */
    GHashTable *by_name;            /* with one test to a row */
    GHashTable *looks;              /* from a cell's text to its hs_description_t */
    const hs_table_column_t *tests; /* their column, or NULL */
};

/* On cells this short and freshly written, strcmp takes a tenth of the time of reading a table. */
static gboolean
same_cell(gconstpointer first, gconstpointer second)
{
    const char *a = first, *b = second;
    for (; *a != '\0' && *a == *b; a++) {
        b++;
    }
    return *a == *b;
}

static test_t *
test_new(hs_named_genes_t genes)
{
    test_t test = { genes, g_hash_table_new_full(g_str_hash, same_cell, g_free, g_free) };
    return g_memdup2(&test, sizeof test);
}

static void
test_free(gpointer test)
{
    g_hash_table_unref(((test_t *) test)->results);
    g_free(test);
}

static void
look_free(gpointer look)
{
    hs_description_clear(look);
    g_free(look);
}

hs_row_parser_t *
hs_row_parser_new(const hs_table_layout_t *layout)
{
    const hs_horse_table_t *table = layout->table;
    hs_row_parser_t *self = g_new(hs_row_parser_t, 1);
    *self = (hs_row_parser_t){
        .table = table,
        .layout = layout,
        .parser = hs_genotype_parser_new(table->catalogue, table->findings),
        .by_column = g_ptr_array_new_with_free_func(test_free),
        .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, test_free),
        .looks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, look_free),
        .tests = hs_column_with(layout->columns, HS_COLUMN_TEST),
    };
    for (size_t i = 0; i < layout->columns->len; i++) {
        g_ptr_array_add(self->by_column, test_new(hs_column_at(layout->columns, i)->genes));
    }
    return self;
}

void
hs_row_parser_free(hs_row_parser_t *self)
{
    hs_genotype_parser_free(self->parser);
    g_ptr_array_unref(self->by_column);
    g_hash_table_unref(self->by_name);
    g_hash_table_unref(self->looks);
    g_free(self);
}

typedef struct {
    size_t place;
    int header_line;
    bool has_f, has_s;
} initials_t;

static bool
note_initial(const hs_csv_row_t *row, void *data, G_GNUC_UNUSED GError **error)
{
    initials_t *initials = data;
    const char *cell = row->line > initials->header_line ? hs_csv_cell(row, initials->place) : "";
    initials->has_f |= g_ascii_strcasecmp(cell, "f") == 0;
    initials->has_s |= g_ascii_strcasecmp(cell, "s") == 0;
    return true;
}

static const char *
refuse_sex_code(const hs_row_parser_t *self, const char *cell, GError **error)
{
    bool number = g_ascii_isdigit(*cell);
    const char *stallion = number ? "1" : "S";
    const char *mare = !number ? cell : *cell == '0' ? "0" : "2";
    g_autofree char *option =
        g_strdup_printf(self->table->options.in_scenario
                            ? "founders: {table: FILE, sexes: {%s: stallion, %s: mare}}"
                            : "--sex %s=stallion --sex %s=mare",
                        stallion, mare);
    return hs_fail_null(
        error, "'%s' %s. Write mare or stallion, or say what the codes mean, as in %s.", cell,
        number ? "is a code, and records differ on which sex has which" : "could be mare or male",
        option);
}

/* M is a male beside F, and a mare beside S, where F is a filly. */
static const char *
expand_sex(const hs_row_parser_t *self, size_t place, const char *cell, GError **error)
{
    const char *stated = hs_option_meaning(self->table->options.sexes, cell);
    if (stated != NULL) {
        return stated;
    }
    if (g_ascii_isdigit(*cell)) {
        return refuse_sex_code(self, cell, error);
    }
    static const char *const sexes[][2] = {
        { "f", "mare" }, { "s", "stallion" }, { "c", "stallion" }, { "g", "gelding" }
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sexes); i++) {
        if (g_ascii_strcasecmp(cell, sexes[i][0]) == 0) {
            return sexes[i][1];
        }
    }
    if (g_ascii_strcasecmp(cell, "m") != 0) {
        return cell;
    }
    initials_t initials = { .place = place, .header_line = self->layout->header_line };
    hs_csv_each(self->table->text, self->table->path, note_initial, &initials, NULL);
    if (initials.has_f == initials.has_s) {
        return refuse_sex_code(self, cell, error);
    }
    return initials.has_s ? "mare" : "stallion";
}

static const result_t *
parse_result(hs_row_parser_t *self, const test_t *test, size_t place, const char *cell,
             GError **error)
{
    result_t result = { 0 };
    const char *word = cell;
    if (test->genes.of[0].gene == self->table->catalogue->sex && !hs_cell_is_unread(cell)) {
        word = expand_sex(self, place, cell, error);
        if (word == NULL) {
            return NULL;
        }
        result.gelded = hs_says_gelding(word);
    }
    for (size_t i = 0; i < test->genes.count; i++) {
        result.parsed[i] = (hs_parsed_pair_t){ .gene = test->genes.of[i].gene,
                                               .alleles = { HS_UNREAD, HS_UNREAD } };
    }
    if (!hs_cell_is_unread(word) &&
        !hs_parse_test_result(self->parser, &test->genes, word, result.parsed, error)) {
        return NULL;
    }
    result_t *cached = g_memdup2(&result, sizeof result);
    g_hash_table_insert(test->results, g_strdup(cell), cached);
    return cached;
}

static bool
read_result(hs_row_parser_t *self, const test_t *test, size_t place, const char *cell,
            hs_horse_row_t *horse, GError **error)
{
    const result_t *result = g_hash_table_lookup(test->results, cell);
    result = result != NULL ? result : parse_result(self, test, place, cell, error);
    horse->gelded |= result != NULL && result->gelded;
    return result != NULL &&
           hs_genotype_add_all(&horse->genotype, result->parsed, test->genes.count, error);
}

static const test_t *
find_test(hs_row_parser_t *self, const char *name, GError **error)
{
    const hs_table_options_t *options = &self->table->options;
    test_t *test = g_hash_table_lookup(self->by_name, name);
    if (test != NULL) {
        return test;
    }
    bool ignored = hs_option_ignores(options, name);
    const char *stated = hs_option_meaning(options->columns, name);
    hs_named_genes_t genes =
        hs_catalogue_resolve(self->table->catalogue, stated != NULL ? stated : name);
    if (genes.count == 0 && !ignored) {
        const char *near = hs_catalogue_near_miss(self->table->catalogue, name);
        hs_phrase_t shown = hs_excerpt(name);
        g_autofree char *advice =
            hs_option_advice(options, shown.text, near != NULL ? near : "GENE");
        return hs_fail_null(
            error, "This is the result of '%s', which is no gene or test that herdsim knows. %s",
            shown.text, advice);
    }
    test = test_new(ignored ? (hs_named_genes_t){ 0 } : genes);
    g_hash_table_insert(self->by_name, g_strdup(name), test);
    return test;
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
    g_autofree char *plain =
        g_str_is_ascii(cell) ? NULL : g_utf8_normalize(cell, -1, G_NORMALIZE_ALL_COMPOSE);
    return hs_parse_count(plain != NULL ? plain : cell, 0, HS_MAX_HORSES, count, error);
}

static bool
read_look(hs_row_parser_t *self, const char *heading, const char *cell, hs_horse_row_t *horse,
          GError **error)
{
    hs_description_t *read = g_hash_table_lookup(self->looks, cell);
    if (read == NULL) {
        read = g_new0(hs_description_t, 1);
        g_hash_table_insert(self->looks, g_strdup(cell), read);
        g_autoptr(GError) cause = NULL;
        if (!hs_description_read_look(read, self->table->catalogue, cell, &cause)) {
            return hs_fail(error,
                           self->table->options.in_scenario
                               ? "%s Mend '%s', or leave the column out with founders: {table: "
                                 "FILE, ignore: ['%s']}."
                               : "%s Mend '%s', or leave the column out with --ignore '%s'.",
                           cause->message, hs_excerpt(cell).text, heading);
        }
    }
    if (horse->look != NULL && !g_str_equal(horse->look_name, read->look_name)) {
        return hs_fail(error, "The horse is '%s' here, but '%s' in an earlier row.",
                       read->look_name, horse->look_name);
    }
    horse->look = read->look;
    horse->look_name = read->look_name;
    return true;
}

static bool
read_cell(hs_row_parser_t *self, const hs_csv_row_t *row, size_t place, hs_horse_row_t *horse,
          GError **error)
{
    const char *cell = hs_csv_cell(row, place);
    const test_t *test;
    const hs_table_column_t *column = hs_column_at(self->layout->columns, place);
    switch (column->role) {
    case HS_COLUMN_GENE:
        return read_result(self, self->by_column->pdata[place], place, cell, horse, error);
    case HS_COLUMN_RESULT:
        if (*cell == '\0' && *hs_csv_cell(row, self->tests->place) == '\0') {
            return true;
        }
        test = find_test(self, hs_csv_cell(row, self->tests->place), error);
        return test != NULL &&
               (test->genes.count == 0 || read_result(self, test, place, cell, horse, error));
    case HS_COLUMN_CODES:
        horse->has_code = !hs_cell_is_unread(cell);
        horse->gelded |= hs_says_gelding(cell);
        return !horse->has_code || hs_parse_horse(self->parser, cell, &horse->genotype, error);
    case HS_COLUMN_LOOK:
        return hs_cell_is_unread(cell) || read_look(self, column->heading, cell, horse, error);
    case HS_COLUMN_COUNT:
        return read_count(cell, &horse->count, error);
    default:
        return true;
    }
}

bool
hs_row_parser_read(hs_row_parser_t *self, const hs_csv_row_t *row, hs_horse_row_t *horse,
                   GError **error)
{
    for (size_t i = 0; i < self->layout->columns->len; i++) {
        if (!read_cell(self, row, i, horse, error)) {
            g_prefix_error(error, "column '%s': ", hs_column_at(self->layout->columns, i)->heading);
            return false;
        }
    }
    return true;
}
