/* A comparison in sentences and tables. */
#pragma once

#include "analysis/summary/compare.h"

/* How many variants there are, and what they have in common. */
void hs_describe_shared_setting(const hs_comparison_t *self, hs_answer_t *answer);
bool hs_metric_differs(const hs_comparison_t *self, const hs_metric_t *column);
/* An item for each figure that the scenario asks about or in which they differ. */
void hs_describe_differences(const hs_comparison_t *self, hs_answer_t *answer);

/* The rows of these tables link to hs_variant_id. */
hs_phrase_t hs_variant_id(size_t row);
/* What each does that others do not; nothing if the names say it all. */
void hs_describe_programmes(const hs_comparison_t *self, hs_answer_t *answer);
/* A few columns, for the brief alone. */
void hs_describe_main_metrics(const hs_comparison_t *self, hs_answer_t *answer);
/* Each has a heading, a table and how to read it, or nothing. */
void hs_describe_metrics(const hs_comparison_t *self, hs_metric_topic_t topic, hs_answer_t *answer);
void hs_describe_compared_colours(const hs_comparison_t *self, hs_answer_t *answer);
void hs_describe_distance(const hs_comparison_t *self, hs_output_t to);
