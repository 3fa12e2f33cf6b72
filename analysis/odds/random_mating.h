/* Follows a linkage block down the generations of an infinite herd that mates at random. */
#pragma once

#include "analysis/odds/mixture.h"

/* Both return the horses `generations` later, at the loci that are asked about and maybe the
 * others, or NULLs if that is too much work. */

/* Takes the horses, which may be NULL. */
hs_by_sex_t hs_descendants_of_horses(hs_by_sex_t horses, uint64_t generations, hs_stage_t stage);
/* `generations` is at least 1. */
hs_by_sex_t hs_descendants_of_gametes(hs_by_sex_t gametes, uint64_t generations, hs_stage_t stage);
