/* The crosses that lead from a stable to a wanted horse in the fewest foals: gene pyramiding. */
#pragma once

#include "analysis/answer.h"
#include "analysis/stable/posterior.h"
#include "core/catalogue/selector.h"
#include "core/pool/world.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_stable_t *stable;
    const hs_posterior_t *posterior; /* with the wish's rule as `joint` */
    const hs_selector_t *want;
    bool true_breeding, carrots;
    bool only_known_gene; /* of the carrots: no stabilizer or magnifier */
    hs_health_mode_t health;
    uint64_t seed;
    bool all;          /* list every step, not only the typical way */
    hs_world_t *world; /* the game's, in which to look for what the stable lacks; or NULL */
    const char *game;  /* its path, for the commands that the answer suggests */
} hs_pyramid_problem_t;

/* A parent or a kept foal, as a picture needs it. */
typedef struct {
    char *name;  /* its own, or "Filly A" */
    char *genes; /* what a foal must have; NULL for one of the stable's, and for the wanted foal */
    int32_t place;      /* among the stable's horses, or -1 for a foal */
    hs_horse_t example; /* one such horse, plain at the genes that the plan leaves alone */
} hs_way_horse_t;

/* One step of the typical way through the plan. */
typedef struct {
    hs_way_horse_t dam, sire, foal; /* a later step calls this foal by the same name */
    char *text;                     /* the step in words, without its number */
} hs_way_step_t;

typedef struct hs_pyramid hs_pyramid_t;

/* A wish that cannot be reached is no error: the plan then says why. */
hs_pyramid_t *hs_pyramid_search(const hs_pyramid_problem_t *problem, hs_progress_t *progress);
void hs_pyramid_free(hs_pyramid_t *self);

/* One sentence that is true by itself. Free with g_free. */
char *hs_pyramid_headline(const hs_pyramid_t *self);
/* hs_way_step_t, borrowed. Empty without a plan, or if the stable has the horse already. */
const GArray *hs_pyramid_way(const hs_pyramid_t *self);
/* Adds the numbered steps, and the field `plan`. */
void hs_pyramid_describe(const hs_pyramid_t *self, hs_answer_t *answer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_pyramid_t, hs_pyramid_free)
