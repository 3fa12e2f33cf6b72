/* An answer's fields, by JSON Pointer. */
#include <math.h>

#include "analysis/answer.h"
#include "core/text/words.h"

static const hs_node_t *
child_named(const hs_node_t *node, const char *token)
{
    g_autoptr(GString) key = g_string_new(token);
    g_string_replace(key, "~1", "/", 0);
    g_string_replace(key, "~0", "~", 0);
    guint64 index = 0;
    if (node->kind == HS_NODE_MAP) {
        return hs_node_get(node, key->str);
    }
    return g_ascii_string_to_unsigned(token, 10, 0, G_MAXUINT, &index, NULL) &&
                   index < hs_node_size(node)
               ? hs_node_at(node, (size_t) index)
               : NULL;
}

static const hs_node_t *
field_at(const hs_answer_t *self, const char *pointer)
{
    g_auto(GStrv) tokens = g_strsplit(pointer + (*pointer == '/'), "/", 0);
    const hs_node_t *node = self->data;
    for (char **token = tokens; node != NULL && *token != NULL; token++) {
        node = child_named(node, *token);
    }
    return node;
}

double
hs_answer_number(const hs_answer_t *self, const char *pointer)
{
    const hs_node_t *node = field_at(self, pointer);
    double number = NAN;
    if (node == NULL || node->kind != HS_NODE_SCALAR || node->quoted) {
        return NAN;
    }
    return hs_parse_decimal(node->text, &number) ? number
           : g_str_equal(node->text, "null")     ? NAN
                                                 : (double) g_str_equal(node->text, "true");
}

const char *
hs_answer_string(const hs_answer_t *self, const char *pointer)
{
    const hs_node_t *node = field_at(self, pointer);
    return node != NULL && node->quoted ? node->text : NULL;
}

size_t
hs_answer_length(const hs_answer_t *self, const char *pointer)
{
    return hs_node_size(field_at(self, pointer));
}

const char *
hs_answer_key(const hs_answer_t *self, const char *pointer, size_t index)
{
    const hs_node_t *node = field_at(self, pointer);
    return index < hs_node_size(node) ? hs_node_at(node, index)->key : NULL;
}
