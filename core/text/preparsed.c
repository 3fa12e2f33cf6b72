#include "core/text/preparsed.h"

#include "core/text/document.h"

static char *
take_text(hs_preparsed_t *rest)
{
    size_t bytes = strlen(rest->texts) + 1;
    rest->texts += bytes;
    return g_memdup2(rest->texts - bytes, bytes);
}

static hs_node_t *
take_node(hs_preparsed_t *rest, bool has_key)
{
    const hs_preparsed_node_t *row = rest->nodes++;
    hs_node_t *node = hs_node_new(row->kind);
    node->key = has_key ? take_text(rest) : NULL;
    node->text = row->kind == HS_NODE_SCALAR ? take_text(rest) : NULL;
    node->quoted = row->quoted;
    node->path = (char *) rest->name;
    node->line = row->line;
    node->column = row->column;
    for (unsigned i = 0; i < row->num_children; i++) {
        g_ptr_array_add(node->children, take_node(rest, row->kind == HS_NODE_MAP));
    }
    return node;
}

hs_node_t *
hs_node_of_embedded(const hs_embedded_t *file, GError **error)
{
    unsigned hash = g_str_hash(file->text);
    for (const hs_preparsed_t *known = hs_preparsed_files; known->name != NULL; known++) {
        if (known->hash == hash && g_str_equal(known->name, file->name)) {
            hs_preparsed_t rest = *known;
            return take_node(&rest, false);
        }
    }
    return hs_node_parse(file->text, file->name, HS_YAML, error);
}
