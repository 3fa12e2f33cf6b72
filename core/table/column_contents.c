#include "core/table/column_contents.h"

#include "core/spelling/genotype_parser.h"
#include "core/table/headings.h"
#include "core/text/words.h"

enum { SAMPLED_CELLS = 20, SURE_ROW_NUMBERS = 20 };

/* N/MY, or Xy/xy. */
static bool
has_pair_shape(const char *cell)
{
    const char *slash = strchr(cell, '/');
    if (slash == NULL || hs_cell_is_unread(cell)) {
        return g_str_equal(cell, "NN") || g_str_equal(cell, "nn");
    }
    return g_regex_match_simple(
               "^(n ?/ ?[a-z][\\w*]*|[a-z][\\w*]* ?/ ?n|([a-z])\\w* ?/ ?\\2\\w{0,3})$", cell,
               G_REGEX_CASELESS, 0) &&
           strlen(cell) < 14 && g_ascii_strcasecmp(cell, "y/n") != 0;
}

static bool
spells_a_gene(const hs_catalogue_t *catalogue, const char *cell, bool wholly)
{
    if (cell[strspn(cell, "0123456789 .,:/-")] == '\0') {
        return false;
    }
    g_autoptr(hs_genotype_parser_t) parser = hs_genotype_parser_new(catalogue, NULL);
    g_autofree hs_genotype_t *genotype = g_new0(hs_genotype_t, 1);
    return (hs_parse_horse(parser, cell, genotype, NULL) || !wholly) &&
           genotype->num_named > genotype->named[catalogue->sex->index];
}

bool
hs_looks_like_pairs(const hs_catalogue_t *catalogue, const char *cell)
{
    return has_pair_shape(cell) || spells_a_gene(catalogue, cell, true);
}

typedef bool (*cell_test_t)(const hs_table_layout_t *layout, const hs_table_column_t *column,
                            const char *cell);

/* How many of a sample of the column's cells pass. */
typedef struct {
    size_t passed, cells;
    const char *example;
} sample_t;

static sample_t
sample(const hs_table_layout_t *layout, size_t place, cell_test_t test)
{
    g_autoptr(GPtrArray) cells = hs_layout_cells(layout, place);
    sample_t result = { 0 };
    for (size_t i = 0; i < cells->len; i += 1 + cells->len / SAMPLED_CELLS, result.cells++) {
        if (test(layout, hs_column_at(layout->columns, place), cells->pdata[i]) &&
            result.passed++ == 0) {
            result.example = cells->pdata[i];
        }
    }
    return result;
}

static bool
mostly(sample_t self)
{
    return self.passed > 0 && 2 * self.passed >= self.cells;
}

static bool
is_pairs(const hs_table_layout_t *layout, G_GNUC_UNUSED const hs_table_column_t *column,
         const char *cell)
{
    return hs_looks_like_pairs(layout->catalogue, cell);
}

static bool
is_dose(G_GNUC_UNUSED const hs_table_layout_t *layout,
        G_GNUC_UNUSED const hs_table_column_t *column, const char *cell)
{
    return hs_is_dose_word(cell);
}

static bool
is_sex(G_GNUC_UNUSED const hs_table_layout_t *layout, G_GNUC_UNUSED const hs_table_column_t *column,
       const char *cell)
{
    bool stallion;
    return hs_sex_word(cell, &stallion) || hs_among_names(cell, HS_NAMES("m", "f"));
}

bool
hs_is_number_cell(const hs_table_column_t *column, const char *cell)
{
    return column->doubtful ? strpbrk(cell, G_CSET_DIGITS) != NULL
                            : g_ascii_isdigit(*cell) &&
                                  cell[strspn(cell, "0123456789 .,'%eE+\u00a0\u202f")] == '\0';
}

static bool
is_number(G_GNUC_UNUSED const hs_table_layout_t *layout, const hs_table_column_t *column,
          const char *cell)
{
    return hs_is_number_cell(column, cell);
}

