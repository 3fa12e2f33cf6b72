/* Takes the longest phrase at each place. No phrase runs over a comma. */
#include "core/spelling/look_words.h"

#include "core/text/words.h"

typedef enum { COLOUR, FEATURE, SHADE, GENERAL, SYNONYM } phrase_kind_t;

typedef struct {
    char *words; /* folded */
    phrase_kind_t kind;
    const hs_feature_t *features[2]; /* the second is the other eye's */
    const hs_node_t *entry;
} phrase_t;

/* In lower case and without accents, with one space after each word and each comma. */
static char *
fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *ascii = g_str_to_ascii(valid, "C");
    g_autofree char *folded = hs_folded_name(ascii);
    GString *words = g_string_new(NULL);
    for (const char *letter = folded; *letter != '\0'; letter++) {
        if (strchr("-().\t\r\n,;+&", *letter) == NULL) {
            g_string_append_len(words, letter, *letter != '\'');
        } else if (words->len > 0 && words->str[words->len - 1] != ' ') {
            g_string_append_c(words, ' ');
        }
        g_string_append(words, strchr(",;+&", *letter) != NULL ? ", " : "");
    }
    if (words->len > 0 && words->str[words->len - 1] != ' ') {
        g_string_append_c(words, ' ');
    }
    return g_string_free(words, false);
}

static bool
has_all_words(const char *name, const char *of)
{
    for (size_t length = 0; *of != '\0'; of += length + (of[length] == ' ')) {
        length = strcspn(of, " ");
        const char *word = name;
        while (word != NULL &&
               (strcspn(word, " ") != length || g_ascii_strncasecmp(word, of, length) != 0)) {
            word = strchr(word, ' ');
            word = word != NULL ? word + 1 : NULL;
        }
        if (word == NULL) {
            return false;
        }
    }
    return true;
}

bool
hs_same_words(const char *one, const char *other)
{
    return has_all_words(one, other) && has_all_words(other, one);
}

char *
hs_replace_words(const char *name, const char *old, const char *replacement)
{
    if (!has_all_words(name, old)) {
        return NULL;
    }
    GString *replaced = g_string_new(replacement);
    g_auto(GStrv) words = g_strsplit(name, " ", -1);
    for (char **word = words; *word != NULL; word++) {
        if (!has_all_words(old, *word)) {
            g_string_append_printf(replaced, " %s", *word);
        }
    }
    return g_string_free(replaced, false);
}

static void
add_phrase(GArray *phrases, const char *name, phrase_t phrase)
{
    phrase.words = fold(name);
    g_array_append_val(phrases, phrase);
}

static void
clear_phrase(void *phrase)
{
    g_free(((phrase_t *) phrase)->words);
}

/* "red eyes", for a left eye and its twin. */
static void
add_both_eyes(GArray *phrases, const hs_catalogue_t *catalogue, const hs_feature_t *left)
{
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, catalogue->look) {
        for (size_t i = 0; facet->gene == left->gene->twin && i < facet->features->len; i++) {
            const hs_feature_t *right = hs_feature_at(facet, i);
            if (g_str_equal(right->outcome->name, left->outcome->name)) {
                g_autofree char *name = hs_both_eyes_name(left);
                add_phrase(phrases, name,
                           (phrase_t){ .kind = FEATURE, .features = { left, right } });
            }
        }
    }
}

static void
add_feature(GArray *phrases, const hs_catalogue_t *catalogue, hs_facet_kind_t kind,
            const hs_feature_t *feature)
{
    if (kind == HS_FACET_COLOUR) {
        g_auto(GStrv) words = g_strsplit(feature->name, " ", -1);
        for (char **word = words; words[1] != NULL && *word != NULL; word++) {
            add_phrase(phrases, *word, (phrase_t){ .kind = COLOUR });
        }
    }
    add_phrase(phrases, feature->name,
               (phrase_t){ .kind = kind == HS_FACET_COLOUR  ? COLOUR
                                   : kind == HS_FACET_SHADE ? SHADE
                                                            : FEATURE,
                           .features = { feature } });
    if (kind == HS_FACET_EYE && feature->gene->twin != NULL) {
        add_both_eyes(phrases, catalogue, feature);
    }
}

