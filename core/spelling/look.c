/* A look's rule: each feature that it names is seen, and no other that an owner could see. */
#include "core/spelling/description.h"

#include "core/catalogue/rule_parts.h"
#include "core/catalogue/rule_search.h"
#include "core/catalogue/selector.h"
#include "core/horse/phenotype.h"
#include "core/spelling/look_words.h"
#include "core/text/words.h"

enum { LONGEST_LOOK = 2000 };

typedef struct {
    const hs_catalogue_t *catalogue;
    GPtrArray *claims, *names; /* a rule for each thing that is named, and its name */
    GHashTable *allowed;       /* the hs_feature_t that may be seen */
    char *colour;              /* its name, or NULL if the look gives none */
    bool greyed;               /* grey, and nothing is said of the coat that it was born with */
} look_t;

static void
look_clear(look_t *self)
{
    g_ptr_array_unref(self->claims);
    g_ptr_array_unref(self->names);
    g_hash_table_unref(self->allowed);
    g_free(self->colour);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(look_t, look_clear)

/* Takes the rule. */
static void
claim(look_t *self, const char *name, hs_rule_t *rule)
{
    g_ptr_array_add(self->claims, rule);
    g_ptr_array_add(self->names, g_strdup(name));
}

static bool
can_both_hold(const hs_rule_t *one, const hs_rule_t *other)
{
    g_autoptr(hs_rule_t) both = hs_rule_simplify(hs_rule_and(hs_rule_ref(one), hs_rule_ref(other)));
    return hs_rule_can_hold(both, NULL);
}

static const hs_feature_t *
find_colour(const hs_facet_t *facet, const char *words)
{
    HS_FOR_EACH (const hs_feature_t, feature, facet->features) {
        if (hs_same_words(feature->outcome->name, words)) {
            return feature;
        }
    }
    return NULL;
}

/* The colour that the words add up to: "bay, dun, single cream" is a buckskin dun. */
static const hs_feature_t *
compose_colour(const hs_facet_t *facet, const hs_node_t *table, const char *words)
{
    g_autofree char *name = g_strdup(words);
    const hs_feature_t *colour = find_colour(facet, name);
    for (size_t i = 0; colour == NULL && i < hs_node_size(table); i++) {
        const hs_node_t *entry = hs_node_at(table, i);
        char *renamed = hs_node_size(entry) == 1
                            ? hs_replace_words(name, entry->key, hs_node_at(entry, 0)->text)
                            : NULL;
        if (renamed != NULL) {
            g_free(name);
            name = renamed;
            colour = find_colour(facet, name);
        }
    }
    return colour;
}

/* As hs_look_name has it, but the middle shade is named too, since its colour covers all shades. */
static char *
name_colour(const hs_catalogue_t *catalogue, const hs_feature_t *colour, const hs_feature_t *birth,
            const hs_feature_t *shade)
{
    g_autoptr(GPtrArray) facets = g_ptr_array_new();
    g_autoptr(GPtrArray) features = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, catalogue->look) {
        if (facet->kind < HS_FACET_MARKING) {
            const hs_feature_t *by_kind[] = { colour, birth, shade };
            g_ptr_array_add(facets, (void *) facet);
            g_ptr_array_add(features, (void *) by_kind[facet->kind]);
        }
    }
    g_autofree char *name =
        hs_look_name(catalogue, facets, (const hs_feature_t *const *) features->pdata);
    if (shade == NULL || hs_class_outcome(&catalogue->base, shade->outcome->id) == NULL) {
        return g_steal_pointer(&name);
    }
    return g_str_equal(name, shade->outcome->id)
               ? g_strdup(shade->name)
               : g_strdup_printf("%s, %s base", name, shade->name);
}

/* `words` name the coat that a grey was born with, if `grey` is not NULL. */
static bool
try_colour(look_t *self, const hs_feature_t *grey, const char *words, const hs_feature_t *shade)
{
    const hs_catalogue_t *catalogue = self->catalogue;
    const hs_facet_t *facet =
        hs_facet_at(catalogue->look, grey != NULL ? HS_FACET_BIRTH_COLOUR : HS_FACET_COLOUR);
    const hs_node_t *table = hs_node_get(catalogue->look_words, "colours"), *kinds = NULL;
    const hs_feature_t *coat = compose_colour(facet, table, words);
    for (size_t i = 0; coat == NULL && i < hs_node_size(table); i++) {
        kinds = hs_same_words(hs_node_at(table, i)->key, words) ? hs_node_at(table, i) : kinds;
    }
    if (coat != NULL) {
        self->colour =
            name_colour(catalogue, grey != NULL ? grey : coat, grey != NULL ? coat : NULL, shade);
        claim(self, coat->name, hs_rule_ref(coat->rule));
    } else if (kinds != NULL) {
        hs_rule_t *any = hs_rule_constant(false);
        for (size_t i = 0; i < hs_node_size(kinds); i++) {
            const hs_feature_t *kind = find_colour(facet, hs_node_at(kinds, i)->text);
            any = kind != NULL ? hs_rule_or(any, hs_rule_ref(kind->rule)) : any;
        }
        self->colour =
            hs_class_fill(grey != NULL ? catalogue->colour.at_birth->words : "*", kinds->key);
        claim(self, self->colour, any);
    }
    return self->colour != NULL;
}

