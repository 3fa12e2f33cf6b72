#include "core/table/marker_table.h"

#include "core/table/cells.h"
#include "core/table/groups.h"
#include "core/table/marker_loci.h"
#include "core/text/words.h"

/* The copies that were read at a locus, by population; those of all come first. */
static GPtrArray *
copies_read(const hs_marker_file_t *file, size_t locus, const unsigned *populations, size_t count)
{
    GPtrArray *read = g_ptr_array_new_with_free_func((GDestroyNotify) g_byte_array_unref);
    while (read->len <= count) {
        g_ptr_array_add(read, g_byte_array_new());
    }
    for (size_t i = 0; i < 2 * (size_t) file->horses->len; i++) {
        const uint8_t *copy = hs_marker_call(file, i / 2, locus) + i % 2;
        g_byte_array_append(read->pdata[0], copy, *copy != HS_COPY_UNREAD);
        g_byte_array_append(read->pdata[populations[i / 2]], copy,
                            *copy != HS_COPY_UNREAD && populations[i / 2] > 0);
    }
    return read;
}

/* No pool knows the file's own loci, and a founder that was plain there would bring in an allele
 * that no horse has. */
static void
fill_unread_copies(hs_marker_file_t *file)
{
    const hs_horse_table_t *table = file->table;
    g_autoptr(hs_groups_t) groups = hs_groups_new();
    const char *only = table->options.population;
    unsigned chosen = only != NULL ? hs_group_number(groups, only) : 0;
    g_autofree unsigned *populations = g_new(unsigned, file->horses->len);
    for (size_t i = 0; i < file->horses->len; i++) {
        populations[i] = hs_group_number(groups, hs_marker_horse(file, i)->population);
    }
    uint64_t filled = 0;
    for (size_t locus = 0; locus < file->loci->len; locus++) {
        const hs_marker_locus_t *at = hs_marker_locus(file, locus);
        if (at->ignored || at->genes.of[0].gene->kind != HS_KIND_PLAIN) {
            continue;
        }
        g_autoptr(GPtrArray) read = copies_read(file, locus, populations, groups->names->len);
        hs_random_t random = hs_random_keyed(0, locus, 0, 0);
        for (size_t i = 0; i < 2 * (size_t) file->horses->len; i++) {
            uint8_t *copy = hs_marker_call(file, i / 2, locus) + i % 2;
            const GByteArray *from = read->pdata[populations[i / 2]];
            from = from->len > 0 ? from : read->pdata[0];
            if (*copy == HS_COPY_UNREAD && from->len > 0) {
                *copy = from->data[hs_random_below(&random, from->len)];
                filled += only == NULL || populations[i / 2] == chosen;
            }
        }
    }
    if (filled > 0) {
        hs_findings_add(table->findings, HS_WARNING, "untested-founder", table->path,
                        "Alleles missing at the file's own loci: %s. Each is drawn once, for all "
                        "replicates, from those read in the horse's population, or else in the "
                        "whole file.",
                        hs_count_text(filled).text);
    }
}

/* Horses that share a name, or a number with one of another file, are not one horse, as they would
 * be in a pedigree. Only further columns could refer to a number. */
static void
forget_shared_names(hs_marker_file_t *file)
{
    g_autoptr(GHashTable) last = g_hash_table_new(g_str_hash, g_str_equal);
    bool warned = !file->names_horses;
    HS_FOR_EACH (hs_marker_horse_t, horse, file->horses) {
        hs_marker_horse_t *namesake = g_hash_table_lookup(last, horse->name);
        g_hash_table_insert(last, (char *) horse->name, horse);
        if (namesake == NULL || *horse->name == '\0') {
            continue;
        }
        if (!warned && namesake->population == horse->population) {
            warned = true;
            hs_findings_add(file->table->findings, HS_WARNING, "repeated-horse", file->table->path,
                            "Lines %d and %d have the same name. Each row is counted as another "
                            "horse.",
                            namesake->line, horse->line);
        }
        horse->name = namesake->name = "";
    }
    for (size_t i = 0; *file->headings.extras == '\0' && i < file->horses->len; i++) {
        const char **name = &hs_marker_horse(file, i)->name;
        *name = (*name)[strspn(*name, G_CSET_DIGITS)] == '\0' ? "" : *name;
    }
}

