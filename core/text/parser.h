/* What the parsers of YAML and of the game's JSON share. Internal. */
#pragma once

#include "core/text/document.h"

/* Where a parser has come to. */
typedef struct {
    char *path; /* a GRefString */
    hs_syntax_t syntax;
    int line, column;
} hs_cursor_t;

/* Sets an error that starts with the place, and is NULL. */
void *hs_cursor_fail(const hs_cursor_t *self, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* An empty node at the place; an error if a list or map at that depth is too deep. */
hs_node_t *hs_cursor_node(const hs_cursor_t *self, hs_node_kind_t kind, int depth, GError **error);

/* Takes `value` and the text of `key`. A repeated key keeps its first place and its last value.
 * `places` starts as NULL for each map; free it when the map is whole. */
void hs_node_add_field(hs_node_t *map, hs_node_t *key, hs_node_t *value, GHashTable **places);

/* The game's dialect takes `+1`, `.5` and raw line breaks in strings. */
hs_node_t *hs_game_json_parse(const char *text, hs_cursor_t start, GError **error);
/* A text that was `stored` with results is read as its run read it, so nothing in it is refused
 * for being a likely slip. */
hs_node_t *hs_yaml_parse(const char *text, hs_cursor_t start, bool stored, GError **error);
