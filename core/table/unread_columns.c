#include "core/table/unread_columns.h"

#include "core/table/cells.h"
#include "core/table/headings.h"
#include "core/text/words.h"

/* Parsing a cell is slow, so each text is tried once. Past a column's first texts, only those
 * shaped like a pair are. */
enum { FIRST_TEXTS = 50, MAX_TEXTS = 2000, LONGEST_PAIR = 13 };
enum { FEW_TEXTS = 3, SURE_ROW_NUMBERS = 20 };

typedef enum { UNTRIED, WORDS, COUNT, PAIR, ALLELE, DOSE, NOTHING, NUM_KINDS } kind_t;

/* The kinds of cell that a column holds. */
typedef struct {
    const hs_table_layout_t *layout;
    hs_table_column_t *column;
    hs_numbers_t numbers; /* what its heading says of them */
    bool is_sample;
    GHashTable *kinds; /* by text */
    size_t num_texts;  /* different ones, of words */
    uint64_t cells[NUM_KINDS];
    char *first[NUM_KINDS];
    int first_line[NUM_KINDS];
} survey_t;

static void
clear_survey(gpointer data)
{
    survey_t *self = data;
    g_hash_table_unref(self->kinds);
    for (size_t kind = 0; kind < NUM_KINDS; kind++) {
        g_free(self->first[kind]);
    }
}

