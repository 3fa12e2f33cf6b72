/* The differences between names that do not count. */
#pragma once

#include "core/error.h"

/* In lower case, with a hyphen for a space or an underscore. */
static inline char
hs_fold_letter(char letter)
{
    return letter == '_' || letter == ' ' ? '-' : g_ascii_tolower(letter);
}

/* Its letters folded, and in British spelling. Free with g_free. */
char *hs_folded_name(const char *name);
/* Whether two keys or outcome ids are the same once folded. */
bool hs_same_name(const char *typed, const char *name);
/* Whether two names differ only in letter case, spaces and punctuation. */
bool hs_same_letters(const char *a, const char *b);
/* Whether it has the same letters as one of the NULL-ended `names`. */
bool hs_among_names(const char *name, const char *const *names);
