/* The ways in which YAML takes hand-typed text otherwise than it was meant. Internal. */
#pragma once

#include "core/text/node.h"

#define HS_YAML_TAG_ADVICE                                                                         \
    "'!' starts a YAML tag, and tags are not read. In a selector write 'not', as in 'not dun "     \
    "shows'. Put other text that starts with '!' in double quotes (\")."

/* The likely cause and fix of a syntax error on that line, which counts from 1; or NULL. */
const char *hs_yaml_advice(const char *text, int line);

/* If the value at `text + start` may be the end of a number with a comma in it, such as the 500 of
 * [100, 2,500], that whole number; else NULL. Free with g_free. */
char *hs_yaml_split_number(const char *text, size_t start);
/* Whether the list's commas plainly part its values, as in [50,100,200]: no space follows any, and
 * the numbers rise or fall. */
bool hs_yaml_is_tight_series(const hs_node_t *list);
