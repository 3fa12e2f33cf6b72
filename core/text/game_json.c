#include "core/text/game_json.h"

#include "core/text/words.h"

typedef struct {
    const char *at;
    hs_cursor_t cursor;
} reader_t;

static hs_node_t *read_value(reader_t *self, int depth, GError **error);

static void
advance(reader_t *self, size_t length)
{
    for (; length > 0; length--, self->at++) {
        if (*self->at == '\n') {
            self->cursor.line++;
            self->cursor.column = 1;
        } else if ((*self->at & 0xC0) != 0x80) {
            self->cursor.column++;
        }
    }
}

static size_t
blanks(const char *text)
{
    return strspn(text, " \t\r\n");
}

/* Moves past that many bytes, to the next token. */
static void
skip(reader_t *self, size_t length)
{
    advance(self, length + blanks(self->at + length));
}

/* `fault` is what is wrong, unless the token is one that can stand nowhere. */
static bool
fail_token(const reader_t *self, const char *fault, GError **error)
{
    if (*self->at == '\0') {
        fault = "the file ends too soon: a closing } or ] is missing.";
    } else if (*self->at == '/' || *self->at == '#') {
        fault = "the game allows no comments. Remove this one, or move it to \"notes\".";
    } else if (*self->at == '\'' || g_str_has_prefix(self->at, "“")) {
        fault = "the game needs straight double quotes (\") around names and text.";
    } else if (g_str_has_prefix(self->at, "\u00a0")) {
        fault = "this is a no-break space, as on a web page. The game needs plain spaces.";
    }
    hs_cursor_fail(&self->cursor, error, "%s", fault);
    return false;
}

/* The UTF-16 unit of a \u escape, or -1 if the text starts with none. */
static int
escaped_unit(const char *text)
{
    int unit = g_str_has_prefix(text, "\\u") ? 0 : -1;
    for (int i = 2; i < 6 && unit >= 0; i++) {
        unit = g_ascii_isxdigit(text[i]) ? 16 * unit + g_ascii_xdigit_value(text[i]) : -1;
    }
    return unit;
}

/* Returns the length of the escape, or 0 if it is none. */
static size_t
append_escaped(GString *text, const char *escape)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = escape[1] != '\0' ? strchr(letters, escape[1]) : NULL;
    if (letter != NULL) {
        g_string_append_c(text, meanings[letter - letters]);
        return 2;
    }
    int unit = escaped_unit(escape);
    if (unit < 0) {
        return 0;
    }
    int low = unit >> 10 == 0xD800 >> 10 ? escaped_unit(escape + 6) : -1;
    bool paired = low >= 0xDC00 && low <= 0xDFFF;
    gunichar code = (gunichar) (paired ? 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00) : unit);
    /* The game takes half of a pair, which UTF-8 cannot hold. */
    code = g_unichar_validate(code) ? code : 0xFFFD;
    g_string_append_unichar(text, code != 0 ? code : HS_NUL_STAND_IN);
    return paired ? 12 : 6;
}

static bool
read_string(reader_t *self, hs_node_t *node, GError **error)
{
    /* Most have no escape, and a GString would take 128 bytes for each. */
    size_t plain = strcspn(self->at + 1, "\"\\");
    if (self->at[1 + plain] == '"') {
        node->text = g_strndup(self->at + 1, plain);
        skip(self, plain + 2);
        return true;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *rest = self->at + 1;;) {
        size_t length = strcspn(rest, "\"\\");
        g_string_append_len(text, rest, (gssize) length);
        rest += length;
        if (*rest == '"') {
            skip(self, (size_t) (rest + 1 - self->at));
            node->text = g_string_free(g_steal_pointer(&text), false);
            return true;
        }
        if (*rest == '\0') {
            return fail_token(self, "this text has no closing \".", error);
        }
        length = append_escaped(text, rest);
        if (length == 0) {
            advance(self, (size_t) (rest - self->at));
            return fail_token(
                self, "the game does not know this escape. Write \\\\ for a backslash.", error);
        }
        rest += length;
    }
}