/* Also "about 45", "45 (45%)", "ten", and a list of names under "Horses". */
static bool
could_count(G_GNUC_UNUSED const hs_table_layout_t *layout, const hs_table_column_t *column,
            const char *cell)
{
    return hs_is_number_cell(column, cell) ||
           (hs_heading_numbers(column->heading) == HS_NUMBERS_MAY_COUNT &&
            strpbrk(cell, ",;" G_CSET_DIGITS) != NULL) ||
           g_regex_match_simple(
               "^(about|around|approx\\.?|ca?\\.?|over|n ?=|[~<>x])? "
               "?(\\d[\\d,]*|one|two|three|four|"
               "five|six|seven|eight|nine|ten|eleven|twelve|twenty) ?(horses?|head|animals|mares?|"
               "stallions?|foals?|[x+]|\\(.*\\))?$",
               cell, G_REGEX_CASELESS, 0);
}

static bool
names_a_test(const hs_table_layout_t *layout, G_GNUC_UNUSED const hs_table_column_t *column,
             const char *cell)
{
    return hs_catalogue_resolve(layout->catalogue, cell).count > 0 ||
           hs_option_meaning(layout->options->columns, cell) != NULL;
}

static bool
is_result(const hs_table_layout_t *layout, const hs_table_column_t *column, const char *cell)
{
    g_autoptr(hs_genotype_parser_t) parser = hs_genotype_parser_new(layout->catalogue, NULL);
    hs_parsed_pair_t parsed[HS_MAX_NAMED_GENES];
    return hs_parse_test_result(parser, &column->genes, cell, parsed, NULL);
}

/* As under "MC1R_1", beside "MC1R_2". */
static bool
is_half_a_pair(const hs_table_layout_t *layout, const hs_table_column_t *column, const char *cell)
{
    g_autofree char *stem = g_strndup(column->heading, strcspn(column->heading, "_. -"));
    const hs_gene_t *gene = strlen(cell) < 6 ? hs_catalogue_lookup(layout->catalogue, stem) : NULL;
    hs_allele_t allele;
    return gene != NULL && hs_gene_require_allele(gene, cell, &allele, NULL);
}

/* A column headed "Markings" may hold "star and snip", and one headed "Code" stud-book numbers. */
static bool
suits_heading(const hs_table_layout_t *layout, const hs_table_column_t *column, const char *cell)
{
    if (strpbrk(cell, "/=") != NULL || (strlen(cell) < 4 && g_ascii_isalpha(*cell))) {
        return true;
    }
    if (column->role == HS_COLUMN_CODES) {
        return spells_a_gene(layout->catalogue, cell, false);
    }
    /* Under a lab test's name, anything at all is a result: 1, "affected", "non-grey". */
    const hs_gene_t *gene = column->genes.of[0].gene;
    return is_result(layout, column, cell) ||
           (gene->num_lab_names > 0 && gene->kind != HS_KIND_PERFORMANCE);
}

static bool
is_sex_column(const hs_table_layout_t *layout, const hs_table_column_t *column)
{
    return column->role == HS_COLUMN_GENE && column->genes.of[0].gene == layout->catalogue->sex;
}

static size_t
count_genetic(const hs_table_layout_t *layout, bool sex)
{
    size_t count = 0;
    for (size_t i = 0; i < layout->columns->len; i++) {
        const hs_table_column_t *column = hs_column_at(layout->columns, i);
        count += hs_column_is_genetic(column) && is_sex_column(layout, column) == sex;
    }
    return count;
}

static bool
names_horses(const hs_table_layout_t *layout)
{
    for (size_t i = 0; i < layout->columns->len; i++) {
        hs_column_role_t role = hs_column_at(layout->columns, i)->role;
        g_autoptr(GPtrArray) names =
            role == HS_COLUMN_NAME || role == HS_COLUMN_ID ? hs_layout_cells(layout, i) : NULL;
        if (names != NULL && names->len > 0) {
            return true;
        }
    }
    return false;
}

static bool
numbers_the_rows(const hs_table_layout_t *layout, size_t place)
{
    g_autoptr(GPtrArray) cells = hs_layout_cells(layout, place);
    uint64_t first = cells->len > 0 ? g_ascii_strtoull(cells->pdata[0], NULL, 10) : 0;
    for (size_t i = 1; i < cells->len; i++) {
        if (g_ascii_strtoull(cells->pdata[i], NULL, 10) != first + i) {
            return false;
        }
    }
    return first <= 1 && cells->len > 1;
}

