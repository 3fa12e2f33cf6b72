/* Finds genes and classes by the names that people type. */
#include "core/catalogue/catalogue.h"
#include "core/text/words.h"

static char *
folded(const char *name)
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
    g_autofree char *a = folded(typed);
    g_autofree char *b = folded(name);
    return strcmp(a, b) == 0;
}

static const char *
without_prefix(const char *key)
{
    size_t length = strlen(HS_GAME_PREFIX);
    return g_ascii_strncasecmp(key, HS_GAME_PREFIX, length) == 0 ? key + length : key;
}

const hs_gene_t *
hs_catalogue_find(const hs_catalogue_t *self, const char *key)
{
    bool prefixed = g_str_has_prefix(key, HS_GAME_PREFIX);
    return g_hash_table_lookup(self->by_key, prefixed ? without_prefix(key) : key);
}

const hs_gene_t *
hs_catalogue_lookup(const hs_catalogue_t *self, const char *key)
{
    const hs_gene_t *found = hs_catalogue_find(self, key);
    const char *typed = without_prefix(key);
    for (size_t i = 0; found == NULL && i < self->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->genes, i);
        bool named = hs_same_name(typed, gene->key);
        for (char **symbol = gene->symbols; *symbol != NULL; symbol++) {
            named |= g_ascii_strcasecmp(typed, *symbol) == 0;
        }
        found = named ? gene : NULL;
    }
    return found;
}

const hs_class_t *
hs_catalogue_class(const hs_catalogue_t *self, const char *key)
{
    const hs_class_t *classes[] = { &self->base, &self->colour };
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        if (classes[i]->key != NULL && hs_same_name(key, classes[i]->key)) {
            return classes[i];
        }
    }
    return NULL;
}

/* NULL-ended; free the array with g_free. */
static const char **
gene_keys(const hs_catalogue_t *self, bool with_plain)
{
    const char **keys = g_new0(const char *, self->genes->len + 1);
    size_t count = 0;
    for (size_t i = 0; i < self->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->genes, i);
        if (with_plain || gene->kind != HS_KIND_PLAIN) {
            keys[count++] = gene->key;
        }
    }
    return keys;
}

const hs_gene_t *
hs_catalogue_require(const hs_catalogue_t *self, const char *key, GError **error)
{
    const hs_gene_t *gene = hs_catalogue_lookup(self, key);
    if (gene != NULL) {
        return gene;
    }
    g_autofree const char **keys = gene_keys(self, true);
    const char *nearest = hs_nearest_name(without_prefix(key), keys);
    if (nearest != NULL) {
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
    g_autofree const char **keys = gene_keys(self, false);
    return hs_nearest_name(without_prefix(key), keys);
}