/* Each word is spelt right, so the nearest name would be another horse's. */
static bool
refuse_colour(const char *words, GError **error)
{
    g_autofree char *typed = g_strchomp(g_strdup(words));
    return hs_fail(error, "'%s' is not one colour. %s", hs_excerpt(typed).text,
                   strstr(typed, "white") != NULL
                       ? "Say what the white is, such as pinto, tobiano, blaze or socks."
                       : "`herdsim genes colour` lists them.");
}

static bool
read_colour(look_t *self, const hs_look_words_t *words, GError **error)
{
    const hs_catalogue_t *catalogue = self->catalogue;
    const hs_feature_t *shade = words->shade;
    const char *ageing = catalogue->colour.at_birth->key;
    g_autoptr(GString) rest = g_string_new(words->colour->str);
    bool greys = g_string_replace(rest, hs_phrase("%s ", ageing).text, "", 0) > 0;
    self->greyed = greys && rest->len == 0 && shade == NULL;
    if (self->greyed || (rest->len == 0 && shade == NULL)) {
        return !greys || try_colour(self, NULL, ageing, NULL);
    }
    const hs_feature_t *grey =
        greys ? find_colour(hs_facet_at(catalogue->look, HS_FACET_COLOUR), ageing) : NULL;
    /* A shade stands for its base in "liver bay dun", but not in "buckskin, liver bay base". */
    for (size_t i = 0; shade != NULL && self->colour == NULL && i < catalogue->base.num_outcomes;
         i++) {
        const hs_outcome_t *base = &catalogue->base.outcomes[i];
        g_autofree char *based = g_strconcat(rest->str, base->id, NULL);
        if (can_both_hold(base->rule, shade->outcome->rule)) {
            try_colour(self, grey, based, shade);
        }
    }
    if (self->colour == NULL && !try_colour(self, grey, rest->str, shade)) {
        return refuse_colour(rest->str, error);
    }
    if (shade != NULL) {
        claim(self, shade->name, hs_rule_ref(shade->outcome->rule));
    }
    return true;
}

/* The game's list of horses names a marking even on a coat that hides it, as in "Black, faint
 * sooty". There it is taken to be `expressed`, if that is not NULL. Borrows the rules. */
static void
claim_marking(look_t *self, const char *name, const hs_rule_t *seen, const hs_rule_t *expressed)
{
    bool hidden =
        expressed != NULL && self->colour != NULL && !can_both_hold(self->claims->pdata[0], seen);
    claim(self, name, hs_rule_ref(hidden ? expressed : seen));
}

static bool
read_general_word(look_t *self, const hs_node_t *word, GError **error)
{
    g_autoptr(hs_selector_t) selector = hs_selector_parse(self->catalogue, word->text, error);
    if (selector == NULL) {
        g_prefix_error(error, "'%s' cannot be read with this game's genes: ", word->key);
        return false;
    }
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(selector->rule, reads);
    g_autoptr(hs_rule_t) others = hs_rule_not(hs_rule_ref(selector->rule));
    g_autoptr(hs_rule_t) any = hs_rule_constant(false);
    bool can_hide = false;
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, self->catalogue->look) {
        bool read = facet->kind >= HS_FACET_MARKING && reads[facet->gene->index];
        for (size_t i = 0; read && i < facet->features->len; i++) {
            const hs_feature_t *feature = hs_feature_at(facet, i);
            if (!can_both_hold(feature->rule, others)) {
                any = hs_rule_or(any, hs_rule_ref(feature->rule));
                can_hide |= feature->outcome->seen_if != NULL;
                g_hash_table_add(self->allowed, (void *) feature);
            }
        }
    }
    claim_marking(self, word->key, any, can_hide ? selector->rule : NULL);
    return true;
}

/* Whether a look that does not name the feature says that the horse lacks it. */
static bool
would_be_named(const look_t *self, const hs_facet_t *facet, const hs_feature_t *feature)
{
    if (facet->kind < HS_FACET_MARKING || facet->gene->kind == HS_KIND_EYE ||
        hs_facet_describes_part(facet) || g_hash_table_contains(self->allowed, feature)) {
        return false;
    }
    if (hs_outcome_is(feature->outcome, HS_COVERING)) {
        return self->colour == NULL; /* or else the colour says */
    }
    /* Sooty, flaxen and the like go with the coat: to rule them out would favour black. */
    bool coat_is_open = self->greyed || self->colour == NULL;
    return !coat_is_open || facet->kind != HS_FACET_MARKING || facet->gene->phase != HS_NATURAL ||
           feature->outcome->white;
}