/* Of two that are alike, the earlier is meant. */
static GArray *
list_phrases(const hs_catalogue_t *catalogue)
{
    GArray *phrases = hs_owning_array(phrase_t, clear_phrase);
    const hs_node_t *general = hs_node_get(catalogue->look_words, "general");
    for (size_t i = 0; i < hs_node_size(general); i++) {
        const hs_node_t *entry = hs_node_at(general, i);
        add_phrase(phrases, entry->key, (phrase_t){ .kind = GENERAL, .entry = entry });
    }
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, catalogue->look) {
        bool named = facet->kind != HS_FACET_BIRTH_COLOUR && !hs_facet_describes_part(facet);
        for (size_t i = 0; named && i < facet->features->len; i++) {
            add_feature(phrases, catalogue, facet->kind, hs_feature_at(facet, i));
        }
    }
    const hs_node_t *colours = hs_node_get(catalogue->look_words, "colours");
    for (size_t i = 0; i < hs_node_size(colours); i++) {
        if (hs_node_size(hs_node_at(colours, i)) > 1) {
            add_phrase(phrases, hs_node_at(colours, i)->key, (phrase_t){ .kind = COLOUR });
        }
    }
    const hs_node_t *synonyms = hs_node_get(catalogue->look_words, "synonyms");
    for (size_t i = 0; i < hs_node_size(synonyms); i++) {
        const hs_node_t *entry = hs_node_at(synonyms, i);
        add_phrase(phrases, entry->key, (phrase_t){ .kind = SYNONYM, .entry = entry });
    }
    return phrases;
}

/* Passes the words that describe the gene's part, as in "glowing red unicorn horn". Adds their
 * features to `found`, if that is not NULL. */
static const char *
skip_respects(const hs_catalogue_t *catalogue, const phrase_t *part, const char *text,
              GPtrArray *found)
{
    const hs_feature_t *whole = part->features[0];
    if (part->kind != FEATURE || whole->outcome->look != HS_LOOK_PART) {
        return text;
    }
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, catalogue->look) {
        bool describes = hs_facet_describes_part(facet) && facet->gene->part_of == whole->gene;
        for (size_t i = 0; describes && i < facet->features->len; i++) {
            g_autofree char *bare = hs_class_fill(hs_feature_at(facet, i)->outcome->called, "");
            g_autofree char *words = fold(bare);
            if (*words != '\0' && g_str_has_prefix(text, words)) {
                if (found != NULL) {
                    g_ptr_array_add(found, (void *) hs_feature_at(facet, i));
                }
                return skip_respects(catalogue, part, text + strlen(words), found);
            }
        }
    }
    return text;
}

static const phrase_t *
longest_phrase(const hs_catalogue_t *catalogue, const GArray *phrases, const char *text,
               const char **end)
{
    const phrase_t *longest = NULL;
    *end = text;
    HS_FOR_EACH (const phrase_t, phrase, phrases) {
        const char *start =
            strstr(text, phrase->words) != NULL ? skip_respects(catalogue, phrase, text, NULL) : "";
        if (g_str_has_prefix(start, phrase->words) && start + strlen(phrase->words) > *end) {
            longest = phrase;
            *end = start + strlen(phrase->words);
        }
    }
    return longest;
}

static bool
refuse_word(const GArray *phrases, const char *text, GError **error)
{
    g_autofree char *word = g_strndup(text, strcspn(text, " "));
    g_autofree char *clause = g_strchomp(g_strndup(text, strcspn(text, ",")));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) holders = g_ptr_array_new();
    HS_FOR_EACH (const phrase_t, phrase, phrases) {
        char *name = g_strchomp(g_strdup(phrase->words));
        g_ptr_array_add(names, name);
        if (phrase->kind != SYNONYM && holders->len < 3 && has_all_words(name, word)) {
            g_ptr_array_add(holders, name);
        }
    }
    g_ptr_array_add(names, NULL);
    const char *near = hs_nearest_name(clause, (const char *const *) names->pdata);
    near = near != NULL || holders->len > 0
               ? near
               : hs_nearest_name(word, (const char *const *) names->pdata);
    g_ptr_array_add(holders, NULL);
    g_autofree char *choices = g_strjoinv("' or '", (char **) holders->pdata);
    g_autofree char *fix =
        near != NULL || *choices != '\0'
            ? g_strdup_printf("Did you mean '%s'?", near != NULL ? near : choices)
            : g_strdup("Give a colour and then what else is seen, as in 'bay, tobiano'.");
    return hs_fail(error, "'%s' is no colour, marking or part that herdsim knows. %s",
                   hs_excerpt(word).text, fix);
}

