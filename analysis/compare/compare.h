/* Two versions of a breed, a run or a game, and what changes for players. */
#pragma once

#include "analysis/compare/changes.h"
#include "analysis/profile/examples.h"
#include "sim/results/results.h"

typedef struct {
    hs_answer_t *answer; /* for what goes before the changes */
    GArray *changes;     /* hs_change_t */
    const char *none;    /* the headline, if there is no change */
    hs_answer_t *notes;  /* what the reader must know of them */
    GPtrArray *pictures; /* hs_examples_t, which borrow from what is compared; NULL for no page */
    uint64_t seed;       /* of those */
} hs_difference_t;

/* Arrays of two are the old and the new. Each call adds to the changes, notes and pictures. */

void hs_compare_breeds(hs_difference_t *self, hs_profile_t *const breeds[2]);
bool hs_compare_runs(hs_difference_t *self, hs_results_t *const runs[2], GError **error);
/* The worlds may be of folders of breeds, and are left at other places. */
void hs_compare_games(hs_difference_t *self, hs_catalogue_t *const games[2],
                      hs_world_t *const worlds[2]);

/* Once the answer has its lead, and the changes are sorted. */
GBytes *hs_difference_page(const hs_difference_t *self, const char *title);
