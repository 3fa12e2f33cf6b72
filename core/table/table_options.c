#include "core/table/table_options.h"

#include "core/catalogue/names.h"
#include "core/text/words.h"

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

const char *
hs_option_column_meaning(const hs_table_options_t *self, const char *heading, size_t place)
{
    const char *meaning = hs_option_meaning(self->columns, hs_count_text(place + 1).text);
    return meaning != NULL ? meaning : hs_option_meaning(self->columns, heading);
}

bool
hs_option_ignores_column(const hs_table_options_t *self, const char *heading, size_t place)
{
    return hs_option_ignores(self, heading) ||
           hs_option_ignores(self, hs_count_text(place + 1).text);
}

char *
hs_ignore_advice(const hs_table_options_t *self, const char *heading)
{
    return g_strdup_printf(self->in_scenario
                               ? "Leave it out with founders: {table: FILE, ignore: ['%s']}."
                               : "Leave it out with --ignore '%s'.",
                           heading);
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
