/* usage: preparse OUTPUT FILE... Writes the table of core/text/preparsed.h. */
#include <stdio.h>

#include "core/text/yaml.h"

static void
add_text(GString *texts, const char *text)
{
    if (text != NULL) {
        g_autofree char *escaped = g_strescape(text, NULL);
        g_string_append_printf(texts, "\"%s\\0\"\n", escaped);
    }
}

static void
add_node(GString *rows, GString *texts, const hs_node_t *node)
{
    g_string_append_printf(rows, "{%d,%d,%d,%d,%zu},\n", (int) node->kind, node->quoted, node->line,
                           node->column, hs_node_size(node));
    add_text(texts, node->key);
    add_text(texts, node->text);
    for (size_t i = 0; i < hs_node_size(node); i++) {
        add_node(rows, texts, hs_node_at(node, i));
    }
}

static bool
add_file(GString *table, char *path, GError **error)
{
    g_autofree char *text = NULL;
    g_autoptr(hs_node_t) root =
        g_file_get_contents(path, &text, NULL, error)
            ? hs_yaml_parse(text, (hs_cursor_t){ path, HS_YAML, 1, 1 }, false, error)
            : NULL;
    if (root == NULL) {
        return false;
    }
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GString) texts = g_string_new(NULL);
    g_string_append_printf(table, "{\"%s\", %uU, (const hs_preparsed_node_t[]){\n", name,
                           g_str_hash(text));
    add_node(table, texts, root);
    g_string_append_printf(table, "}, %s},\n", texts->str);
    return true;
}

int
main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) table = g_string_new("#include \"core/text/preparsed.h\"\n"
                                            "const hs_preparsed_t hs_preparsed_files[] = {\n");
    bool well = true;
    for (int i = 2; well && i < argc; i++) {
        well = add_file(table, argv[i], &error);
    }
    g_string_append(table, "{0}};\n");
    if (!well || !g_file_set_contents(argv[1], table->str, -1, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return 1;
    }
    return 0;
}
