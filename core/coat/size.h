/* How large to draw a horse. */
#pragma once

#include "core/coat/stack.h"

/* Its size in the game, where 1 is an ordinary horse. Values that its epigenome does not give are
 * drawn as for a founder of its strain. */
float hs_subject_size(const hs_subject_t *self, const hs_catalogue_t *catalogue);
