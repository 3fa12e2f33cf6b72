/* What was run, how its herds ended, and its caveats. */
#pragma once

#include "analysis/summary/output.h"

void hs_describe_setting(const hs_herd_view_t *view, hs_output_t to);
/* Says the setting, and how many replicates the figures average, which can differ by variant. */
void hs_describe_averaging(const char *setting, uint64_t fewest, uint64_t most,
                           hs_answer_t *answer);
void hs_describe_endings(const hs_herd_view_t *view, hs_output_t to);
/* What the reader should know before trusting the numbers. */
void hs_describe_caveats(const hs_herd_view_t *view, hs_output_t to);
