/* TOML, in which the game keeps its settings. */
#pragma once

#include "core/text/node.h"

/* A tree that is strict about types, as the game's JSON is. `path` is only for messages. */
hs_node_t *hs_toml_parse(const char *text, const char *path, GError **error);
