/* Several breeds side by side, from the truest to the loosest. */
#pragma once

#include "analysis/breed/verdict.h"

/* An empty list of rows. */
GArray *hs_breed_rows_new(void);
/* `verdict` is NULL for a file that could not be read. */
void hs_breed_rows_add(GArray *rows, const char *name, const hs_breed_verdict_t *verdict,
                       size_t problems);
/* Which of them the game will not load, if any. */
void hs_tell_rejected_breeds(const GArray *rows, hs_answer_t *answer);
/* Sorts them. */
void hs_tell_breed_rows(GArray *rows, hs_answer_t *answer);
