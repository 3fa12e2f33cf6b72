#include "core/spelling/typed_selector.h"

#include "core/catalogue/names.h"
#include "core/spelling/look_words.h"
#include "core/text/words.h"

static char *
feature_term(const hs_feature_t *feature)
{
    size_t shown = 0;
    HS_FOR_EACH_OF (const hs_outcome_t, outcome, feature->gene->outcomes,
                    feature->gene->num_outcomes) {
        shown += outcome->shows;
    }
    return shown == 1 ? g_strconcat(feature->gene->key, " shows", NULL)
                      : g_strconcat(feature->gene->key, " is ", feature->outcome->id, NULL);
}

/* NULL unless the text is a look, with the name of one colour or of none. */
static char *
look_as_selector(const hs_catalogue_t *catalogue, const char *text)
{
    g_auto(hs_look_words_t) look = { 0 };
    if (!hs_look_words_read(&look, catalogue, text, NULL)) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) terms = g_strv_builder_new();
    const hs_classification_t *colours = &catalogue->colour;
    bool coloured = false;
    HS_FOR_EACH_OF (const hs_outcome_t, colour, colours->outcomes, colours->num_outcomes) {
        if (hs_same_words(colour->name, look.colour->str)) {
            g_strv_builder_add(terms, hs_phrase("%s is %s", colours->key, colour->id).text);
            coloured = true;
        }
    }
    if (look.shade != NULL) {
        g_ptr_array_insert(look.features, 0, (void *) look.shade);
    }
    HS_FOR_EACH_POINTER (const hs_feature_t, feature, look.features) {
        g_autofree char *term = feature_term(feature);
        g_strv_builder_add(terms, term);
    }
    HS_FOR_EACH_POINTER (const hs_node_t, word, look.general) {
        g_autofree char *term = strstr(word->text, " or ") != NULL
                                    ? g_strconcat("(", word->text, ")", NULL)
                                    : g_strdup(word->text);
        g_strv_builder_add(terms, term);
    }
    g_auto(GStrv) all = g_strv_builder_end(terms);
    return all[0] != NULL && coloured == (look.colour->len > 0) ? g_strjoinv(" and ", all) : NULL;
}

hs_selector_t *
hs_selector_read(const hs_catalogue_t *catalogue, const char *text, GError **error)
{
    hs_selector_t *selector = hs_selector_parse(catalogue, text, error);
    /* Of a gene's bare name, the parser says all that can be asked. */
    if (selector != NULL || strlen(text) > HS_MAX_SELECTOR_BYTES ||
        hs_catalogue_resolve(catalogue, text).count > 0) {
        return selector;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) parts = g_regex_split_simple("^\\s*colou?r is ", valid, G_REGEX_CASELESS, 0);
    guint count = g_strv_length(parts);
    g_autofree char *meant = count > 0 ? look_as_selector(catalogue, parts[count - 1]) : NULL;
    g_autoptr(hs_selector_t) sound = meant ? hs_selector_parse(catalogue, meant, NULL) : NULL;
    if (sound == NULL) {
        return NULL;
    }
    g_clear_error(error);
    return hs_fail_null(error, "In the selector '%s': That describes a horse. Did you mean '%s'?",
                        hs_excerpt(valid).text, meant);
}
