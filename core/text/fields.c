#include "core/text/fields.h"

#include <math.h>

#include "core/text/strings.h"
#include "core/text/words.h"

static bool
is_blank(const hs_node_t *self)
{
    return self->kind == HS_NODE_SCALAR && !self->quoted && self->text[0] == '\0';
}

static const char *
kind_words(const hs_node_t *self, hs_node_kind_t kind)
{
    static const char *const words[][3] = {
        [HS_YAML] = { "a single value", "a list", "a block of 'name: value' fields" },
        [HS_GAME_JSON] = { "a single value", "a list in [ ]", "an object in { }" },
    };
    return words[self->syntax][kind];
}

static bool
fail_type(const hs_node_t *self, const char *wanted, GError **error)
{
    g_autofree char *name =
        self->key != NULL ? g_strdup_printf("'%s'", self->key) : g_strdup("this");
    if (self->kind != HS_NODE_SCALAR) {
        return hs_node_fail(self, error, "%s should be %s, not %s.", name, wanted,
                            kind_words(self, self->kind));
    }
    if (is_blank(self)) {
        return hs_node_fail(self, error, "%s is empty. It should be %s.", name, wanted);
    }
    return hs_node_fail(self, error, "%s should be %s, not %s%s%s.", name, wanted,
                        self->quoted ? "the text \"" : "", hs_excerpt(self->text).text,
                        self->quoted ? "\"" : "");
}

bool
hs_node_expect(const hs_node_t *self, hs_node_kind_t kind, GError **error)
{
    return self == NULL || self->kind == kind || is_blank(self) ||
           fail_type(self, kind_words(self, kind), error);
}

bool
hs_node_unknown_field(const hs_node_t *field, const char *const *fields, GError **error)
{
    g_autofree char *fix = hs_suggestion(field->key, fields);
    return hs_node_fail(field, error, "unknown field '%s'. %s", hs_excerpt(field->key).text, fix);
}

bool
hs_node_fields(const hs_node_t *self, const char *const *fields, GError **error)
{
    if (!hs_node_expect(self, HS_NODE_MAP, error)) {
        return false;
    }
    HS_FOR_EACH_CHILD (field, self) {
        const char *const *name = fields;
        while (*name != NULL &&
               !(hs_start_alike(field->key, *name) &&
                 (strcmp(field->key, *name) == 0 || hs_node_is_named(field, *name)))) {
            name++;
        }
        if (*name == NULL) {
            return hs_node_unknown_field(field, fields, error);
        }
        const hs_node_t *used = hs_node_get(self, *name);
        if (used != field) {
            return hs_node_fail(field, error, "'%s' is also given on line %d. Keep one of the two.",
                                *name, used->line);
        }
    }
    return true;
}

hs_node_t *
hs_node_require(const hs_node_t *self, const char *key, GError **error)
{
    hs_node_t *field = hs_node_get(self, key);
    if (field == NULL && hs_node_expect(self, HS_NODE_MAP, error)) {
        (void) hs_node_fail(self, error, "the field '%s' is missing. Add it.", key);
    }
    return field;
}

/* Whether it may stand for a number or for true or false. */
static bool
is_literal(const hs_node_t *self)
{
    return self->kind == HS_NODE_SCALAR && !is_blank(self) &&
           !(self->syntax == HS_GAME_JSON && self->quoted);
}

bool
hs_node_text(const hs_node_t *self, const char **text, GError **error)
{
    if (self == NULL) {
        return true;
    }
    if (self->syntax == HS_GAME_JSON && !self->quoted) {
        return fail_type(self, "text in double quotes", error);
    }
    if (self->kind != HS_NODE_SCALAR || is_blank(self)) {
        return fail_type(self, "text", error);
    }
    *text = self->text;
    return true;
}

static int
find_word(const char *text, const char *const *words)
{
    for (int i = 0; words[i] != NULL; i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

bool
hs_node_bool(const hs_node_t *self, bool *value, GError **error)
{
    if (self == NULL) {
        return true;
    }
    const char *const *words = HS_NAMES("false", "true", "no", "yes", "off", "on");
    int index = is_literal(self) ? find_word(self->text, words) : -1;
    if (index < 0) {
        return fail_type(self, "true or false", error);
    }
    *value = index % 2 == 1;
    return true;
}

bool
hs_node_number(const hs_node_t *self, double *value, GError **error)
{
    if (self == NULL) {
        return true;
    }
    double number = 0;
    if (!is_literal(self) || !hs_parse_decimal(self->text, &number) || !isfinite(number)) {
        return fail_type(self, "a number such as 3 or 0.25", error);
    }
    *value = number;
    return true;
}

static bool
fail_at_field(const hs_node_t *self, GError **error)
{
    if (self->key != NULL) {
        g_prefix_error(error, "%s: ", self->key);
    }
    return hs_node_propagate(self, error);
}

bool
hs_node_count(const hs_node_t *self, uint64_t low, uint64_t high, uint64_t *count, GError **error)
{
    if (self == NULL) {
        return true;
    }
    if (!is_literal(self)) {
        return fail_type(self, "a whole number", error);
    }
    return hs_parse_count(self->text, low, high, count, error) || fail_at_field(self, error);
}

bool
hs_node_share(const hs_node_t *self, double *share, GError **error)
{
    if (self == NULL) {
        return true;
    }
    if (self->kind != HS_NODE_SCALAR || is_blank(self)) {
        return fail_type(self, "a share such as 75%, 0.75, 3/4 or 1 in 833", error);
    }
    return hs_parse_share(self->text, share, error) || fail_at_field(self, error);
}

bool
hs_node_choice(const hs_node_t *self, const char *const *words, int *index, GError **error)
{
    const char *text = NULL;
    if (self == NULL || !hs_node_text(self, &text, error)) {
        return self == NULL;
    }
    int found = find_word(text, words);
    for (const char *joint = "-_"; found < 0 && self->syntax == HS_YAML && *joint != '\0';
         joint++) {
        g_autofree char *joined = g_strdelimit(g_strdup(text), "-_ ", *joint);
        found = find_word(joined, words);
    }
    if (found < 0) {
        g_autofree char *fix = hs_suggestion(text, words);
        (void) hs_fail(error, "'%s' is not one of the choices. %s", hs_excerpt(text).text, fix);
        return fail_at_field(self, error);
    }
    *index = found;
    return true;
}
