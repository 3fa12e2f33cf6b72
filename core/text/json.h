/* Builds a tree of nodes and writes it as JSON. */
#pragma once

#include "core/text/document.h"

/* Each of these adds a child to `parent` and returns it, borrowed. `key` is copied; it is NULL in a
 * list, and in a map it replaces a child of that name in its place. */

/* Takes `child`. */
hs_node_t *hs_json_add(hs_node_t *parent, const char *key, hs_node_t *child);
hs_node_t *hs_json_map(hs_node_t *parent, const char *key);
hs_node_t *hs_json_list(hs_node_t *parent, const char *key);
/* null for NULL. */
hs_node_t *hs_json_text(hs_node_t *parent, const char *key, const char *text);
/* A list of the NULL-ended texts. */
void hs_json_texts(hs_node_t *parent, const char *key, char *const *texts);
/* The shortest form that reads back the same; null unless finite. */
hs_node_t *hs_json_number(hs_node_t *parent, const char *key, double value);
hs_node_t *hs_json_count(hs_node_t *parent, const char *key, uint64_t count);
hs_node_t *hs_json_bool(hs_node_t *parent, const char *key, bool value);
/* A list of `severity`, `code`, `where` and `message`. */
hs_node_t *hs_json_findings(hs_node_t *parent, const char *key, const GPtrArray *findings);

/* Indented, with a final newline. Free with g_free. */
char *hs_json_write(const hs_node_t *root);