static bool
read_word(reader_t *self, hs_node_t *node, GError **error)
{
    size_t length = strcspn(self->at, " \t\r\n,:[]{}\"/");
    node->text = g_strndup(self->at, length);
    double number;
    if (hs_parse_decimal(node->text, &number) ||
        g_strv_contains(HS_NAMES("true", "false", "null"), node->text)) {
        skip(self, length);
        return true;
    }
    return fail_token(self,
                      length > 0 ? "this is not a plain number such as 12.5, nor true or false. "
                                   "Text needs double quotes (\") around it."
                                 : "a value is missing here, or a comma, colon or bracket is out "
                                   "of place.",
                      error);
}

static bool
read_field(reader_t *self, hs_node_t *map, GHashTable **places, int depth, GError **error)
{
    if (*self->at != '"') {
        return fail_token(
            self,
            strchr(",:[]{", *self->at) != NULL
                ? "a field's name is missing here, or a comma, colon or bracket is out of place."
                : "a field's name needs double quotes (\") around it.",
            error);
    }
    g_autoptr(hs_node_t) key = read_value(self, depth, error);
    if (key == NULL) {
        return false;
    }
    if (*self->at != ':') {
        return fail_token(self, "a colon is missing before this.", error);
    }
    skip(self, 1);
    return hs_node_add_field(map, key, read_value(self, depth, error), places);
}

/* Moves past the comma after an entry, or stays on the closing bracket. */
static bool
skip_comma(reader_t *self, char closing, GError **error)
{
    const char *fault = NULL;
    if (*self->at == ',') {
        char next = self->at[1 + blanks(self->at + 1)];
        fault = next == ']' || next == '}'
                    ? "the game allows no comma after the last entry. Remove it."
                    : NULL;
    } else if (*self->at == ']' || *self->at == '}') {
        fault = *self->at == closing ? NULL
                : closing == ']'     ? "this bracket does not match. Close the list with ] first."
                                 : "this bracket does not match. Close the object with } first.";
    } else {
        fault = *self->at == ':' ? "this colon is out of place. Look for a missing {, comma or \"."
                                 : "a comma is missing before this.";
    }
    if (fault != NULL) {
        return fail_token(self, fault, error);
    }
    skip(self, *self->at == ',');
    return true;
}

static bool
read_entries(reader_t *self, hs_node_t *node, int depth, GError **error)
{
    char closing = node->kind == HS_NODE_MAP ? '}' : ']';
    g_autoptr(GHashTable) places = NULL;
    for (skip(self, 1); *self->at != closing;) {
        bool read = node->kind == HS_NODE_MAP
                        ? read_field(self, node, &places, depth, error)
                        : hs_node_append(node, read_value(self, depth, error));
        if (!read || !skip_comma(self, closing, error)) {
            return false;
        }
    }
    skip(self, 1);
    return true;
}

static hs_node_t *
read_value(reader_t *self, int depth, GError **error)
{
    char first = *self->at;
    hs_node_kind_t kind = first == '{' ? HS_NODE_MAP : first == '[' ? HS_NODE_LIST : HS_NODE_SCALAR;
    g_autoptr(hs_node_t) node = hs_cursor_node(&self->cursor, kind, depth, error);
    if (kind != HS_NODE_SCALAR) {
        return node != NULL && read_entries(self, node, depth + 1, error) ? g_steal_pointer(&node)
                                                                          : NULL;
    }
    node->quoted = first == '"';
    return (node->quoted ? read_string : read_word)(self, node, error) ? g_steal_pointer(&node)
                                                                       : NULL;
}

hs_node_t *
hs_game_json_parse(const char *text, hs_cursor_t start, GError **error)
{
    reader_t self = { text, start };
    skip(&self, 0);
    if (*self.at == '\0') {
        return hs_cursor_fail(&self.cursor, error, "the file is empty.");
    }
    g_autoptr(hs_node_t) root = read_value(&self, 0, error);
    if (root != NULL && *self.at != '\0') {
        (void) fail_token(
            &self, "there is more text after the end. Remove it, or look for a } too many above.",
            error);
        return NULL;
    }
    return g_steal_pointer(&root);
}
