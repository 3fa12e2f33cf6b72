/* A plan's steps, for people and for programs. */
#pragma once

#include "analysis/pyramid/outcome.h"

/* hs_way_step_t; empty unless there is a plan. */
GArray *hs_typical_way(const hs_pyramid_t *plan);
/* All the steps if they are few or all are asked for, and else the typical way. */
void hs_describe_steps(const hs_pyramid_t *plan, hs_answer_t *answer);
/* Adds `steps`, `foals` and `never_keep` to the map: all that it takes to play the plan out. */
void hs_record_steps(const hs_pyramid_t *plan, hs_node_t *map);

/* "3.5 foals", "120 foals" or "1 foal", for the `thing` "foal". */
hs_phrase_t hs_mean_count_text(hs_estimate_t count, const char *thing);
