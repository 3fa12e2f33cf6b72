/* What GLib lacks for strings and for lists of them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* As g_str_has_suffix, in any letter case. */
bool hs_ends_in(const char *text, const char *ending);

/* Adds a copy of the text, unless the list has it already. */
void hs_strings_add_once(GPtrArray *list, const char *text);
/* By bytes, so alike in every locale. */
void hs_strings_sort(GPtrArray *list);
