/* A results file in plain words. */
#pragma once

#include "analysis/summary/compare.h"
#include "analysis/summary/verdicts.h"

/* The five points that matter most, of the comparison, or if that is NULL of the one herd. The
 * others go to `rest`. */
void hs_describe_in_short(const hs_herd_view_t *view, const hs_comparison_t *comparison,
                          hs_output_t to, hs_answer_t *rest);
/* Its colours, traits, lost alleles, foals, carriers and bloodlines. */
void hs_describe_herd_tables(const hs_herd_view_t *view, hs_output_t to);
/* What ends a run. In brief it is one screen. */
hs_verdicts_t hs_summarise(hs_results_t *results, hs_answer_t *answer);
