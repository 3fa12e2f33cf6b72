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
/* Sorts them. Each links to its hs_validated_id, by the order in which they were added. */
void hs_describe_breed_rows(GArray *rows, hs_answer_t *answer);
/* How many have each grade, and which loses the most foals. */
void hs_describe_breed_grades(const GArray *rows, hs_answer_t *answer);
/* For the brief alone, of sorted rows: the player's own breeds, and the game's loosest. */
void hs_describe_loosest_breeds(const GArray *rows, hs_answer_t *answer);
