/* Findings on what the game's loader lets pass in a breed file. */
#pragma once

#include "analysis/validate/review.h"

void hs_review_file(hs_review_t *self);
