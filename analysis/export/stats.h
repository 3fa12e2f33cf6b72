/* The size and scores of exported horses. */
#pragma once

#include "analysis/export/rows.h"

/* The tracked value of both copies of each body-stat gene, by hs_stat_t; NaN where not known. */
typedef struct {
    double of[HS_NUM_STATS][2];
} hs_deltas_t;

/* The columns that hs_rows_stats fills. */
#define HS_STAT_COLUMNS "size", "speed", "jump", "health", "pull", "stats"

hs_deltas_t hs_deltas_unknown(void);

/* Founders, whose copies stand in for those whose values the run did not follow. Empty if it did,
 * or if copies may have come from anywhere but one pool. */
GArray *hs_stand_ins(const hs_herd_view_t *view);

/* `random` picks among the stand-ins. A founder takes both copies from one of them. */
void hs_rows_stats(hs_rows_t *self, const hs_scenario_t *scenario, const hs_horse_t *horse,
                   hs_deltas_t deltas, const GArray *stand_ins, bool founder, hs_random_t random);
