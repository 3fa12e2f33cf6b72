/* Descent, hues and body numbers, of a run with bloodlines. */
#pragma once

#include "analysis/summary/output.h"

void hs_describe_bloodlines(const hs_herd_view_t *view, hs_output_t to);
/* Its parts. */
void hs_describe_descent(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_hues(const hs_herd_view_t *view, hs_output_t to);
void hs_describe_numbers(const hs_herd_view_t *view, hs_output_t to);

/* A body number's or the bay spread's title, or NULL if there is nothing to say of it. */
const char *hs_number_title(const hs_herd_view_t *view, size_t number);
/* What the file's values of that number are divided by to be shown. */
double hs_number_unit(size_t number);
/* The nearest of twelve names for a hue in degrees. */
const char *hs_hue_name(double hue);
