/* Why a design's targets cannot all hold. */
#pragma once

#include "analysis/answer.h"
#include "analysis/design/sketch.h"

/* `sketch` is at its nearest mix. Says the reasons, and lists them under "reasons". */
void hs_tell_obstacles(hs_sketch_t *sketch, hs_answer_t *answer);

/* Why a frozen sketch's shares will not last. */
void hs_tell_restless_genes(const hs_sketch_t *sketch, hs_answer_t *answer);
