/* The other ways in which people write a scenario. Each is rewritten into the form that the readers
 * know; what fits none is left for them to explain. New nodes keep the place of the old. */
#pragma once

#include "sim/scenario/reader.h"

void hs_expand_shorthand(hs_node_t *root);
