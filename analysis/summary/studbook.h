/* What breeding by least kinship saves, against herds that differ only in their mating. */
#pragma once

#include "analysis/summary/compare.h"

void hs_describe_variety_saved(const hs_comparison_t *comparison, hs_output_t to);
