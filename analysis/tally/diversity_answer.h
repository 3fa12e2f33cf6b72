/* A table's diversity in words, tables and numbers. */
#pragma once

#include "analysis/tally/table_diversity.h"

void hs_describe_table_diversity(hs_answer_t *answer, const hs_table_diversity_t *diversity,
                                 double confidence);
