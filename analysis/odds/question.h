/* The answer of `herdsim odds`. */
#pragma once

#include "analysis/answer.h"
#include "analysis/odds/closed_herd.h"
#include "core/catalogue/selector.h"
#include "core/pool/world.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;
    const hs_node_t *breeds; /* from hs_breeds_by_weight; NULL for a pool that is no such mix */
    const hs_world_t *world; /* whose horses the pool is, or NULL */
    const hs_selector_t *selector;
    const hs_selector_t *given; /* or NULL */
    uint64_t generation;
    const GArray *survival;       /* or NULL, as it must be for the founders */
    hs_closed_herd_t closed_herd; /* no horses for a very large herd */
    hs_progress_t *progress;
} hs_odds_question_t;

bool hs_odds_question_answer(const hs_odds_question_t *self, hs_answer_t *answer, GError **error);
