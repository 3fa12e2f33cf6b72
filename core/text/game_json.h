/* The game's dialect of JSON, which takes `+1`, `.5` and raw line breaks in strings. What people
 * often write and the game rejects is named in plain words. */
#pragma once

#include "core/text/cursor.h"

hs_node_t *hs_game_json_parse(const char *text, hs_cursor_t start, GError **error);
