#include "core/text/game_json.h"

#include "core/text/words.h"

typedef struct {
    const char *at;
    int line, column;
    int depth;
    bool after_value;
    GString *standard;
} cursor_t;

static void
advance(cursor_t *self, size_t length)
{
    for (; length > 0; length--, self->at++) {
        if (*self->at == '\n') {
            self->line++;
            self->column = 1;
        } else if ((*self->at & 0xC0) != 0x80) {
            self->column++;
        }
    }
}

static size_t
blanks(const char *text)
{
    return strspn(text, " \t\r\n");
}

/* Each of these copies one token, and returns NULL or what is wrong at the cursor. */

static const char *
copy_string(cursor_t *self)
{
    size_t length = 1;
    g_string_append_c(self->standard, '"');
    for (char c; (c = self->at[length]) != '"'; length++) {
        if (c == '\0') {
            return "this text has no closing \".";
        }
        if (c == '\\') {
            const char *escape = self->at + length + 1;
            bool known = *escape == 'u' ? strspn(escape + 1, "0123456789abcdefABCDEF") >= 4
                                        : *escape != '\0' && strchr("\"\\/bfnrt", *escape) != NULL;
            if (!known) {
                advance(self, length);
                return "the game does not know this escape. Write \\\\ for a backslash.";
            }
            g_string_append_len(self->standard, self->at + length++, 2);
        } else if (g_ascii_iscntrl(c)) {
            g_string_append_printf(self->standard, "\\u%04x", c);
        } else {
            g_string_append_c(self->standard, c);
        }
    }
    g_string_append_c(self->standard, '"');
    advance(self, length + 1);
    return NULL;
}

static const char *
copy_word(cursor_t *self)
{
    if (*self->at == '/' || *self->at == '#') {
        return "the game allows no comments. Remove this one, or move it to \"notes\".";
    }
    if (*self->at == '\'' || g_str_has_prefix(self->at, "“")) {
        return "the game needs straight double quotes (\") around names and text.";
    }
    size_t length = strcspn(self->at, " \t\r\n,:[]{}\"/");
    g_autofree char *word = g_strndup(self->at, length);
    double number;
    if (hs_parse_decimal(word, &number)) {
        g_string_append_c(self->standard, '0');
    } else if (g_strv_contains((const char *const[]){ "true", "false", "null", NULL }, word)) {
        g_string_append(self->standard, word);
    } else if (self->at[length + blanks(self->at + length)] == ':') {
        return "a field's name needs double quotes (\") around it.";
    } else {
        return "this is not a plain number such as 12.5, nor true or false. Text needs double "
               "quotes (\") around it.";
    }
    advance(self, length);
    return NULL;
}

static const char *
copy_token(cursor_t *self)
{
    char c = *self->at;
    /* libfyaml would blame the entry before, and lets an empty entry pass. */
    if (self->after_value && strchr(",:]}/#", c) == NULL) {
        return "a comma or colon is missing before this.";
    }
    if (!self->after_value && (c == ',' || c == ':')) {
        return "nothing stands before this comma or colon. Add the value, or remove the mark.";
    }
    self->after_value = strchr(",:[{", c) == NULL;
    if (c == '"') {
        return copy_string(self);
    }
    if (strchr("[]{},:", c) == NULL) {
        return copy_word(self);
    }
    if (c == ',') {
        char next = self->at[1 + blanks(self->at + 1)];
        if (next == ']' || next == '}') {
            return "the game allows no comma after the last entry. Remove it.";
        }
    }
    self->depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    g_string_append_c(self->standard, c);
    advance(self, 1);
    return NULL;
}

char *
hs_game_json_standardise(const char *text, const char *path, GArray *tokens, GError **error)
{
    g_autoptr(GString) standard = g_string_new(NULL);
    cursor_t cursor = { .at = text, .line = 1, .column = 1, .standard = standard };
    const char *fault = NULL;
    for (advance(&cursor, blanks(text)); *cursor.at != '\0'; advance(&cursor, blanks(cursor.at))) {
        hs_token_t token = { cursor.at, 0, cursor.line, cursor.column };
        bool starts_line = tokens->len == 0 || (*cursor.at != ',' && *cursor.at != ':');
        if (tokens->len > 0 && cursor.depth <= 0) {
            fault = "there is more text after the end. Remove it, or look for a } too many above.";
            break;
        }
        if (starts_line && tokens->len > 0) {
            g_string_append_c(standard, '\n');
        }
        if ((fault = copy_token(&cursor)) != NULL) {
            break;
        }
        if (starts_line) {
            token.length = (size_t) (cursor.at - token.start);
            g_array_append_val(tokens, token);
        }
    }
    if (fault == NULL && cursor.depth > 0) {
        fault = "the file ends too soon: a closing } or ] is missing.";
    }
    if (fault == NULL && tokens->len == 0) {
        fault = "the file is empty.";
    }
    if (fault != NULL) {
        (void) hs_fail(error, "%s:%d:%d: %s", path, cursor.line, cursor.column, fault);
        return NULL;
    }
    return g_string_free(g_steal_pointer(&standard), false);
}
