/* From YAML or JSON text to a tree of nodes. */
#pragma once

#include "core/text/fields.h"
#include "core/text/sources.h"

/* `path` is only for messages. */
hs_node_t *hs_node_parse(const char *text, const char *path, hs_syntax_t syntax, GError **error);
/* Reads the file through `sources` and parses it. Sealed
 * sources were run already, so a likely mistake in them, such as a YAML tag, is let pass. */
hs_node_t *hs_node_load(hs_sources_t *sources, const char *path, hs_syntax_t syntax,
                        GError **error);
