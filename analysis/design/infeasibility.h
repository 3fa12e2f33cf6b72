/* Why a design's targets cannot all hold. */
#pragma once

#include "analysis/answer.h"
#include "analysis/design/problem.h"

/* `problem` is at its nearest mix. Says the reasons, and lists them under "reasons". */
void hs_describe_infeasibility(hs_problem_t *problem, hs_answer_t *answer);

/* Why a relaxed problem's shares will not last. */
void hs_describe_unstable_genes(const hs_problem_t *problem, hs_answer_t *answer);
