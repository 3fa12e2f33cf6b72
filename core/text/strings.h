/* What GLib lacks for strings and for lists of them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* False only for texts that differ whatever their letter case, as most do in their first letter. */
static inline bool
hs_start_alike(const char *a, const char *b)
{
    return (a[0] | 0x20) == (b[0] | 0x20);
}

/* As g_str_has_suffix, in any letter case. */
bool hs_ends_in(const char *text, const char *ending);

/* Adds a copy of the text, unless the list has it already. */
void hs_strings_add_once(GPtrArray *list, const char *text);
/* By bytes, so alike in every locale. */
void hs_strings_sort(GPtrArray *list);