/* Whether another column has a better claim to the same role. */
static bool
has_rival(const GArray *columns, const hs_table_column_t *column)
{
    for (size_t i = 0; i < columns->len; i++) {
        const hs_table_column_t *other = hs_column_at(columns, i);
        if (other != column && other->role == column->role &&
            (!other->doubtful || other < column || column->role == HS_COLUMN_COUNT)) {
            return true;
        }
    }
    return false;
}

static bool
earns_role(const hs_table_layout_t *layout, size_t place)
{
    const hs_table_column_t *column = hs_column_at(layout->columns, place);
    if (column->role == HS_COLUMN_GENE) {
        return mostly(sample(layout, place, is_result));
    }
    if (has_rival(layout->columns, column)) {
        return false;
    }
    if (column->role == HS_COLUMN_TEST) {
        return sample(layout, place, names_a_test).passed > 0 &&
               hs_column_with(layout->columns, HS_COLUMN_CODES) != NULL;
    }
    return column->role != HS_COLUMN_COUNT ||
           (mostly(sample(layout, place, is_number)) && !names_horses(layout) &&
            !numbers_the_rows(layout, place));
}

static void
settle_doubts(hs_table_layout_t *layout)
{
    GArray *columns = layout->columns;
    g_autofree bool *lost = g_new0(bool, columns->len);
    for (size_t i = 0; i < columns->len; i++) {
        lost[i] = hs_column_at(columns, i)->doubtful && !earns_role(layout, i);
    }
    for (size_t i = 0; i < columns->len; i++) {
        hs_table_column_t *column = hs_column_at(columns, i);
        if (lost[i]) {
            column->role = column->role >= HS_COLUMN_ANCESTOR ? HS_COLUMN_IGNORED : HS_COLUMN_OTHER;
        }
    }
    hs_table_column_t *results = hs_column_with(columns, HS_COLUMN_CODES);
    if (results != NULL && hs_column_with(columns, HS_COLUMN_TEST) != NULL) {
        results->role = HS_COLUMN_RESULT;
    }
}

/* Keeps the last of the genetic columns, so that its first cell explains what is wrong. */
static void
drop_if_misnamed(hs_table_layout_t *layout, size_t place)
{
    hs_table_column_t *column = hs_column_at(layout->columns, place);
    if ((column->role != HS_COLUMN_GENE && column->role != HS_COLUMN_CODES) || column->stated ||
        is_sex_column(layout, column) || count_genetic(layout, false) == 1) {
        return;
    }
    sample_t suited = sample(layout, place, suits_heading);
    if (suited.passed == 0 && suited.cells > 0) {
        column->role = HS_COLUMN_IGNORED;
        column->misnamed = true;
        hs_findings_add(layout->findings, HS_WARNING, "ignored-column", layout->where,
                        "The column '%s' holds no pairs of alleles, so it is ignored.",
                        column->heading);
    }
}

/* Its heading, or else its number. Free with g_free. */
static char *
column_label(const hs_table_layout_t *layout, size_t place)
{
    const char *heading = hs_column_at(layout->columns, place)->heading;
    return *heading != '\0' ? g_strdup(heading) : g_strdup_printf("%zu", place + 1);
}

static const char *
near_gene(const hs_table_layout_t *layout, const char *label)
{
    g_autofree char *lower = g_ascii_strdown(label, -1);
    return strlen(label) > 4 ? hs_catalogue_near_miss(layout->catalogue, lower) : NULL;
}

bool
hs_fail_on_pairs(const hs_table_layout_t *layout, size_t place, const char *cell, GError **error)
{
    g_autofree char *label = column_label(layout, place);
    g_autofree char *shown = hs_excerpt(cell);
    const char *near = near_gene(layout, label);
    g_autofree char *advice = hs_option_advice(layout->options, label,
                                               near != NULL                ? near
                                               : strchr(cell, ' ') != NULL ? "genotype"
                                                                           : "GENE");
    return hs_fail(error, "The column '%s' holds pairs, such as '%s', but %s. %s", label, shown,
                   hs_column_at(layout->columns, place)->misnamed
                       ? "its first rows hold something else"
                       : "its heading is no gene or test that herdsim knows",
                   advice);
}

