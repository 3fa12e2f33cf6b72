/* Several breeds side by side, from the truest to the loosest. */
#pragma once

#include "analysis/breed/assessment.h"

/* An empty list of rows. */
GArray *hs_breed_rows_new(void);
/* `assessment` is NULL for a file that could not be read. */
void hs_breed_rows_add(GArray *rows, const char *name, const hs_assessment_t *assessment,
                       size_t problems);
/* Which of them the game will not load, if any. Returns how many. */
size_t hs_describe_rejected_breeds(const GArray *rows, hs_answer_t *answer);
/* Sorts them. */
void hs_describe_breed_rows(GArray *rows, hs_answer_t *answer);
/* The same in a screenful: how many have each grade, the player's own breeds, and the loosest. */
void hs_summarise_breed_rows(GArray *rows, hs_answer_t *answer);
