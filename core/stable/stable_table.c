/* A stable's horses from a table. */
#include "core/pool/pool_load.h"
#include "core/stable/gathering.h"
#include "core/table/foreign_formats.h"
#include "core/table/horse_table.h"
#include "core/table/own_loci.h"
#include "core/text/words.h"

typedef struct {
    hs_stable_horse_t *horse;
    char *breed;
} breed_cell_t;

typedef struct {
    hs_gathering_t *gathering;
    const char *path;
    GArray *breeds; /* breed_cell_t */
} listing_t;

static void
clear_breed_cell(gpointer cell)
{
    g_free(((breed_cell_t *) cell)->breed);
}

static bool
list_row(const hs_horse_row_t *row, void *data, GError **error)
{
    const listing_t *self = data;
    bool stallion = false;
    bool has_sex = hs_genotype_sex(&row->genotype, self->gathering->catalogue, &stallion);
    hs_pedigree_entry_t entry = { .names = row->names,
                                  .path = self->path,
                                  .line = row->line,
                                  .stallion = has_sex ? stallion : -1,
                                  .count = MIN(row->count, 1) };
    hs_phrase_t nameless = hs_phrase("line %d", row->line);
    const char *name = *hs_row_label(row) != '\0' ? hs_row_label(row) : nameless.text;
    for (uint64_t i = 0; i < MAX(row->count, 1); i++) {
        hs_stable_horse_t *horse = hs_gathering_add(self->gathering, name, entry, error);
        if (horse == NULL) {
            return false;
        }
        horse->gelded = row->gelded;
        horse->description.genotype = row->genotype;
        horse->description.look = row->look != NULL ? hs_rule_ref(row->look) : NULL;
        horse->description.look_name = row->look != NULL ? g_strdup(row->look_name) : NULL;
        /* A whole code leaves nothing for a breed to say. */
        if (*row->breed != '\0' && !row->genotype.whole) {
            breed_cell_t cell = { horse, g_strdup(row->breed) };
            g_array_append_val(self->breeds, cell);
        }
    }
    return true;
}

/* After the rows, since a breed may add genes to the catalogue that the table's reader holds. */
static bool
load_breeds(const listing_t *self, GError **error)
{
    const hs_gathering_t *gathering = self->gathering;
    g_autoptr(GHashTable) loaded = g_hash_table_new(g_str_hash, g_str_equal);
    HS_FOR_EACH (breed_cell_t, cell, self->breeds) {
        hs_pool_t *pool = g_hash_table_lookup(loaded, cell->breed);
        if (pool == NULL) {
            g_autoptr(GError) cause = NULL;
            pool = hs_pool_load_beside(gathering->catalogue, self->path, cell->breed,
                                       gathering->sources, gathering->findings, &cause);
            if (pool == NULL) {
                return hs_fail(error,
                               "%s: The breed '%s' decides what this horse may hide, and cannot "
                               "be loaded: %s To take it from --pool instead, empty the cell, or "
                               "leave the column out with --ignore.",
                               cell->horse->where, hs_excerpt(cell->breed).text, cause->message);
            }
            g_ptr_array_add(gathering->pools, pool);
            g_hash_table_insert(loaded, cell->breed, pool);
        }
        cell->horse->pool = pool;
    }
    return true;
}

bool
hs_gather_table(hs_gathering_t *self, const char *path, GError **error)
{
    hs_horse_table_t table = { .catalogue = self->catalogue,
                               .text = hs_sources_read(self->sources, path, error),
                               .path = path,
                               .options = self->reading->table,
                               .findings = self->findings,
                               .needs_looks = true };
    if (table.text == NULL) {
        hs_explain_foreign_format(NULL, path, HS_NO_HEADER, error);
        return false;
    }
    if (!hs_declare_table_loci(&table, self->catalogue, error)) {
        return false;
    }
    g_autoptr(GArray) breeds = hs_owning_array(breed_cell_t, clear_breed_cell);
    listing_t listing = { self, path, breeds };
    g_autoptr(GArray) columns = hs_horse_table_read(&table, list_row, &listing, error);
    if (columns == NULL) {
        return false;
    }
    g_auto(GStrv) headings = hs_ignored_columns(columns, false);
    if (headings[0] != NULL) {
        g_autofree char *ignored = g_strjoinv(", ", headings);
        hs_findings_add(self->findings, HS_NOTE, "ignored-column", path, "Columns ignored: %s.",
                        ignored);
    }
    return load_breeds(&listing, error);
}
