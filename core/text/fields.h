/* Typed values from nodes. A NULL node leaves the output at the caller's default, so
 * hs_node_count(hs_node_get(map, "size"), ...) reads an optional field. Errors name the place, the
 * field and what it should be. Returned text is borrowed from the node. */
#pragma once

#include "core/text/node.h"

/* In YAML, a field left empty counts as an empty list or map. */
bool hs_node_expect(const hs_node_t *self, hs_node_kind_t kind, GError **error);
/* A map with no key outside the NULL-ended `fields`; the error suggests the nearest. */
bool hs_node_fields(const hs_node_t *self, const char *const *fields, GError **error);
/* Sets that error for one field, and is false. */
bool hs_node_unknown_field(const hs_node_t *field, const char *const *fields, GError **error);
/* The map's field, or NULL and an error that says it is missing. */
hs_node_t *hs_node_require(const hs_node_t *self, const char *key, GError **error);
bool hs_node_text(const hs_node_t *self, const char **text, GError **error);
bool hs_node_bool(const hs_node_t *self, bool *value, GError **error);
/* A finite number. */
bool hs_node_number(const hs_node_t *self, double *value, GError **error);
bool hs_node_count(const hs_node_t *self, uint64_t low, uint64_t high, uint64_t *count,
                   GError **error);
bool hs_node_share(const hs_node_t *self, double *share, GError **error);
/* The index of the word in the NULL-ended `words`, in any letter case. In YAML, hyphens,
 * underscores and spaces stand for each other. */
bool hs_node_choice(const hs_node_t *self, const char *const *words, int *index, GError **error);
