#include "core/table/column_roles.h"

#include "core/spelling/genotype_parser.h"
#include "core/table/cells.h"
#include "core/table/headings.h"

typedef bool (*cell_test_t)(const hs_horse_table_t *table, const hs_table_column_t *column,
                            const char *cell);

/* Of a sample of the column's cells; NaN if it has none. */
static double
share_passing(const hs_table_layout_t *layout, const hs_table_column_t *column, cell_test_t test)
{
    g_autoptr(GPtrArray) cells = hs_column_cells(layout, column, true);
    double passed = 0;
    for (size_t i = 0; i < cells->len; i++) {
        passed += test(layout->table, column, cells->pdata[i]);
    }
    return passed / cells->len;
}

static bool
is_sex(G_GNUC_UNUSED const hs_horse_table_t *table, G_GNUC_UNUSED const hs_table_column_t *column,
       const char *cell)
{
    bool stallion;
    return hs_sex_word(cell, &stallion) || hs_among_names(cell, HS_NAMES("m", "f"));
}

/* Whether a cell is what the column's role calls for. */
static bool
fits_role(const hs_horse_table_t *table, const hs_table_column_t *column, const char *cell)
{
    if (column->role == HS_COLUMN_COUNT) {
        return strpbrk(cell, G_CSET_DIGITS) != NULL;
    }
    if (column->role == HS_COLUMN_TEST) {
        return hs_catalogue_resolve(table->catalogue, cell).count > 0 ||
               hs_option_meaning(table->options.columns, cell) != NULL;
    }
    if (column->role == HS_COLUMN_LOOK) {
        g_auto(hs_description_t) described = { 0 };
        return hs_description_read_look(&described, table->catalogue, cell, NULL);
    }
    if (column->role == HS_COLUMN_CODES) {
        return hs_cell_has_genotype(table->catalogue, cell, false);
    }
    g_autoptr(hs_genotype_parser_t) parser = hs_genotype_parser_new(table->catalogue, NULL);
    hs_parsed_pair_t parsed[HS_MAX_NAMED_GENES];
    return hs_parse_test_result(parser, &column->genes, cell, parsed, NULL);
}

/* A column headed "Markings" may hold "star and snip", and one headed "Code" stud-book numbers. */
static bool
could_be_genetic(const hs_horse_table_t *table, const hs_table_column_t *column, const char *cell)
{
    /* Under a lab test's name, anything at all is a result: 1, "affected", "non-grey". */
    const hs_gene_t *gene = column->genes.of[0].gene;
    return strpbrk(cell, "/=") != NULL || (strlen(cell) < 4 && g_ascii_isalpha(*cell)) ||
           fits_role(table, column, cell) ||
           (gene != NULL && gene->num_lab_names > 0 && gene->kind != HS_KIND_PERFORMANCE);
}

static bool
is_sex_column(const hs_table_layout_t *layout, const hs_table_column_t *column)
{
    return column->role == HS_COLUMN_GENE &&
           column->genes.of[0].gene == layout->table->catalogue->sex;
}

static size_t
count_genetic(const hs_table_layout_t *layout, bool sex)
{
    size_t count = 0;
    HS_FOR_EACH (const hs_table_column_t, column, layout->columns) {
        count += hs_column_is_genetic(column) && column->role != HS_COLUMN_LOOK &&
                 is_sex_column(layout, column) == sex;
    }
    return count;
}

/* Whether another column has a better claim to the same role. */
static bool
is_outranked(const GArray *columns, const hs_table_column_t *column)
{
    HS_FOR_EACH (const hs_table_column_t, other, columns) {
        if (other != column && other->role == column->role &&
            (!other->tentative || other < column || column->role == HS_COLUMN_COUNT)) {
            return true;
        }
    }
    return false;
}

/* Not "yes" or "no", which any column may hold. */
static bool
holds_alleles(const hs_horse_table_t *table, const hs_table_column_t *column, const char *cell)
{
    return !hs_is_dose_word(cell) && fits_role(table, column, cell);
}

/* Where genotypes are all that is needed, "Colour" beside them seldom names all that is seen. */
static bool
colours_are_notes(const hs_table_layout_t *layout)
{
    return !layout->table->needs_looks && count_genetic(layout, false) > 0;
}

static bool
is_confirmed(const hs_table_layout_t *layout, const hs_table_column_t *column)
{
    if (column->role == HS_COLUMN_GENE) {
        return share_passing(layout, column, fits_role) >= 0.5 &&
               (column->genes.of[0].gene->since == NULL ||
                share_passing(layout, column, holds_alleles) > 0);
    }
    if (column->role == HS_COLUMN_LOOK) {
        return !colours_are_notes(layout);
    }
    if (column->role == HS_COLUMN_GROUP) {
        return true;
    }
    if (is_outranked(layout->columns, column)) {
        return false;
    }
    if (column->role == HS_COLUMN_TEST) {
        return share_passing(layout, column, fits_role) > 0 &&
               hs_column_with(layout->columns, HS_COLUMN_CODES) != NULL;
    }
    return column->role != HS_COLUMN_COUNT ||
           (share_passing(layout, column, fits_role) >= 0.5 && !hs_layout_names_horses(layout) &&
            !hs_column_numbers_rows(layout, column));
}

