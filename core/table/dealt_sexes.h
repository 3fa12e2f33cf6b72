/* Founders need a sex, and Genepop and GenAlEx have no place for one. */
#pragma once

#include "core/table/table.h"

/* How many of so many founders should be stallions. */
typedef bool (*hs_stallions_wanted_t)(const void *data, uint32_t founders, uint32_t *stallions,
                                      GError **error);

/* Gives a sex to each horse of the table's `markers` that has none, evenly through each population,
 * and says so. */
bool hs_deal_sexes(const hs_horse_table_t *table, hs_stallions_wanted_t wanted, const void *data,
                   GError **error);
