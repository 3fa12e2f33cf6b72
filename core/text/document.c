#include "core/text/document.h"

#include "core/text/game_json.h"
#include "core/text/yaml.h"

static hs_node_t *
parse(const char *text, const char *path, hs_syntax_t syntax, bool stored, GError **error)
{
    hs_cursor_t start = { (char *) g_intern_string(path), syntax, 1, 1 };
    if (g_str_has_prefix(text, "```")) {
        return hs_cursor_fail(
            &start, error,
            "``` marks code in a chat or wiki. Remove this line, and its like at the end.");
    }
    return syntax == HS_GAME_JSON ? hs_game_json_parse(text, start, error)
                                  : hs_yaml_parse(text, start, stored, error);
}

hs_node_t *
hs_node_parse(const char *text, const char *path, hs_syntax_t syntax, GError **error)
{
    return parse(text, path, syntax, false, error);
}

hs_node_t *
hs_node_load(hs_sources_t *sources, const char *path, hs_syntax_t syntax, GError **error)
{
    const char *text = hs_sources_read(sources, path, error);
    return text != NULL ? parse(text, path, syntax, sources->sealed, error) : NULL;
}
