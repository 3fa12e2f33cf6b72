/* The one file of C++, since toml++ is the one TOML library that Debian packages. */
#include <glib.h>
#include <toml++/toml.h>

extern "C" {
#include "core/text/toml.h"
}

static hs_node_t *
convert(const toml::node &from, char *path)
{
    hs_node_t *node = hs_node_new(from.is_table()   ? HS_NODE_MAP
                                  : from.is_array() ? HS_NODE_LIST
                                                    : HS_NODE_SCALAR);
    node->path = path;
    node->line = static_cast<int>(from.source().begin.line);
    node->column = static_cast<int>(from.source().begin.column);
    node->syntax = HS_GAME_JSON;
    node->quoted = from.is_string();
    if (const toml::table *table = from.as_table()) {
        for (const auto &[key, value] : *table) {
            hs_node_t *child = convert(value, path);
            child->key = g_strdup(key.data());
            g_ptr_array_add(node->children, child);
        }
    } else if (const toml::array *array = from.as_array()) {
        for (const toml::node &value : *array) {
            g_ptr_array_add(node->children, convert(value, path));
        }
    } else if (from.is_number()) {
        node->text = g_strdup_printf("%.15g", from.value_or(0.0));
    } else if (from.is_boolean()) {
        node->text = g_strdup(from.value_or(false) ? "true" : "false");
    } else {
        node->text = g_strdup(from.value_or("a date"));
    }
    return node;
}

hs_node_t *
hs_toml_parse(const char *text, const char *path, GError **error)
{
    /* toml++ limits the nesting of brackets, but a key of enough parts overflows the stack. */
    enum { MOST_DOTS = 200 };
    int line = 1, dots = 0;
    for (const char *letter = text; *letter != '\0'; letter++) {
        line += *letter == '\n';
        dots = *letter == '\n' ? 0 : dots + (*letter == '.');
        if (dots > MOST_DOTS) {
            (void) hs_fail(error, "%s:%d: a line may have at most %d dots.", path, line, MOST_DOTS);
            return nullptr;
        }
    }
    try {
        return convert(toml::parse(text), const_cast<char *>(g_intern_string(path)));
    } catch (const toml::parse_error &fault) {
        g_autofree char *words = g_utf8_make_valid(fault.what(), -1);
        (void) hs_fail(error, "%s:%u:%u: this is not TOML. %s.", path, fault.source().begin.line,
                       fault.source().begin.column, words);
        return nullptr;
    }
}
