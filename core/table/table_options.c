#include "core/table/table_options.h"

#include "core/catalogue/names.h"

bool
hs_option_names(const char *entry, bool has_meaning, const char *heading)
{
    const char *equals = has_meaning ? strrchr(entry, '=') : NULL;
    g_autofree char *typed =
        g_strstrip(equals != NULL ? g_strndup(entry, (size_t) (equals - entry)) : g_strdup(entry));
    /* "#" and "%" have the same letters as each other: none. */
    return g_str_equal(typed, heading) ||
           (hs_same_letters(typed, heading) && !hs_same_letters(typed, ""));
}

const char *
hs_option_meaning(char **list, const char *heading)
{
    for (; list != NULL && *list != NULL; list++) {
        const char *equals = strrchr(*list, '=');
        if (equals != NULL && hs_option_names(*list, true, heading)) {
            return equals + 1 + strspn(equals + 1, " ");
        }
    }
    return NULL;
}

bool
hs_option_ignores(const hs_table_options_t *self, const char *heading)
{
    for (char **entry = self->ignored; entry != NULL && *entry != NULL; entry++) {
        if (hs_option_names(*entry, false, heading)) {
            return true;
        }
    }
    return false;
}

char *
hs_option_advice(const hs_table_options_t *self, const char *heading, const char *meaning)
{
    return g_strdup_printf(
        self->in_scenario ? "Say what it is with founders: {table: FILE, columns: {'%s': %s}}, "
                            "or leave it out with ignore: ['%s'] there."
                          : "Say what it is with --column '%s=%s', or leave it out with "
                            "--ignore '%s'.",
        heading, meaning, heading);
}