static void
append_call(GString *text, const hs_marker_locus_t *locus, const uint8_t *call, GString *cell)
{
    const hs_gene_t *gene = locus->genes.of[0].gene;
    g_string_truncate(cell, 0);
    for (int slot = 0; slot < 2 && !locus->ignored; slot++) {
        g_string_append(cell, slot == 0 ? "" : "/");
        g_string_append(cell, call[slot] == HS_COPY_UNREAD ? "?"
                              : call[slot] == HS_COPY_ABSENT
                                  ? gene->alleles[gene->placeholder]
                                  : locus->alleles->pdata[call[slot] - 1]);
    }
    /* The alleles N and A would read as "not available". */
    if (call[0] != HS_COPY_UNREAD && cell->len == 3 && hs_cell_is_unread(cell->str)) {
        cell->str[1] = '|';
    }
    hs_append_cell(text, cell->str);
}

/* `horse` is the row's place among the horses, or -1 for the headings. */
static void
append_row(GString *text, const hs_marker_file_t *file, const hs_marker_horse_t *row, gssize horse,
           GString *cell)
{
    size_t start = text->len;
    hs_append_cell(text, row->name);
    g_string_erase(text, (gssize) start, 1);
    hs_append_cell(text, row->population);
    for (size_t i = 0; i < file->loci->len; i++) {
        const hs_marker_locus_t *locus = hs_marker_locus(file, i);
        if (horse < 0) {
            hs_append_cell(text, locus->name);
        } else if (locus->alleles->len == 0 && file->table->founds_herd &&
                   (locus->ignored || locus->genes.of[0].gene->kind == HS_KIND_PLAIN)) {
            hs_append_cell(text, "n/n");
        } else {
            append_call(text, locus, hs_marker_call(file, (size_t) horse, i), cell);
        }
        g_string_append(text, file->columns_a_locus > 1 ? "\t" : "");
    }
    g_string_append(text, row->extras);
}

static char *
write_table(const hs_marker_file_t *file)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GString) cell = g_string_new(NULL);
    int line = 1;
    for (gssize i = -1; i < (gssize) file->horses->len; i++) {
        const hs_marker_horse_t *row = i < 0 ? &file->headings : hs_marker_horse(file, (size_t) i);
        for (; line < (i < 0 ? file->header_line : row->line); line++) {
            g_string_append_c(text, '\n');
        }
        append_row(text, file, row, i, cell);
    }
    return g_string_free(text, false);
}

static GArray *
list_columns(const hs_marker_file_t *file)
{
    GArray *columns = g_array_new(false, true, sizeof(hs_table_column_t));
    g_array_set_size(columns, (guint) (2 + file->loci->len * file->columns_a_locus));
    HS_FOR_EACH (hs_table_column_t, column, columns) {
        column->role = HS_COLUMN_IGNORED;
    }
    hs_column_at(columns, 0)->role = HS_COLUMN_NAME;
    hs_column_at(columns, 1)->role = HS_COLUMN_GROUP;
    HS_FOR_EACH (const hs_marker_locus_t, locus, file->loci) {
        hs_column_at(columns, locus->place)->role = HS_COLUMN_GENE;
        hs_column_at(columns, locus->place)->genes = locus->genes;
    }
    return columns;
}

bool
hs_marker_table_open(hs_horse_table_t *table, hs_catalogue_t *catalogue,
                     hs_marker_table_t **markers, GError **error)
{
    bool genepop = hs_is_genepop(table->text);
    if (table->from_0_1_0 || (!genepop && !hs_is_genalex(table->text))) {
        return true;
    }
    size_t num_known_genes = catalogue->genes->len;
    g_auto(hs_marker_file_t) file = hs_marker_file_empty(table);
    if (!(genepop ? hs_read_genepop : hs_read_genalex)(&file, error) ||
        !hs_match_loci(&file, catalogue, error)) {
        return false;
    }
    if (file.horses->len == 0) {
        return hs_fail(error, "%s: There are no horses below the loci. Add a line for each.",
                       table->path);
    }
    hs_marker_table_t *self = *markers = g_new(hs_marker_table_t, 1);
    table->first_own_locus = num_known_genes;
    self->num_rows = file.horses->len;
    self->sexes = g_new(int8_t, self->num_rows);
    for (size_t i = 0; i < self->num_rows; i++) {
        bool stallion;
        bool given = *hs_sex_ending(hs_marker_horse(&file, i)->name, &stallion) != '\0';
        self->sexes[i] = (int8_t) (given ? stallion : -1);
    }
    if (table->founds_herd) {
        fill_unread_copies(&file);
    }
    forget_shared_names(&file);
    self->columns = list_columns(&file);
    table->text = self->text = write_table(&file);
    table->markers = self;
    return true;
}

void
hs_marker_table_free(hs_marker_table_t *self)
{
    g_array_unref(self->columns);
    g_free(self->sexes);
    g_free(self->text);
    g_free(self);
}