GArray *
hs_surveys_new(const hs_table_layout_t *layout)
{
    GArray *surveys = hs_owning_array(survey_t, clear_survey);
    HS_FOR_EACH (hs_table_column_t, column, layout->columns) {
        if (column->role == HS_COLUMN_OTHER || column->misnamed) {
            survey_t survey = { layout, column, hs_heading_numbers(column->heading),
                                .kinds =
                                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
            g_array_append_val(surveys, survey);
        }
    }
    return surveys;
}

static bool
is_plain_number(const char *cell)
{
    const char *rest = cell;
    while (g_ascii_isdigit(*rest)) {
        rest++;
    }
    return rest > cell &&
           (*rest == '\0' || rest[strspn(rest, "0123456789 .,'%eE+\u00a0\u202f")] == '\0');
}

/* Under a heading such as N any digit will do, and under "Horses" a list of names. */
static bool
could_count(const survey_t *self, const char *cell)
{
    bool may_count = self->numbers == HS_NUMBERS_MAY_COUNT;
    return ((may_count || self->column->tentative) &&
            strpbrk(cell, may_count ? ",;" G_CSET_DIGITS : G_CSET_DIGITS) != NULL) ||
           hs_cell_is_worded_count(cell);
}

static bool
could_be_a_pair(const char *cell)
{
    size_t length = strnlen(cell, LONGEST_PAIR + 1);
    return g_ascii_isalpha(*cell) && length <= LONGEST_PAIR &&
           (strchr(cell, '/') != NULL || (length <= 4 && g_ascii_isalpha(cell[1])));
}

/* As under "MC1R_1", beside "MC1R_2". */
static bool
is_lone_allele(const hs_catalogue_t *catalogue, const char *heading, const char *cell)
{
    g_autofree char *stem = g_strndup(heading, strcspn(heading, "_. -"));
    const hs_gene_t *gene = strlen(cell) < 6 ? hs_catalogue_lookup(catalogue, stem) : NULL;
    hs_allele_t allele;
    return gene != NULL && hs_gene_require_allele(gene, cell, &allele, NULL);
}

static kind_t
classify(survey_t *self, const char *cell)
{
    if (*cell == '\0' || is_plain_number(cell)) {
        return *cell == '\0' ? NOTHING : COUNT;
    }
    size_t tried = g_hash_table_size(self->kinds);
    bool worth_parsing = tried < FIRST_TEXTS || could_be_a_pair(cell);
    kind_t kind =
        worth_parsing ? (kind_t) GPOINTER_TO_INT(g_hash_table_lookup(self->kinds, cell)) : UNTRIED;
    if (kind != UNTRIED) {
        return kind;
    }
    bool counts = could_count(self, cell);
    if (!worth_parsing || tried >= MAX_TEXTS) {
        return counts ? COUNT : WORDS;
    }
    const hs_catalogue_t *catalogue = self->layout->table->catalogue;
    kind = hs_cell_is_unread(cell)                                  ? NOTHING
           : hs_looks_like_pairs(catalogue, cell)                   ? PAIR
           : is_lone_allele(catalogue, self->column->heading, cell) ? ALLELE
           : counts                                                 ? COUNT
           : hs_is_dose_word(cell)                                  ? DOSE
                                                                    : WORDS;
    self->num_texts += kind == WORDS;
    g_hash_table_insert(self->kinds, g_strdup(cell), GINT_TO_POINTER(kind));
    return kind;
}

static void
add_cell(survey_t *self, const char *cell, int line)
{
    kind_t kind = classify(self, cell);
    if (self->cells[kind]++ == 0) {
        self->first[kind] = g_strdup(cell);
        self->first_line[kind] = line;
    }
}

void
hs_surveys_add_row(GArray *surveys, const hs_csv_row_t *row)
{
    HS_FOR_EACH (survey_t, survey, surveys) {
        add_cell(survey, hs_csv_cell(row, survey->column->place), row->line);
    }
}

/* A whole column that repeats a few texts, such as "not done", is no column of notes. But a lone Y
 * or N among them is weak evidence. */
static bool
is_column_of(const survey_t *self, kind_t kind)
{
    bool placeholders = !self->is_sample && kind != ALLELE && self->num_texts <= FEW_TEXTS &&
                        self->cells[WORDS] > self->num_texts;
    return self->cells[kind] > 0 && (self->cells[kind] >= self->cells[WORDS] || placeholders);
}

/* The gene that the label may be a misspelling of, or else `otherwise`. */
static const char *
near_gene(const survey_t *self, const char *label, const char *otherwise)
{
    g_autofree char *lower = g_ascii_strdown(label, -1);
    const char *near =
        strlen(label) > 4 ? hs_catalogue_near_miss(self->layout->table->catalogue, lower) : NULL;
    return near != NULL ? near : otherwise;
}

static bool
check_pairs(const survey_t *self, const char *label, GError **error)
{
    const hs_table_layout_t *layout = self->layout;
    bool refused = is_column_of(self, PAIR);
    /* Beside a test's result, "Carrier" only repeats it. */
    bool doses =
        is_column_of(self, DOSE) && hs_column_with(layout->columns, HS_COLUMN_RESULT) == NULL;
    const char *cell = self->first[self->cells[PAIR] == 0 && doses ? DOSE : PAIR];
    if (cell == NULL) {
        return true;
    }
    const char *meaning =
        near_gene(self, label, refused && strchr(cell, ' ') != NULL ? "genotype" : "GENE");
    g_autofree char *advice = hs_option_advice(&layout->table->options, label, meaning);
    if (refused) {
        return hs_fail(error, "The column '%s' holds pairs, such as '%s', but %s. %s", label,
                       hs_excerpt(cell).text,
                       self->column->misnamed ? "its first rows hold something else"
                                              : "its heading is no gene or test that herdsim knows",
                       advice);
    }
    if (!self->column->warned) {
        self->column->warned = true;
        hs_findings_add(layout->table->findings, HS_WARNING, "ignored-column", layout->where,
                        "The column '%s' is ignored, though '%s' looks like a result. %s", label,
                        hs_excerpt(cell).text, advice);
    }
    return true;
}

/* A name belongs to one horse, and so do its per-copy values. */
static bool
lists_single_horses(const hs_table_layout_t *layout)
{
    HS_FOR_EACH (const hs_table_column_t, column, layout->columns) {
        if (hs_same_letters(column->heading, "epigenome")) {
            return true;
        }
    }
    return hs_layout_names_horses(layout);
}

static bool
check_counts(const survey_t *self, const char *label, GError **error)
{
    const hs_table_layout_t *layout = self->layout;
    hs_numbers_t kind = self->column->tentative ? HS_NUMBERS_MAY_COUNT : self->numbers;
    bool named = lists_single_horses(layout);
    /* Counts can run 1, 2, 3 too, so a short run needs a heading that says what it is. */
    bool may_number_rows =
        named ||
        hs_among_names(self->column->heading,
                       HS_NAMES("", "no", "nr", "row", "row no", "row number", "index", "line",
                                "unnamed 0")) ||
        (kind != HS_NUMBERS_MAY_COUNT && layout->rows->len - layout->header > SURE_ROW_NUMBERS);
    if ((named && kind == HS_NUMBERS_MEASURE) || layout->table->markers != NULL ||
        hs_column_with(layout->columns, HS_COLUMN_COUNT) != NULL ||
        (may_number_rows && hs_column_numbers_rows(layout, self->column))) {
        return true;
    }
    g_autofree char *advice = hs_option_advice(&layout->table->options, label, "count");
    if (named && kind == HS_NUMBERS_UNKNOWN) {
        hs_findings_add(layout->table->findings, HS_WARNING, "ignored-column", layout->where,
                        "The numbers in the column '%s' are ignored: each row is taken as one "
                        "horse. %s",
                        label, advice);
        return true;
    }
    return hs_fail(error,
                   "The column '%s' holds numbers, which could be how many horses each row stands "
                   "for. %s",
                   label, advice);
}

/* The kind of cell that it is refused for, or NOTHING. */
static kind_t
check_column(const survey_t *self, GError **error)
{
    g_autofree char *label = hs_column_label(self->column);
    if (!check_pairs(self, label, error)) {
        return PAIR;
    }
    if (self->column->misnamed) {
        return NOTHING;
    }
    if (is_column_of(self, ALLELE)) {
        (void) hs_fail(error,
                       "The column '%s' holds single alleles. Put both of a gene's alleles in one "
                       "cell, as in A/a.",
                       label);
        return ALLELE;
    }
    const char *near =
        self->is_sample && !self->column->warned ? near_gene(self, label, NULL) : NULL;
    /* Without a pair under it, "Mane colour" or "Guardian" is no slip for a class gene. */
    if (near != NULL && hs_catalogue_find(self->layout->table->catalogue, near)->since == NULL) {
        hs_findings_add(self->layout->table->findings, HS_WARNING, "ignored-column",
                        self->layout->where, "The column '%s' is ignored. Did you mean '%s'?",
                        label, near);
    }
    return is_column_of(self, COUNT) && !check_counts(self, label, error) ? COUNT : NOTHING;
}

bool
hs_surveys_check(const GArray *surveys, GError **error)
{
    HS_FOR_EACH (const survey_t, survey, surveys) {
        kind_t kind = check_column(survey, error);
        if (kind != NOTHING) {
            g_prefix_error(error, "%s:%d: ", survey->layout->table->path, survey->first_line[kind]);
            return false;
        }
    }
    return true;
}

bool
hs_check_unread_sample(const hs_table_layout_t *layout, GError **error)
{
    g_autoptr(GArray) surveys = hs_surveys_new(layout);
    HS_FOR_EACH (survey_t, survey, surveys) {
        g_autoptr(GPtrArray) cells = hs_column_cells(layout, survey->column, true);
        survey->is_sample = true;
        for (size_t k = 0; k < cells->len && !survey->column->misnamed; k++) {
            add_cell(survey, cells->pdata[k], layout->header_line);
        }
    }
    return hs_surveys_check(surveys, error);
}
