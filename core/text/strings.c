#include "core/text/strings.h"

bool
hs_ends_in(const char *text, const char *ending)
{
    size_t length = strlen(text), tail = strlen(ending);
    return length >= tail && g_ascii_strcasecmp(text + length - tail, ending) == 0;
}

void
hs_strings_add_once(GPtrArray *list, const char *text)
{
    if (!g_ptr_array_find_with_equal_func(list, text, g_str_equal, NULL)) {
        g_ptr_array_add(list, g_strdup(text));
    }
}

static int
compare(const void *left, const void *right)
{
    return strcmp(*(char *const *) left, *(char *const *) right);
}

void
hs_strings_sort(GPtrArray *list)
{
    g_ptr_array_sort(list, compare);
}
