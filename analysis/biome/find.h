/* The biomes in which to look for a kind of horse. */
#pragma once

#include "analysis/biome/biome.h"

/* Among all biomes, or only the world's own if it has one. */
bool hs_describe_where_to_find(const hs_biome_question_t *self, const hs_selector_t *selector,
                               GError **error);
