#include "core/spelling/horse_list.h"

#include "core/spelling/horse_table.h"

/* Each takes two kilobytes. A count stands for any number of like horses. */
enum { MAX_ROWS = 200000 };

typedef struct {
    const hs_catalogue_t *catalogue;
    GArray *horses;
    bool any_sex_given;
} listing_t;

static void
clear_horse(gpointer horse)
{
    g_free(((hs_listed_horse_t *) horse)->name);
}

static bool
list_horse(const hs_horse_row_t *row, void *data, GError **error)
{
    listing_t *self = data;
    bool stallion = false;
    bool sex_given = hs_reading_sex(&row->reading, self->catalogue, &stallion);
    /* A game code without a sex is a mare's. */
    if (!sex_given && !row->reading.coded) {
        return hs_fail(error, "The horse has no sex. Write mare or stallion in a 'sex' column.");
    }
    if (self->horses->len == MAX_ROWS) {
        return hs_fail(error,
                       "The list has more than %d rows, which is the limit. Give like horses one "
                       "row and a 'count' column.",
                       MAX_ROWS);
    }
    self->any_sex_given |= sex_given;
    hs_listed_horse_t listed = { .line = row->line, .count = row->count };
    if (!hs_reading_horse(&row->reading, self->catalogue, stallion, &listed.horse, error)) {
        return false;
    }
    listed.name = *row->name != '\0' ? g_strdup(row->name) : g_strdup_printf("line %d", row->line);
    g_array_append_val(self->horses, listed);
    return true;
}

GArray *
hs_horse_list_read(const hs_catalogue_t *catalogue, const char *text, const char *path,
                   GPtrArray *findings, GError **error)
{
    g_autoptr(GArray) horses = g_array_new(false, false, sizeof(hs_listed_horse_t));
    g_array_set_clear_func(horses, clear_horse);
    listing_t listing = { .catalogue = catalogue, .horses = horses };
    g_autoptr(GArray) columns =
        hs_horse_table_read(catalogue, text, path, list_horse, &listing, findings, error);
    if (columns == NULL) {
        return NULL;
    }
    if (!listing.any_sex_given) {
        (void) hs_fail(
            error, "%s: The horses have no sex. Write mare or stallion in a 'sex' column.", path);
        return NULL;
    }
    g_auto(GStrv) headings = hs_ignored_columns(columns, false);
    if (headings[0] != NULL) {
        g_autofree char *ignored = g_strjoinv(", ", headings);
        hs_findings_add(findings, HS_NOTE, "ignored-column", path, "Columns ignored: %s.", ignored);
    }
    return g_steal_pointer(&horses);
}
