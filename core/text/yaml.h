/* From libfyaml's events to a tree of nodes. */
#pragma once

#include "core/text/cursor.h"

/* A text that was `stored` with results is read as its run read it, so nothing in it is refused
 * for being a likely mistake. */
hs_node_t *hs_yaml_parse(const char *text, hs_cursor_t start, bool stored, GError **error);
