/* The opening of the audit of a whole game. */
#pragma once

#include "analysis/answer.h"
#include "core/game/game.h"

/* Says what the game loads, given the rows of its breeds. Returns how many of the player's gene
 * files it does not load. */
size_t hs_describe_audit(const hs_catalogue_t *catalogue, const GArray *rows, hs_answer_t *answer);
