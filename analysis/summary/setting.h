/* What was run, how its herds ended, and its caveats. */
#pragma once

#include "analysis/summary/output.h"

void hs_describe_setting(const hs_herd_view_t *view, hs_output_t to);
/* "6 variants of one scenario", and the first's setting. */
void hs_describe_sweep_setting(const hs_herd_view_t *first, hs_output_t to);
void hs_describe_endings(const hs_herd_view_t *view, hs_output_t to);
/* What the reader should know before trusting the numbers. */
void hs_describe_caveats(const hs_herd_view_t *view, hs_output_t to);
