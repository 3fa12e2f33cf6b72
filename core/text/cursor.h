/* What the parsers of YAML and of the game's JSON share. Internal. */
#pragma once

#include "core/text/node.h"

/* Where a parser has come to. */
typedef struct {
    char *path; /* interned */
    hs_syntax_t syntax;
    int line, column;
} hs_cursor_t;

/* Sets an error that starts with the place, and is NULL. */
void *hs_cursor_fail(const hs_cursor_t *self, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* An empty node at the place; an error if a list or map at that depth is too deep. */
hs_node_t *hs_cursor_node(const hs_cursor_t *self, hs_node_kind_t kind, int depth, GError **error);

/* These take `value`, and are false if it is NULL because it could not be read. */
bool hs_node_append(hs_node_t *list, hs_node_t *value);
/* Also takes the text of `key`. A repeated key keeps its first place and its last value.
 * `places` starts as NULL for each map; free it when the map is whole. */
bool hs_node_add_field(hs_node_t *map, hs_node_t *key, hs_node_t *value, GHashTable **places);
