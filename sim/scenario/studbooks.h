/* A studbook is a set of herds whose horses' kinships are followed together: one that is ever bred
 * for least kinship, and all that it takes parents from. */
#pragma once

#include "sim/scenario/scenario.h"

/* Time and memory grow as the square of this. */
enum { HS_MAX_STUDBOOK_HORSES = 2000 };

typedef struct {
    GArray *herds;   /* uint32_t, in order */
    uint64_t horses; /* the most that they can hold together */
} hs_studbook_t;

/* hs_studbook_t; empty for most scenarios. No herd is in two. */
GArray *hs_find_studbooks(const hs_scenario_t *scenario);
