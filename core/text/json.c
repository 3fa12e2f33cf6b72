#include "core/text/json.h"

#include <inttypes.h>
#include <math.h>

#include "core/text/words.h"

enum { INDENT = 2, LONGEST_LINE_LIST = 8 };

hs_node_t *
hs_json_add(hs_node_t *parent, const char *key, hs_node_t *child)
{
    char *own_key = g_strdup(key); /* `key` may be the child's own */
    g_free(child->key);
    child->key = own_key;
    hs_node_t *earlier = own_key != NULL ? hs_node_get(parent, own_key) : NULL;
    unsigned place = 0;
    if (earlier != NULL && g_ptr_array_find(parent->children, earlier, &place)) {
        parent->children->pdata[place] = child;
        hs_node_free(earlier);
    } else {
        g_ptr_array_add(parent->children, child);
    }
    return child;
}

hs_node_t *
hs_json_map(hs_node_t *parent, const char *key)
{
    return hs_json_add(parent, key, hs_node_new(HS_NODE_MAP));
}

hs_node_t *
hs_json_list(hs_node_t *parent, const char *key)
{
    return hs_json_add(parent, key, hs_node_new(HS_NODE_LIST));
}

static hs_node_t *
add_scalar(hs_node_t *parent, const char *key, const char *text, bool quoted)
{
    hs_node_t *child = hs_node_new(HS_NODE_SCALAR);
    child->text = g_strdup(text);
    child->quoted = quoted;
    return hs_json_add(parent, key, child);
}

hs_node_t *
hs_json_text(hs_node_t *parent, const char *key, const char *text)
{
    return add_scalar(parent, key, text != NULL ? text : "null", text != NULL);
}

static void
format_number(char text[G_ASCII_DTOSTR_BUF_SIZE], double value)
{
    static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, formats[i], value);
        if (g_ascii_strtod(text, NULL) == value) {
            return;
        }
    }
}

void
hs_json_texts(hs_node_t *parent, const char *key, char *const *texts)
{
    for (hs_node_t *list = hs_json_list(parent, key); *texts != NULL; texts++) {
        hs_json_text(list, NULL, *texts);
    }
}

hs_node_t *
hs_json_number(hs_node_t *parent, const char *key, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE] = "null";
    if (isfinite(value)) {
        format_number(text, value);
    }
    return add_scalar(parent, key, text, false);
}

hs_node_t *
hs_json_count(hs_node_t *parent, const char *key, uint64_t count)
{
    char text[24];
    g_snprintf(text, sizeof(text), "%" PRIu64, count);
    return add_scalar(parent, key, text, false);
}

hs_node_t *
hs_json_bool(hs_node_t *parent, const char *key, bool value)
{
    return add_scalar(parent, key, value ? "true" : "false", false);
}

hs_node_t *
hs_json_findings(hs_node_t *parent, const char *key, const GPtrArray *findings)
{
    hs_node_t *list = hs_json_list(parent, key);
    for (size_t i = 0; findings != NULL && i < findings->len; i++) {
        const hs_finding_t *finding = g_ptr_array_index(findings, i);
        hs_node_t *entry = hs_json_map(list, NULL);
        hs_json_text(entry, "severity", hs_severity_word(finding->severity));
        hs_json_text(entry, "code", finding->code);
        hs_json_text(entry, "where", finding->where);
        hs_json_text(entry, "message", finding->message);
    }
    return list;
}

static void
write_string(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(out, '"');
    for (const char *c = valid; *c != '\0'; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        if (*c == '"' || *c == '\\') {
            g_string_append_printf(out, "\\%c", *c);
        } else if (*c == '\n') {
            g_string_append(out, "\\n");
        } else if (hs_is_control(letter)) {
            hs_append_escaped(out, letter);
        } else if (letter < 0x80) {
            g_string_append_c(out, *c);
        } else {
            g_string_append_unichar(out, letter);
        }
    }
    g_string_append_c(out, '"');
}

/* A node that was read may hold a number such as ".5", or a bare word of YAML. */
static void
write_scalar(GString *out, const hs_node_t *node)
{
    double value = 0;
    if (!node->quoted &&
        (node->path == NULL || g_strv_contains(HS_NAMES("true", "false", "null"), node->text))) {
        g_string_append(out, node->text);
    } else if (!node->quoted && hs_parse_decimal(node->text, &value) && isfinite(value)) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        format_number(text, value);
        const char *digits = node->text + (node->text[0] == '-');
        bool is_integer = digits[0] != '0' && digits[strspn(digits, "0123456789")] == '\0';
        g_string_append(out, is_integer ? node->text : text);
    } else {
        write_string(out, node->text);
    }
}

static bool
fits_one_line(const hs_node_t *node)
{
    size_t size = hs_node_size(node);
    bool fits = size == 0 || (node->kind == HS_NODE_LIST && size <= LONGEST_LINE_LIST);
    for (size_t i = 0; fits && i < size; i++) {
        fits = hs_node_at(node, i)->kind == HS_NODE_SCALAR;
    }
    return fits;
}

static void
write_node(GString *out, const hs_node_t *node, int indent)
{
    if (node->kind == HS_NODE_SCALAR) {
        write_scalar(out, node);
        return;
    }
    bool one_line = fits_one_line(node);
    g_string_append_c(out, node->kind == HS_NODE_MAP ? '{' : '[');
    for (size_t i = 0; i < hs_node_size(node); i++) {
        const hs_node_t *child = hs_node_at(node, i);
        if (one_line) {
            g_string_append(out, i > 0 ? ", " : "");
        } else {
            g_string_append_printf(out, "%s\n%*s", i > 0 ? "," : "", indent + INDENT, "");
        }
        if (node->kind == HS_NODE_MAP) {
            write_string(out, child->key);
            g_string_append(out, ": ");
        }
        write_node(out, child, indent + INDENT);
    }
    if (!one_line) {
        g_string_append_printf(out, "\n%*s", indent, "");
    }
    g_string_append_c(out, node->kind == HS_NODE_MAP ? '}' : ']');
}

char *
hs_json_write(const hs_node_t *root)
{
    GString *out = g_string_new(NULL);
    write_node(out, root, 0);
    return g_string_free(g_string_append_c(out, '\n'), false);
}
