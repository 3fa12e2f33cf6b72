/* The likeliest coats of some foals: in a table, in data and in a picture. Each function adds a
 * foal for each of its rows to the last group of `picture`, unless that is NULL. Those foals have
 * no values or overwritten eyes yet. */
#pragma once

#include "analysis/odds/exact.h"
#include "analysis/paint/sheet.h"

/* Lists them under "coats" in `data`. Returns the share of all other coats, or NaN if the genes are
 * too tangled to rank any. */
double hs_describe_coats(hs_odds_t *foals, hs_sheet_t *picture, hs_node_t *data,
                         hs_answer_t *answer);
/* A sentence, and "colours" in `data`. Returns the likeliest, as "bay 52.5%". */
hs_phrase_t hs_describe_foal_colours(hs_odds_t *foals, hs_sheet_t *picture, hs_node_t *data,
                                     hs_answer_t *answer);
