#include "core/text/cursor.h"

#include "core/input_limits.h"
#include "core/text/strings.h"

/* Up to this many keys, a search beats a hash table. */
enum { FEW_KEYS = 16 };

void *
hs_cursor_fail(const hs_cursor_t *self, GError **error, const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(fault, format);
    return hs_fail_null(error, "%s:%d:%d: %s", self->path, self->line, self->column, fault);
}

hs_node_t *
hs_cursor_node(const hs_cursor_t *self, hs_node_kind_t kind, int depth, GError **error)
{
    if (kind != HS_NODE_SCALAR && depth >= HS_MAX_NESTING) {
        return hs_cursor_fail(self, error, "lists and blocks may be nested at most %d deep.",
                              HS_MAX_NESTING);
    }
    hs_node_t *node = hs_node_new(kind);
    node->path = self->path;
    node->line = self->line;
    node->column = self->column;
    node->syntax = self->syntax;
    return node;
}

/* Where the map holds `key`, or its size. `places` is filled as the map outgrows a search. */
static size_t
find_key(const hs_node_t *map, const char *key, GHashTable **places)
{
    size_t size = hs_node_size(map);
    if (size <= FEW_KEYS) {
        size_t place = 0;
        while (place < size && !(hs_start_alike(hs_node_at(map, place)->key, key) &&
                                 strcmp(hs_node_at(map, place)->key, key) == 0)) {
            place++;
        }
        return place;
    }
    if (*places == NULL) {
        *places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    for (size_t i = g_hash_table_size(*places); i < size; i++) {
        g_hash_table_insert(*places, g_strdup(hs_node_at(map, i)->key), GSIZE_TO_POINTER(i + 1));
    }
    size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(*places, key));
    return found > 0 ? found - 1 : size;
}

bool
hs_node_append(hs_node_t *list, hs_node_t *value)
{
    if (value != NULL) {
        g_ptr_array_add(list->children, value);
    }
    return value != NULL;
}

bool
hs_node_add_field(hs_node_t *map, hs_node_t *key, hs_node_t *value, GHashTable **places)
{
    if (value == NULL) {
        return false;
    }
    value->key = g_steal_pointer(&key->text);
    value->line = key->line;
    value->column = key->column;
    size_t place = find_key(map, value->key, places);
    if (place == hs_node_size(map)) {
        g_ptr_array_add(map->children, value);
    } else {
        g_autoptr(hs_node_t) earlier = hs_node_at(map, place);
        map->children->pdata[place] = value;
        value->replaced_line = earlier->line;
    }
    return true;
}
