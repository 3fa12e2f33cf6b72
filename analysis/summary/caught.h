/* What a herd's founders were, where they were caught in packs. */
#pragma once

#include "analysis/summary/output.h"

void hs_describe_caught(const hs_herd_view_t *view, hs_output_t to, hs_answer_t *tables);
