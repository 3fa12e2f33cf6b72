#include "analysis/design/range.h"

#include "core/text/json.h"

#define NUMBER "([+-]?(?:\\d{1,12}(?:\\.\\d+)?|\\.\\d+))"

bool
hs_parse_range(const char *text, hs_range_t *range, GError **error)
{
    g_autoptr(GRegex) form = g_regex_new(
        "^\\s*" NUMBER "\\s*(?:(?:-|–|\\.\\.|to)\\s*" NUMBER "\\s*)?$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, text, 0, &match)) {
        return hs_fail(error, "'%s' should be a number or a range, such as 7 or 0.8-0.9.",
                       hs_excerpt(text).text);
    }
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    *range = (hs_range_t){ true, g_ascii_strtod(parts[1], NULL),
                           g_ascii_strtod(parts[g_strv_length(parts) - 1], NULL) };
    return true;
}

hs_phrase_t
hs_range_text(hs_range_t range)
{
    return range.low == range.high ? hs_phrase("%g", range.low)
                                   : hs_phrase("%g to %g", range.low, range.high);
}

void
hs_json_range(hs_node_t *parent, const char *key, hs_range_t range)
{
    if (range.low == range.high) {
        hs_json_number(parent, key, range.low);
        return;
    }
    hs_node_t *ends = hs_json_list(parent, key);
    hs_json_number(ends, NULL, range.low);
    hs_json_number(ends, NULL, range.high);
}
