/* What the parts of the scenario reader share. Internal. */
#pragma once

#include "sim/scenario/scenario.h"

typedef struct {
    hs_scenario_t *scenario;
    hs_catalogue_t *catalogue;
    hs_sources_t *sources;
    GPtrArray *findings;
    const hs_node_t *root;
} hs_reader_t;

/* The fields that say how a herd is bred. They may stand in a herd, in an event, or at the top of
 * the file for every herd. */
#define HS_RULE_FIELDS                                                                             \
    "sexes", "mating", "harem_mares", "survival", "keep", "prefer", "replace", "twins"
#define HS_REGIME_FIELDS "size", "stallions", HS_RULE_FIELDS, "sires_from", "dams_from"
#define HS_FOUNDER_FIELDS "pool", "genes", "catch", "biome", "time", "feral"

/* Like the readers of core/text/document.h, these leave their output alone when `node` is NULL. */
bool hs_read_number(const hs_node_t *node, uint32_t low, uint32_t high, uint32_t *number,
                    GError **error);
bool hs_read_selector(hs_reader_t *self, const hs_node_t *node, const hs_selector_t **selector,
                      GError **error);
bool hs_read_gene(hs_reader_t *self, const hs_node_t *node, const hs_gene_t **gene, GError **error);
bool hs_read_herd_name(hs_reader_t *self, const hs_node_t *node, uint32_t *herd, GError **error);
/* The map's field of that name, which may be left out when there is only one herd. */
bool hs_read_herd_field(hs_reader_t *self, const hs_node_t *map, const char *field, uint32_t *herd,
                        GError **error);
bool hs_read_generation(hs_reader_t *self, const hs_node_t *node, uint32_t low,
                        uint32_t *generation, GError **error);
/* A list or map of at most `most` entries, which the error calls `noun`. */
bool hs_read_at_most(const hs_node_t *node, hs_node_kind_t kind, size_t most, const char *noun,
                     GError **error);
/* A text or a list of texts, NULL-ended and borrowed. Free the array with g_free. */
const char **hs_read_texts(const hs_node_t *node, GError **error);
