/* A range of numbers as a designer types it, and as a breed file holds it. */
#pragma once

#include "core/pool/pool.h"
#include "core/text/words.h"

/* "7", "0.8-0.9", "0.8..0.9" or "-0.2 to 0.1", with its ends in the order typed. */
bool hs_parse_range(const char *text, hs_range_t *range, GError **error);
/* "7" or "0.8 to 0.9" */
hs_phrase_t hs_range_text(hs_range_t range);
/* A number, or a list of two. */
void hs_json_range(hs_node_t *parent, const char *key, hs_range_t range);
