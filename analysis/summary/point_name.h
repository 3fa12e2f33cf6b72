/* What a point of a sweep is called. */
#pragma once

#include "sim/scenario/study.h"

/* "herd of 10, 2 stallions": the fields that differ between points, in words. Empty without a
 * sweep. Free with g_free. */
char *hs_point_text(const hs_study_t *study, size_t point);
