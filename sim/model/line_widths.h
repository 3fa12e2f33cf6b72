/* How few bits a line can do with. A large herd breeds as fast as its rows come from memory. */
#pragma once

#include "sim/model/genome.h"

enum { HS_WIDEST_FIELD = 32 };

/* Sets the widths of its fields, and the steps in which it holds its value. */
void hs_line_choose_widths(hs_line_t *self, const hs_scenario_t *scenario, bool is_eye_line);

/* How many ids the copies of the first founders, and of their named ancestors, can have. */
size_t hs_count_founder_ids(const hs_scenario_t *scenario);
