/* The foals of a mare and a stallion whose every pair is given. */
#pragma once

#include "analysis/pyramid/supply.h"

/* Whether they have living fillies and colts, and all of those match the wish. */
bool hs_couple_breeds_true(const hs_supply_t *supply, const hs_horse_t *mare,
                           const hs_horse_t *stallion);
/* The share of the foals conceived that are lost to those genes. */
double hs_couple_loss(const GPtrArray *genes, hs_health_mode_t health, const hs_horse_t *mare,
                      const hs_horse_t *stallion);
