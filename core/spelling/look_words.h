/* The words of a look, matched against the catalogue's features and core/classes/looks.yaml. */
#pragma once

#include "core/catalogue/facet.h"

typedef struct {
    GPtrArray *features;       /* hs_feature_t: the markings, eyes and parts that it names */
    GPtrArray *general;        /* hs_node_t: words that cover several, with their selectors */
    GString *colour;           /* the words that are left to name a colour, each before a space */
    const hs_feature_t *shade; /* or NULL */
} hs_look_words_t;

/* Clear `self` either way. */
bool hs_look_words_read(hs_look_words_t *self, const hs_catalogue_t *catalogue, const char *text,
                        GError **error);
void hs_look_words_clear(hs_look_words_t *self);

/* Whether two names have the same words, in any order and however often. */
bool hs_same_words(const char *one, const char *other);
/* The name with other words for those of `old`; NULL unless it has them all. Free with g_free. */
char *hs_replace_words(const char *name, const char *old, const char *replacement);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_look_words_t, hs_look_words_clear)
