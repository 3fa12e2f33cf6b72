/* Finds one gene or class by its name, or says what may have been meant. */
#include "core/catalogue/names.h"
#include "core/text/words.h"

char *
hs_folded_name(const char *name)
{
    GString *text = g_string_ascii_down(g_string_new(name));
    g_strdelimit(text->str, "_ ", '-');
    g_string_replace(text, "gray", "grey", 0);
    g_string_replace(text, "color", "colour", 0);
    return g_string_free(text, false);
}

bool
hs_same_name(const char *typed, const char *name)
{
    if (g_ascii_tolower(typed[0]) != g_ascii_tolower(name[0])) {
        return false;
    }
    g_autofree char *a = hs_folded_name(typed);
    g_autofree char *b = hs_folded_name(name);
    return strcmp(a, b) == 0;
}

const char *
hs_key_without_prefix(const char *key)
{
    size_t length = strlen(HS_GAME_PREFIX);
    return g_ascii_strncasecmp(key, HS_GAME_PREFIX, length) == 0 ? key + length : key;
}

const hs_gene_t *
hs_catalogue_find(const hs_catalogue_t *self, const char *key)
{
    bool prefixed = g_str_has_prefix(key, HS_GAME_PREFIX);
    return g_hash_table_lookup(self->by_key, prefixed ? hs_key_without_prefix(key) : key);
}

const hs_gene_t *
hs_catalogue_lookup(const hs_catalogue_t *self, const char *key)
{
    const hs_gene_t *keyed = hs_catalogue_find(self, key);
    if (keyed != NULL) {
        return keyed;
    }
    hs_named_genes_t found = hs_catalogue_resolve(self, key);
    return found.count == 1 ? found.of[0].gene : NULL;
}

const hs_classification_t *
hs_catalogue_class(const hs_catalogue_t *self, const char *key)
{
    const hs_classification_t *classes[] = { &self->base, &self->colour };
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        if (classes[i]->key != NULL && hs_same_name(key, classes[i]->key)) {
            return classes[i];
        }
    }
    return NULL;
}

/* The key or lab name that `typed` is most likely a slip for, or NULL. */
static const char *
nearest_name(const hs_catalogue_t *self, const char *typed, bool with_plain)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < self->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->genes, i);
        if (with_plain || gene->kind != HS_KIND_PLAIN) {
            g_ptr_array_add(names, gene->key);
        }
        /* The game's files and codes take only keys. */
        for (size_t k = 0; hs_key_without_prefix(typed) == typed && k < gene->num_lab_names; k++) {
            const hs_lab_name_t *row = &gene->lab_names[k];
            if ((row->kind == HS_LAB_NAME || row->kind == HS_LAB_TEST) && strlen(row->name) > 3) {
                g_ptr_array_add(names, row->name);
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
        (void) hs_fail(error,
                       "There is no gene '%s'. 'herdsim genes' lists the known ones, and --genes "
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
