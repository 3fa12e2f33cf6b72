/* A suite whose tests share the built-in catalogue as their state. */
#pragma once

#include "core/horse/horse.h"
#include "tests/support/support.h"

int hs_test_catalogue_setup(void **state);
int hs_test_catalogue_teardown(void **state);
/* The first of the outcomes that holds. */
const hs_outcome_t *hs_test_class(const hs_horse_t *horse,
                                  const hs_classification_t *classification);
/* The horse of a genotype code, which must be valid. */
hs_horse_t hs_test_coded_horse(const hs_catalogue_t *catalogue, const char *code);
/* All five body numbers, the plain way. deltas[stat][slot] are the tracked values of its body-stat
 * copies; with NULL, each has the mean that founders are drawn around. */
void hs_test_body(const hs_horse_t *horse, const hs_catalogue_t *catalogue,
                  double deltas[HS_NUM_STATS][2], double numbers[HS_NUM_STATS]);
