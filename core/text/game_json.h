/* The game's dialect of JSON, which takes `+1`, `.5` and raw line breaks in strings. */
#pragma once

#include "core/error.h"

/* A string, bare word or bracket, where it stands in the file. */
typedef struct {
    const char *start;
    size_t length;
    int line, column;
} hs_token_t;

/* Rewrites `text` as standard JSON with one token on each line, and appends each to `tokens`, so
 * that line i of the result is tokens[i]. Every number becomes 0: read it from its token. What
 * people often write and the game rejects gets an error in plain words. Free with g_free. */
char *hs_game_json_standardise(const char *text, const char *path, GArray *tokens, GError **error);
