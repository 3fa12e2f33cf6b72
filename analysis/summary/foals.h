/* Foals that were lost or sold. */
#pragma once

#include "analysis/lost_foals.h"
#include "analysis/summary/foal_rates.h"
#include "analysis/summary/output.h"

/* Of a record's foals, counted since the record before. */
double hs_view_conceived(const hs_herd_view_t *view, size_t record);
/* Over the whole run, with the commonest cause first; NaN if no foal was conceived. */
hs_lost_foals_t hs_view_lost_foals(const hs_herd_view_t *view, const hs_stored_foals_t *kept);

void hs_describe_foals_headline(const hs_herd_view_t *view, bool in_doubt, hs_answer_t *answer);
void hs_describe_foals(const hs_herd_view_t *view, hs_output_t to);
