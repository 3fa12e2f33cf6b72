#include "core/text/folding.h"

char *
hs_folded_name(const char *name)
{
    GString *text = g_string_new(name);
    for (char *letter = text->str; *letter != '\0'; letter++) {
        *letter = hs_fold_letter(*letter);
    }
    g_string_replace(text, "gray", "grey", 0);
    g_string_replace(text, "color", "colour", 0);
    return g_string_free(text, false);
}

bool
hs_same_name(const char *typed, const char *name)
{
    if (g_ascii_tolower(typed[0]) != g_ascii_tolower(name[0])) {
        return false;
    }
    g_autofree char *a = hs_folded_name(typed);
    g_autofree char *b = hs_folded_name(name);
    return strcmp(a, b) == 0;
}

static const char *
skip_punctuation(const char *text)
{
    while (g_ascii_ispunct(*text) || g_ascii_isspace(*text)) {
        text++;
    }
    return text;
}

bool
hs_same_letters(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = skip_punctuation(a);
        b = skip_punctuation(b);
        if (*a == '\0' || g_ascii_tolower(*a) != g_ascii_tolower(*b)) {
            return *a == *b;
        }
    }
}

bool
hs_among_names(const char *name, const char *const *names)
{
    while (*names != NULL && !hs_same_letters(name, *names)) {
        names++;
    }
    return *names != NULL;
}