static bool
refuse_doubt(const hs_node_t *entry, GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    for (size_t i = 0; i < hs_node_size(entry); i++) {
        g_string_append_printf(choices, "%s'%s'", i > 0 ? " or " : "", hs_node_at(entry, i)->text);
    }
    return hs_fail(error, "People mean different horses by '%s'. Write %s.", entry->key,
                   choices->str);
}

static bool read_words(hs_look_words_t *self, const hs_catalogue_t *catalogue,
                       const GArray *phrases, const char *text, GError **error);

static bool
take_phrase(hs_look_words_t *self, const hs_catalogue_t *catalogue, const GArray *phrases,
            const phrase_t *phrase, GError **error)
{
    const hs_feature_t *feature = phrase->features[0];
    switch (phrase->kind) {
    case COLOUR:
        g_string_append(self->colour, phrase->words);
        return true;
    case SHADE:
        if (self->shade != NULL && self->shade != feature) {
            return hs_fail(error, "No horse is both %s and %s.", self->shade->name, feature->name);
        }
        self->shade = feature;
        return true;
    case GENERAL:
        if (!g_ptr_array_find(self->general, phrase->entry, NULL)) {
            g_ptr_array_add(self->general, (void *) phrase->entry);
        }
        return true;
    case SYNONYM:
        return phrase->entry->kind == HS_NODE_SCALAR
                   ? read_words(self, catalogue, phrases, phrase->entry->text, error)
                   : hs_node_size(phrase->entry) == 0 || refuse_doubt(phrase->entry, error);
    default:
        for (size_t i = 0; i < 2 && phrase->features[i] != NULL; i++) {
            g_ptr_array_add(self->features, (void *) phrase->features[i]);
        }
        return true;
    }
}

static bool
read_words(hs_look_words_t *self, const hs_catalogue_t *catalogue, const GArray *phrases,
           const char *text, GError **error)
{
    g_autofree char *words = fold(text);
    for (const char *at = words, *end = NULL; *at != '\0'; at = end) {
        if (*at == ',') {
            end = at + 2;
            continue;
        }
        const phrase_t *phrase = longest_phrase(catalogue, phrases, at, &end);
        if (phrase == NULL) {
            return refuse_word(phrases, at, error);
        }
        skip_respects(catalogue, phrase, at, self->features);
        if (!take_phrase(self, catalogue, phrases, phrase, error)) {
            return false;
        }
    }
    return true;
}

static bool
read_afresh(hs_look_words_t *self, const hs_catalogue_t *catalogue, const GArray *phrases,
            const char *text, GError **error)
{
    *self = (hs_look_words_t){ g_ptr_array_new(), g_ptr_array_new(), g_string_new(NULL), NULL };
    return read_words(self, catalogue, phrases, text, error);
}

bool
hs_look_words_read(hs_look_words_t *self, const hs_catalogue_t *catalogue, const char *text,
                   GError **error)
{
    g_autoptr(GArray) phrases = list_phrases(catalogue);
    if (!read_afresh(self, catalogue, phrases, text, error)) {
        return false;
    }
    /* With no other colour, "black unicorn horn" is a black horse and not a black horn. */
    g_autofree char *words = fold(text);
    g_autofree char *first = g_strndup(words, strcspn(words, " "));
    if (self->colour->len == 0 && self->shade == NULL &&
        hs_class_outcome(&catalogue->colour, first) != NULL) {
        g_autofree char *apart = g_strconcat(first, ",", words + strlen(first), NULL);
        g_auto(hs_look_words_t) other = { 0 };
        if (read_afresh(&other, catalogue, phrases, apart, NULL)) {
            hs_look_words_t unused = *self;
            *self = other;
            other = unused;
        }
    }
    return true;
}

void
hs_look_words_clear(hs_look_words_t *self)
{
    if (self->colour != NULL) {
        g_ptr_array_unref(self->features);
        g_ptr_array_unref(self->general);
        g_string_free(self->colour, true);
    }
}
