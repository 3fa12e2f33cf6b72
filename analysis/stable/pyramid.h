/* The crosses that lead from a stable to a wanted horse in the fewest foals: gene pyramiding. */
#pragma once

#include "analysis/answer.h"
#include "analysis/stable/posterior.h"
#include "core/catalogue/selector.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_stable_t *stable;
    const hs_posterior_t *posterior; /* with the wish's rule as `joint` */
    const hs_selector_t *want;
    bool true_breeding, carrots;
    hs_health_mode_t health;
    uint64_t seed;
} hs_pyramid_problem_t;

typedef struct hs_pyramid hs_pyramid_t;

/* A wish that cannot be reached is no error: the plan then says why. */
hs_pyramid_t *hs_pyramid_search(const hs_pyramid_problem_t *problem, hs_progress_t *progress,
                                GError **error);
void hs_pyramid_free(hs_pyramid_t *self);

/* One sentence that is true by itself. Free with g_free. */
char *hs_pyramid_headline(const hs_pyramid_t *self);
/* Adds the numbered steps, and the field `plan`. */
void hs_pyramid_describe(const hs_pyramid_t *self, hs_answer_t *answer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_pyramid_t, hs_pyramid_free)
