/* When things happened to a herd, however few of its generations were recorded. */
#pragma once

#include "analysis/summary/view.h"

/* The steps are those of the file's timeline or, if it has none, its records. */
size_t hs_view_steps(const hs_herd_view_t *self);
/* The first step that is not before the record. */
size_t hs_view_step_at(const hs_herd_view_t *self, size_t record);
/* Rounded up as a timeline is, so that files with and without one agree. */
uint32_t hs_view_step_generation(const hs_herd_view_t *self, size_t step);
/* Of a dataset that the timeline repeats. */
double hs_view_step_number(const hs_herd_view_t *self, hs_dataset_t dataset, size_t step,
                           size_t label);
