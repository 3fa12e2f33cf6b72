#include "core/table/own_loci.h"

#include "core/table/cells.h"
#include "core/table/headings.h"

/* In a code, a dash ends an allele, but may be part of a key. */
#define ALLELE "([^\\s/|=,;\"-]++)"

bool
hs_is_own_locus(const hs_catalogue_t *catalogue, const char *key)
{
    const hs_gene_t *gene = hs_catalogue_find(catalogue, key);
    return strchr(key, '.') != NULL && hs_key_without_prefix(key) == key &&
           (gene == NULL || gene->kind == HS_KIND_PLAIN);
}

/* The match's second and third groups are the alleles. */
static bool
declare_pair(hs_catalogue_t *catalogue, const char *key, const GMatchInfo *segment, GError **error)
{
    for (int side = 2; side <= 3 && hs_is_own_locus(catalogue, key); side++) {
        g_autofree char *allele = g_match_info_fetch(segment, side);
        g_autofree char *pair = g_strconcat(hs_cell_is_unread(allele) ? "n" : allele, "/n", NULL);
        if (hs_catalogue_plain_pair(catalogue, key, pair, &(hs_pair_t){ 0 }, error) == NULL) {
            return false;
        }
    }
    return true;
}

bool
hs_declare_own_loci(hs_catalogue_t *catalogue, const char *text, GError **error)
{
    /* So that a large table of the game's own codes is not read twice. */
    if (text == NULL || !g_regex_match_simple("\\.(?<!horsegenetics\\.)[^\\s=,;\"/|.]*+ *=", text,
                                              G_REGEX_RAW, 0)) {
        return true;
    }
    g_autoptr(GRegex) pattern =
        g_regex_new("-?([^\\s=,;\"]++)(*SKIP) *= *" ALLELE " *[/|] *" ALLELE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) segment = NULL;
    for (g_regex_match(pattern, text, 0, &segment); g_match_info_matches(segment);
         g_match_info_next(segment, NULL)) {
        g_autofree char *key = g_match_info_fetch(segment, 1);
        if (!declare_pair(catalogue, key, segment, error)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    hs_catalogue_t *catalogue;
    const hs_table_options_t *options;
    GRegex *key, *pair;
    GPtrArray *keys; /* by column; NULL for one that holds no own locus */
    size_t rows;
} columns_t;

/* A dot alone is not enough, as in "Reg. No." or R's "sire.name". */
static char *
own_key(const columns_t *self, const char *heading, size_t place)
{
    const char *meaning = hs_option_column_meaning(self->options, heading, place);
    const char *key = meaning != NULL ? meaning : heading;
    if (!g_regex_match(self->key, key, 0, NULL) || !hs_is_own_locus(self->catalogue, key) ||
        hs_option_ignores_column(self->options, heading, place)) {
        return NULL;
    }
    hs_table_column_t column = { 0 };
    hs_read_heading(self->catalogue, key, &column);
    return column.role == HS_COLUMN_OTHER || column.role == HS_COLUMN_GENE ? g_strdup(key) : NULL;
}

static bool
declare_row(const hs_csv_row_t *row, void *data, GError **error)
{
    enum { MOST_ABOVE_HEADER = 50 };
    columns_t *self = data;
    g_ptr_array_set_size(self->keys, (int) MAX(self->keys->len, row->num_cells));
    bool any = false;
    for (size_t i = 0; i < self->keys->len; i++) {
        char **key = (char **) &self->keys->pdata[i];
        g_autoptr(GMatchInfo) pair = NULL;
        if (*key == NULL && self->rows < MOST_ABOVE_HEADER && i < row->num_cells) {
            *key = own_key(self, row->cells[i], i);
        } else if (*key != NULL && g_regex_match(self->pair, hs_csv_cell(row, i), 0, &pair) &&
                   !hs_cell_is_unread(row->cells[i]) &&
                   !declare_pair(self->catalogue, *key, pair, error)) {
            return false;
        }
        any |= *key != NULL;
    }
    return ++self->rows < MOST_ABOVE_HEADER || any;
}

bool
hs_declare_table_loci(hs_horse_table_t *table, hs_catalogue_t *catalogue, GError **error)
{
    if (table->from_0_1_0 || table->markers != NULL) {
        return true;
    }
    table->first_own_locus = catalogue->genes->len;
    if (!hs_declare_own_loci(catalogue, table->text, error)) {
        g_prefix_error(error, "%s: ", table->path);
        return false;
    }
    g_autoptr(GRegex) key = g_regex_new("^[a-z][\\w-]+\\.[\\w-]+$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) pair =
        g_regex_new("^(?!\\d+/\\d+$)()" ALLELE " *[/|] *" ALLELE "$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    columns_t columns = { catalogue, &table->options, key, pair, keys, 0 };
    GError *fault = NULL;
    if (!hs_csv_each(table->text, table->path, declare_row, &columns, &fault) && fault != NULL) {
        g_propagate_error(error, fault);
        return false;
    }
    return true;
}