/* Counts can run 1, 2, 3 too, so a short run needs a heading that says what it is. */
static bool
is_row_numbers(const hs_table_layout_t *layout, size_t place, hs_numbers_t kind)
{
    const char *heading = hs_column_at(layout->columns, place)->heading;
    return numbers_the_rows(layout, place) &&
           (names_horses(layout) ||
            hs_among_names(heading, HS_NAMES("", "no", "nr", "row", "row no", "row number", "index",
                                             "line", "unnamed 0")) ||
            (kind != HS_NUMBERS_MAY_COUNT &&
             layout->rows->len - layout->header > SURE_ROW_NUMBERS));
}

void
hs_warn_of_result(const hs_table_layout_t *layout, size_t place, const char *cell)
{
    g_autofree char *label = column_label(layout, place);
    const char *near = near_gene(layout, label);
    g_autofree char *advice =
        hs_option_advice(layout->options, label, near != NULL ? near : "GENE");
    hs_findings_add(layout->findings, HS_WARNING, "ignored-column", layout->where,
                    "The column '%s' is ignored, though '%.60s' looks like a result. %s", label,
                    cell, advice);
}

bool
hs_check_numbers(const hs_table_layout_t *layout, size_t place, GError **error)
{
    const hs_table_column_t *column = hs_column_at(layout->columns, place);
    hs_numbers_t kind =
        column->doubtful ? HS_NUMBERS_MAY_COUNT : hs_heading_numbers(column->heading);
    bool named = names_horses(layout);
    if ((named && kind == HS_NUMBERS_MEASURE) ||
        hs_column_with(layout->columns, HS_COLUMN_COUNT) != NULL ||
        is_row_numbers(layout, place, kind)) {
        return true;
    }
    g_autofree char *label = column_label(layout, place);
    g_autofree char *advice = hs_option_advice(layout->options, label, "count");
    if (named && kind == HS_NUMBERS_UNKNOWN) {
        hs_findings_add(layout->findings, HS_WARNING, "ignored-column", layout->where,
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

static bool
check_unread(hs_table_layout_t *layout, size_t place, GError **error)
{
    hs_table_column_t *column = hs_column_at(layout->columns, place);
    g_autofree char *label = column_label(layout, place);
    sample_t sexes = sample(layout, place, is_sex);
    if (sexes.passed > 0 && sexes.passed == sexes.cells && count_genetic(layout, true) == 0) {
        hs_read_heading(layout->catalogue, layout->catalogue->sex->key, column);
        hs_findings_add(layout->findings, HS_WARNING, "guessed-column", layout->where,
                        "The column '%s' is read as the horses' sex.", label);
        return true;
    }
    sample_t pairs = sample(layout, place, is_pairs);
    if (mostly(pairs)) {
        return hs_fail_on_pairs(layout, place, pairs.example, error);
    }
    if (mostly(sample(layout, place, is_half_a_pair))) {
        return hs_fail(error,
                       "The column '%s' holds single alleles. Put both of a gene's alleles in one "
                       "cell, as in A/a.",
                       label);
    }
    sample_t doses = sample(layout, place, is_dose);
    const char *near = near_gene(layout, label);
    /* Beside a test's result, "Carrier" only repeats it. */
    if (pairs.passed > 0 ||
        (mostly(doses) && hs_column_with(layout->columns, HS_COLUMN_RESULT) == NULL)) {
        column->pairs_judged = true;
        hs_warn_of_result(layout, place, pairs.passed > 0 ? pairs.example : doses.example);
    } else if (near != NULL) {
        hs_findings_add(layout->findings, HS_WARNING, "ignored-column", layout->where,
                        "The column '%s' is ignored. Did you mean '%s'?", label, near);
    }
    column->numbers_judged = mostly(sample(layout, place, could_count));
    return !column->numbers_judged || hs_check_numbers(layout, place, error);
}

bool
hs_check_contents(hs_table_layout_t *layout, GError **error)
{
    settle_doubts(layout);
    for (size_t i = layout->columns->len; i-- > 0;) {
        drop_if_misnamed(layout, i);
    }
    for (size_t i = 0; i < layout->columns->len; i++) {
        if (hs_column_at(layout->columns, i)->role == HS_COLUMN_OTHER &&
            !check_unread(layout, i, error)) {
            return false;
        }
    }
    return true;
}
