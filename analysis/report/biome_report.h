/* The page of `herdsim biome`. */
#pragma once

#include "analysis/biome/visit.h"

/* The question's answer as a page. Where the visit met horses, they are painted from the seed. */
GBytes *hs_biome_report(const hs_biome_question_t *question, const char *title,
                        const hs_visit_t *visit, uint64_t seed);
