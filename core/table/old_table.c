/* The lists of words here are those of 0.1.0, and never grow. */
#include "core/table/old_table.h"

#include "core/spelling/genotype_parser.h"
#include "core/table/cells.h"
#include "core/table/row_parser.h"
#include "core/text/words.h"

enum { HEAD_ROWS = 200, MAX_TITLE_ROWS = 50, SURE_HEADER = 4, LONGEST_SPACED_PAIR = 9 };

static bool
is_tested_variant(const hs_gene_t *gene, const char *name)
{
    return gene->phase == HS_NATURAL &&
           (gene->kind == HS_KIND_COAT || gene->kind == HS_KIND_DISORDER) && strlen(name) > 2 &&
           hs_among_names(name, (const char *const *) gene->alleles) &&
           !hs_same_letters(name, gene->alleles[gene->default_allele]);
}

static hs_named_genes_t
named_genes(const hs_catalogue_t *catalogue, const char *name)
{
    bool known =
        hs_among_names(name, HS_NAMES("gender", "red factor", "black", "red", "cream", "pearl",
                                      "sunshine", "snowdrop", "appaloosa", "lp", "frame",
                                      "frame overo", "overo", "lwo", "olws", "sabino", "sabino 1"));
    size_t variants = 0;
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, i);
        if (gene == hs_catalogue_find(catalogue, lower) || hs_same_name(name, gene->key) ||
            hs_among_names(name, HS_NAMES(gene->key, gene->name))) {
            return hs_catalogue_resolve(catalogue, gene->key);
        }
        known |= gene->symbols != NULL && hs_among_names(name, (const char *const *) gene->symbols);
        variants += is_tested_variant(gene, name);
    }
    return known || variants == 1 ? hs_catalogue_resolve(catalogue, name) : (hs_named_genes_t){ 0 };
}

/* Also reads "Agouti (ASIP)" and "ASIP genotype". */
static hs_named_genes_t
heading_genes(const hs_catalogue_t *catalogue, const char *heading)
{
    hs_named_genes_t found = named_genes(catalogue, heading);
    g_autofree char *lower = g_ascii_strdown(heading, -1);
    for (const char *const *ending = HS_NAMES("genotype", "gene", "locus", "result");
         found.count == 0 && *ending != NULL; ending++) {
        if (g_str_has_suffix(lower, *ending)) {
            lower[strlen(lower) - strlen(*ending)] = '\0';
            found = named_genes(catalogue, g_strchomp(lower));
        }
    }
    g_auto(GStrv) parts = g_strsplit_set(lower, "()", 3);
    for (size_t i = 0; found.count == 0 && i < 2 && g_strv_length(parts) == 3; i++) {
        found = named_genes(catalogue, g_strstrip(parts[i]));
    }
    return found;
}

static GArray *
read_header(const hs_catalogue_t *catalogue, const hs_csv_row_t *row)
{
    GArray *columns = hs_columns_new();
    for (char **cell = row->cells; *cell != NULL; cell++) {
        hs_table_column_t column = { .place = columns->len, .heading = g_strdup(*cell) };
        if (hs_among_names(*cell, HS_NAMES("code", "codes", "genotype", "genotypes", "genes",
                                           "genotype code", "genetics"))) {
            column.role = HS_COLUMN_CODES;
        } else if (hs_among_names(*cell, HS_NAMES("count", "counts", "quantity"))) {
            column.role = HS_COLUMN_COUNT;
        } else if (hs_among_names(*cell, HS_NAMES("name", "horse", "horse name", "sample", "id"))) {
            column.role = HS_COLUMN_NAME;
        } else if (strpbrk(*cell, "=?") == NULL) {
            column.genes = heading_genes(catalogue, *cell);
            column.role = column.genes.count > 0 ? HS_COLUMN_GENE : HS_COLUMN_OTHER;
        }
        g_array_append_val(columns, column);
    }
    return columns;
}