static hs_rule_t *
whole_rule(const look_t *self)
{
    hs_rule_t *rule = hs_rule_constant(true);
    HS_FOR_EACH_POINTER (const hs_rule_t, part, self->claims) {
        rule = hs_rule_and(rule, hs_rule_ref(part));
    }
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, self->catalogue->look) {
        HS_FOR_EACH (const hs_feature_t, feature, facet->features) {
            if (would_be_named(self, facet, feature)) {
                rule = hs_rule_and(rule, hs_rule_not(hs_rule_ref(feature->rule)));
            }
        }
    }
    return hs_rule_simplify(rule);
}

static char *
whole_name(const look_t *self, const hs_look_words_t *words)
{
    const GPtrArray *facets = self->catalogue->look;
    g_autofree const hs_feature_t **features = g_new0(const hs_feature_t *, facets->len);
    for (size_t i = 0; i < facets->len; i++) {
        HS_FOR_EACH (const hs_feature_t, feature, hs_facet_at(facets, i)->features) {
            features[i] = g_ptr_array_find(words->features, feature, NULL) ? feature : features[i];
        }
    }
    g_autofree char *rest = hs_look_name(self->catalogue, facets, features);
    bool covered = *rest != '\0' && *rest != ',';
    GString *name = g_string_new(covered ? NULL : self->colour);
    g_string_append(name, rest);
    const hs_node_t *general = hs_node_get(self->catalogue->look_words, "general");
    for (size_t i = 0; i < hs_node_size(general); i++) {
        if (g_ptr_array_find(words->general, hs_node_at(general, i), NULL)) {
            g_string_append_printf(name, ", %s", hs_node_at(general, i)->key);
        }
    }
    return g_string_free(g_string_erase(name, 0, *name->str == ',' ? 2 : 0), false);
}

static bool
refuse_contradiction(const look_t *self, const char *name, GError **error)
{
    for (size_t i = 0; i < self->claims->len; i++) {
        for (size_t k = 0; k < i; k++) {
            if (!can_both_hold(self->claims->pdata[k], self->claims->pdata[i])) {
                return hs_fail(error,
                               "No horse shows both '%s' and '%s'. Name only what is seen, and "
                               "give what it carries as pairs.",
                               (char *) self->names->pdata[k], (char *) self->names->pdata[i]);
            }
        }
    }
    return hs_fail(error,
                   "No horse shows '%s' and nothing else. Name all that is seen on it, such as the "
                   "white that a magical marking lies on.",
                   name);
}

bool
hs_description_read_look(hs_description_t *self, const hs_catalogue_t *catalogue, const char *text,
                         GError **error)
{
    if (strlen(text) > LONGEST_LOOK) {
        return hs_fail(error, "A look has at most %d letters.", LONGEST_LOOK);
    }
    g_auto(hs_look_words_t) words = { 0 };
    g_auto(look_t) look = { catalogue, hs_rules_new(), g_ptr_array_new_with_free_func(g_free),
                            .allowed = g_hash_table_new(NULL, NULL) };
    bool read =
        hs_look_words_read(&words, catalogue, text, error) && read_colour(&look, &words, error);
    for (size_t i = 0; read && i < words.general->len; i++) {
        read = read_general_word(&look, words.general->pdata[i], error);
    }
    if (!read) {
        return false;
    }
    HS_FOR_EACH_POINTER (const hs_feature_t, feature, words.features) {
        g_autoptr(hs_rule_t) expressed =
            feature->outcome->seen_if != NULL && hs_outcome_is(feature->outcome, HS_MARKING)
                ? hs_rule_shows_outcome(feature->gene, feature->outcome)
                : NULL;
        claim_marking(&look, feature->name, feature->rule, expressed);
        g_hash_table_add(look.allowed, (void *) feature);
    }
    if (look.claims->len == 0) {
        return hs_fail(error, "'%s' names no colour, marking or part, as 'bay, tobiano' does.",
                       hs_excerpt(text).text);
    }
    g_autoptr(hs_rule_t) rule = whole_rule(&look);
    g_autofree char *name = whole_name(&look, &words);
    if (!hs_rule_can_hold(rule, NULL)) {
        return refuse_contradiction(&look, name, error);
    }
    hs_description_clear(self);
    self->look = g_steal_pointer(&rule);
    self->look_name = g_steal_pointer(&name);
    return true;
}
