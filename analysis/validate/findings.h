/* The findings on one file, for its author. */
#pragma once

#include "analysis/answer.h"

/* The gravest first, and then by their lines. */
void hs_sort_findings(const char *path, GPtrArray *findings);
/* Those that are more than notes. */
size_t hs_count_problems(const GPtrArray *findings);
/* The first `count` of them, under a heading. */
void hs_list_findings(const char *path, const GPtrArray *findings, size_t count,
                      hs_answer_t *answer);