static bool
is_pair_or_sex(const hs_horse_table_t *table, const hs_table_column_t *column, const char *cell)
{
    bool stallion;
    return (strchr(cell, '/') != NULL && hs_looks_like_pairs(table->catalogue, cell)) ||
           (column->tentative ? is_sex(table, column, cell) : hs_sex_word(cell, &stallion));
}

/* Under "Population" or "Herd", numbers that seldom repeat may be how many horses there are. */
static bool
names_groups(const hs_table_layout_t *layout, const hs_table_column_t *column)
{
    g_autoptr(GPtrArray) cells = hs_column_cells(layout, column, false);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    HS_FOR_EACH_POINTER (char, cell, cells) {
        if (hs_cell_is_worded_count(cell)) {
            g_hash_table_add(numbers, cell);
        }
    }
    bool may_count = 2 * g_hash_table_size(numbers) > cells->len &&
                     !hs_layout_names_horses(layout) &&
                     hs_column_with(layout->columns, HS_COLUMN_COUNT) == NULL;
    return !may_count && !(share_passing(layout, column, is_pair_or_sex) == 1);
}

/* One that is stated; or else a herd, a breed, or a stud or the like, in that order. */
static void
choose_grouping(const hs_table_layout_t *layout)
{
    const hs_horse_table_t *table = layout->table;
    hs_table_column_t *best = NULL;
    int best_rank = 0;
    HS_FOR_EACH (hs_table_column_t, column, layout->columns) {
        bool is_group = column->role == HS_COLUMN_GROUP;
        if (is_group && !column->stated && table->markers == NULL &&
            !names_groups(layout, column)) {
            column->role = HS_COLUMN_OTHER;
            column->tentative = false;
        } else if (is_group || column->role == HS_COLUMN_BREED) {
            int rank = 3 * column->stated + (!is_group ? 2 : column->tentative ? 1 : 3);
            best = rank > best_rank ? column : best;
            best_rank = MAX(rank, best_rank);
        }
    }
    if (best != NULL) {
        best->groups =
            table->needs_groups || table->options.population != NULL || table->markers != NULL;
    }
}

static void
drop_unconfirmed(hs_table_layout_t *layout)
{
    GArray *columns = layout->columns;
    g_autofree bool *lost = g_new0(bool, columns->len);
    for (size_t i = 0; i < columns->len; i++) {
        lost[i] =
            hs_column_at(columns, i)->tentative && !is_confirmed(layout, hs_column_at(columns, i));
    }
    for (size_t i = 0; i < columns->len; i++) {
        hs_table_column_t *column = hs_column_at(columns, i);
        if (lost[i]) {
            column->colour_note = column->role == HS_COLUMN_LOOK;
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
drop_if_misnamed(const hs_table_layout_t *layout, hs_table_column_t *column)
{
    if (column->role == HS_COLUMN_LOOK && !column->stated && colours_are_notes(layout) &&
        share_passing(layout, column, fits_role) == 0) {
        column->role = HS_COLUMN_IGNORED;
        column->colour_note = true;
        hs_findings_add(layout->table->findings, HS_WARNING, "ignored-column", layout->where,
                        "The column '%s' holds no look that herdsim knows, so it is ignored.",
                        column->heading);
    }
    if ((column->role == HS_COLUMN_GENE || column->role == HS_COLUMN_CODES) && !column->stated &&
        !is_sex_column(layout, column) && count_genetic(layout, false) > 1 &&
        share_passing(layout, column, could_be_genetic) == 0) {
        column->role = HS_COLUMN_IGNORED;
        column->misnamed = true;
        hs_findings_add(layout->table->findings, HS_WARNING, "ignored-column", layout->where,
                        "The column '%s' holds no pairs of alleles, so it is ignored.",
                        column->heading);
    }
}

void
hs_confirm_roles(hs_table_layout_t *layout)
{
    drop_unconfirmed(layout);
    choose_grouping(layout);
    for (size_t i = layout->columns->len; i-- > 0;) {
        drop_if_misnamed(layout, hs_column_at(layout->columns, i));
    }
    const hs_catalogue_t *catalogue = layout->table->catalogue;
    HS_FOR_EACH (hs_table_column_t, column, layout->columns) {
        if (column->role == HS_COLUMN_OTHER && share_passing(layout, column, is_sex) == 1 &&
            count_genetic(layout, true) == 0) {
            g_autofree char *label = hs_column_label(column);
            hs_read_heading(catalogue, catalogue->sex->key, column);
            hs_findings_add(layout->table->findings, HS_WARNING, "guessed-column", layout->where,
                            "The column '%s' is read as the horses' sex.", label);
        }
    }
}
