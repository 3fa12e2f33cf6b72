#include "analysis/export/horse_names.h"

enum { LONGEST_HERD_NAME = 40 };

GPtrArray *
hs_herd_names(const hs_scenario_t *scenario)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (size_t herd = 0; herd < scenario->num_herds; herd++) {
        g_autofree char *ascii = g_str_to_ascii(hs_scenario_herd(scenario, herd)->name, "C");
        g_strcanon(ascii, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '.');
        GString *name = g_string_truncate(g_string_new(ascii), LONGEST_HERD_NAME);
        if (strspn(name->str, ".") == name->len) {
            g_string_printf(name, "herd%zu", herd + 1);
        }
        while (g_ptr_array_find_with_equal_func(names, name->str, g_str_equal, NULL)) {
            g_string_append_printf(name, ".%zu", herd + 1);
        }
        g_ptr_array_add(names, g_string_free(name, false));
    }
    return names;
}

hs_phrase_t
hs_family_name(const hs_herd_view_t *view, size_t replicate)
{
    return view->results->study->points->len > 1 ? hs_phrase("p%zur%zu", view->point, replicate)
                                                 : hs_phrase("r%zu", replicate);
}

hs_phrase_t
hs_member_name(const char *herd, double number, bool stallion)
{
    return hs_phrase("%s-%.0f-%s", herd, number, stallion ? "stallion" : "mare");
}

char *
hs_escaped_name(const char *name)
{
    return g_uri_escape_string(name, "+", false);
}
