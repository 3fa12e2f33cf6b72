/* A results file in plain words. */
#pragma once

#include "analysis/summary/verdicts.h"

/* The screenful that ends a run. */
hs_verdicts_t hs_summarise(hs_results_t *results, hs_answer_t *answer);
