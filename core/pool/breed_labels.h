/* The fields of a breed that hold no genetics. They are checked because the game checks them. */
#pragma once

#include "core/pool/breed_reader.h"

enum { HS_MODERATE_SPAWN_WEIGHT = 6 };

/* The `commonness` whose spawn weight is nearest, as "very_rare". */
const char *hs_nearest_commonness(double spawn_weight);

/* Also refuses unknown fields. */
void hs_breed_check_labels(hs_breed_reader_t *self);
/* A pool with the id, name and wild spawns of a breed whose labels have been checked. */
hs_pool_t *hs_breed_labelled_pool(const hs_node_t *root);
