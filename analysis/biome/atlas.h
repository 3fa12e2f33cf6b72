/* The breeds of every biome, the biomes without one, and the breeds that never spawn. */
#pragma once

#include "analysis/biome/biome.h"

void hs_describe_atlas(const hs_biome_question_t *self);
