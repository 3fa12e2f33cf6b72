#include "core/catalogue/registry.h"

const hs_outcome_t *
hs_class_outcome(const hs_classification_t *self, const char *id)
{
    for (size_t i = 0; i < self->num_outcomes; i++) {
        if (strcmp(self->outcomes[i].id, id) == 0) {
            return &self->outcomes[i];
        }
    }
    return NULL;
}

char *
hs_class_fill(const char *pattern, const char *name)
{
    GString *text = g_string_new(pattern);
    g_string_replace(text, "*", name, 1);
    return g_string_free(text, false);
}

const char *
hs_key_without_prefix(const char *key)
{
    for (const char *const *prefix = HS_NAMES(HS_GAME_PREFIX, HS_PLANNED_MOD_ID ".");
         *prefix != NULL; prefix++) {
        if (g_ascii_strncasecmp(key, *prefix, strlen(*prefix)) == 0) {
            return key + strlen(*prefix);
        }
    }
    return key;
}

size_t
hs_key_prefix_length(const char *key)
{
    bool exact =
        g_str_has_prefix(key, HS_GAME_PREFIX) || g_str_has_prefix(key, HS_PLANNED_MOD_ID ".");
    return exact ? strcspn(key, ".") + 1 : 0;
}

const hs_gene_t *
hs_catalogue_find(const hs_catalogue_t *self, const char *key)
{
    return g_hash_table_lookup(self->by_key, key + hs_key_prefix_length(key));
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