static bool
holds_something_else(const hs_table_layout_t *layout, const hs_table_column_t *column)
{
    g_autoptr(hs_genotype_parser_t) parser = hs_genotype_parser_new(layout->table->catalogue, NULL);
    g_autofree hs_genotype_t *genotype = g_new0(hs_genotype_t, 1);
    bool filled = false;
    for (size_t i = layout->header + 1; i < MIN(layout->rows->len, HEAD_ROWS); i++) {
        const char *cell = hs_csv_cell(layout->rows->pdata[i], column->place);
        bool later_word = hs_among_names(
            cell, HS_NAMES("pending", "no result", "no call", "failed", "normal", "non-carrier",
                           "detected", "one copy", "1 copy", "2 copies", "stud", "broodmare"));
        if (!later_word && hs_cell_is_unread(cell)) {
            continue;
        }
        filled = true;
        hs_parsed_pair_t parsed[HS_MAX_NAMED_GENES];
        if (strpbrk(cell, "/=") != NULL || (strlen(cell) < 4 && g_ascii_isalpha(*cell)) ||
            (column->role == HS_COLUMN_CODES
                 ? hs_parse_horse(parser, cell, genotype, NULL) || genotype->num_named > 0
                 : !later_word &&
                       (strchr(cell, ' ') == NULL || strlen(cell) <= LONGEST_SPACED_PAIR) &&
                       hs_parse_test_result(parser, &column->genes, cell, parsed, NULL))) {
            return false;
        }
    }
    return filled;
}

static bool
find_columns(hs_table_layout_t *layout)
{
    size_t best_score = 0;
    for (size_t i = 0; i < MIN(layout->rows->len, MAX_TITLE_ROWS) && best_score < SURE_HEADER;
         i++) {
        g_autoptr(GArray) columns = read_header(layout->table->catalogue, layout->rows->pdata[i]);
        if (hs_header_score(columns) > best_score) {
            best_score = hs_header_score(columns);
            layout->header = i;
            g_clear_pointer(&layout->columns, g_array_unref);
            layout->columns = g_steal_pointer(&columns);
        }
    }
    for (size_t i = 0; best_score > 0 && i < layout->columns->len; i++) {
        hs_table_column_t *column = hs_column_at(layout->columns, i);
        if (hs_column_is_genetic(column) && holds_something_else(layout, column)) {
            column->role = HS_COLUMN_OTHER;
        }
    }
    return best_score > 0;
}

/* M is a mare beside S, and otherwise a male. */
static bool
has_sex_s(const hs_table_layout_t *layout)
{
    for (size_t place = 0; place < layout->columns->len; place++) {
        bool sex =
            hs_column_at(layout->columns, place)->genes.of[0].gene == layout->table->catalogue->sex;
        for (size_t i = layout->header + 1; sex && i < layout->rows->len; i++) {
            if (g_ascii_strcasecmp(hs_csv_cell(layout->rows->pdata[i], place), "s") == 0) {
                return true;
            }
        }
    }
    return false;
}

/* False for a note, a total or a repeat of the header. */
static bool
start_horse(const GArray *columns, const hs_csv_row_t *row, hs_horse_row_t *horse)
{
    bool total = hs_among_names(row->cells[0], HS_NAMES("total", "totals"));
    bool is_horse = false;
    *horse = (hs_horse_row_t){ .line = row->line, .names = hs_no_parentage(), .count = 1 };
    for (size_t i = columns->len; i-- > 0;) {
        const hs_table_column_t *column = hs_column_at(columns, i);
        const char *cell = hs_csv_cell(row, i);
        if (*cell != '\0' && column->role == HS_COLUMN_NAME) {
            horse->names.name = cell;
        }
        is_horse |= *cell != '\0' && hs_column_is_genetic(column) &&
                    !g_str_equal(cell, column->heading) &&
                    !(total && (i == 0 || g_ascii_isdigit(*cell)));
    }
    return is_horse;
}

GArray *
hs_old_table_read(const hs_horse_table_t *table, hs_horse_visit_t visit, void *data, GError **error)
{
    hs_horse_table_t stated = *table;
    g_auto(hs_table_layout_t) layout = { .table = &stated };
    layout.rows = hs_csv_head(table->text, table->path, SIZE_MAX, false, error);
    if (layout.rows == NULL ||
        !(find_columns(&layout) || hs_fail(error, "%s: No column names a gene.", table->path))) {
        return NULL;
    }
    stated.options.sexes = (char *[]){ has_sex_s(&layout) ? "m=mare" : "m=stallion", NULL };
    g_autoptr(hs_row_parser_t) parser = hs_row_parser_new(&layout);
    g_autofree hs_horse_row_t *horse = g_new(hs_horse_row_t, 1);
    for (size_t i = layout.header + 1; i < layout.rows->len; i++) {
        const hs_csv_row_t *row = layout.rows->pdata[i];
        if (start_horse(layout.columns, row, horse) &&
            !(hs_row_parser_read(parser, row, horse, error) &&
              hs_genotype_infer_sex(&horse->genotype, table->catalogue, error) &&
              visit(horse, data, error))) {
            g_prefix_error(error, "%s:%d: ", table->path, row->line);
            return NULL;
        }
    }
    return g_steal_pointer(&layout.columns);
}
