#include "core/catalogue/lookup.h"

#include "core/catalogue/names.h"
#include "core/text/words.h"

const hs_gene_t *
hs_catalogue_lookup(const hs_catalogue_t *self, const char *key)
{
    hs_named_genes_t found = hs_catalogue_resolve(self, key);
    return found.count == 1 ? found.of[0].gene : NULL;
}

/* The key or lab name that `typed` is most likely a slip for, or NULL. */
static const char *
nearest_name(const hs_catalogue_t *self, const char *typed, bool with_plain)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->genes) {
        if (with_plain || gene->kind != HS_KIND_PLAIN) {
            g_ptr_array_add(names, gene->key);
        }
        /* The game's files and codes take only keys. */
        for (size_t k = 0; hs_key_without_prefix(typed) == typed && k < gene->num_lab_names; k++) {
            const hs_lab_name_t *row = &gene->lab_names[k];
            if ((row->kind == HS_LAB_NAME || row->kind == HS_LAB_TEST) && strlen(row->name) > 3) {
                g_ptr_array_add(names, (char *) row->name);
            }
        }
    }
    g_ptr_array_add(names, NULL);
    return hs_nearest_name(hs_key_without_prefix(typed), (const char *const *) names->pdata);
}

const hs_gene_t *
hs_catalogue_require(const hs_catalogue_t *self, const char *key, GError **error)
{
    const hs_gene_t *gene = hs_catalogue_lookup(self, key);
    if (gene != NULL) {
        return gene;
    }
    hs_named_genes_t both = hs_catalogue_resolve(self, key);
    const char *nearest = nearest_name(self, key, true);
    if (both.count > 1) {
        (void) hs_fail(error, "'%s' is a test of two genes. Name one: %s or %s.", key,
                       both.of[0].gene->key, both.of[1].gene->key);
    } else if (nearest != NULL) {
        (void) hs_fail(error, "There is no gene '%s'. Did you mean '%s'?", key, nearest);
    } else {
        (void) hs_fail(
            error,
            "There is no gene '%s'. 'herdsim genes' lists the known ones, and --game or --genes "
            "loads the game's gene files.",
            key);
    }
    return NULL;
}

const char *
hs_catalogue_near_miss(const hs_catalogue_t *self, const char *key)
{
    const hs_gene_t *gene = hs_catalogue_lookup(self, key);
    if (gene != NULL && gene->kind != HS_KIND_PLAIN) {
        return gene->key;
    }
    const char *nearest = nearest_name(self, key, false);
    gene = nearest != NULL ? hs_catalogue_lookup(self, nearest) : NULL;
    return gene != NULL ? gene->key : NULL;
}
