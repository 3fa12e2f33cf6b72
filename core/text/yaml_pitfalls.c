#include "core/text/yaml_pitfalls.h"

/* Where a value may start: after the indent, a colon, a dash, a bracket or a comma. */
#define VALUE "(?:^\\s*|[:-] +|[\\[{,] *)"
#define VALUE_END " *(?:[,:\\]}#]|$)"

const char *
hs_yaml_advice(const char *text, int line)
{
    enum { LONGEST_LINE = 2000 };
    static const char *const pitfalls[][2] = {
        { "^ *\\t", "this line is indented with a tab. Indent with spaces." },
        { VALUE "'(?:[^']|'')*+'(?!" VALUE_END ")",
          "an apostrophe (') ends this quoted text too soon. Put all of the text in double quotes "
          "(\") instead." },
        { VALUE "\"(?:[^\"\\\\]|\\\\[\"\\\\])*+\\\\",
          "a backslash (\\) in double quotes starts an escape. Write / in a path, or \\\\ for a "
          "backslash." },
        { VALUE "\"(?:[^\"\\\\]|\\\\.)*+\"(?!" VALUE_END ")",
          "a double quote (\") ends this quoted text too soon. Put all of the text in single "
          "quotes (') instead." },
        { VALUE "'(?:[^']|'')*+$",
          "an apostrophe (') opens a quoted text here, and none closes it. Put all of the text in "
          "double quotes (\")." },
        { VALUE "\"[^\"]*+$", "this text has no closing double quote (\")." },
        { VALUE "!", HS_YAML_TAG_ADVICE },
        { VALUE "(?:[@`%]|[>|&*] *[^\\s\\w+-]|[>|] *\\w|[&*] )",
          "a value cannot start with @, `, %, >, |, & or *. Remove the mark, or put the value in "
          "double quotes (\")." },
    };
    for (; line > 1 && strchr(text, '\n') != NULL; line--) {
        text = strchr(text, '\n') + 1;
    }
    g_autofree char *typed =
        g_utf8_make_valid(text, (gssize) MIN(strcspn(text, "\r\n"), LONGEST_LINE));
    for (size_t i = 0; i < G_N_ELEMENTS(pitfalls); i++) {
        if (g_regex_match_simple(pitfalls[i][0], typed, 0, 0)) {
            return pitfalls[i][1];
        }
    }
    return NULL;
}

char *
hs_yaml_split_number(const char *text, size_t start)
{
    static const char digits[] = "0123456789";
    size_t first = start > 0 && text[start - 1] == ',' ? start - 1 : 0;
    size_t lead = 0, tail = strspn(text + start, digits);
    for (; first > 0 && g_ascii_isdigit(text[first - 1]); first--) {
        lead++;
    }
    if (lead == 0 || lead > 3 || tail == 0 || (first > 0 && text[first - 1] == '.')) {
        return NULL;
    }
    size_t end = start + tail;
    bool percent = text[end] == '%';
    bool is_key = text[end] == ':' || text[end] == '/';
    if (is_key || (tail != 3 && text[first] != '0' && !percent)) {
        return NULL;
    }
    while (tail == 3 && text[end] == ',' && strspn(text + end + 1, digits) == 3) {
        end += 4;
    }
    return g_strndup(text + first, end + percent - first);
}

bool
hs_yaml_is_tight_series(const hs_node_t *list)
{
    bool rises = true, falls = true;
    for (size_t i = 1; i < hs_node_size(list); i++) {
        const hs_node_t *before = hs_node_at(list, i - 1), *entry = hs_node_at(list, i);
        if (before->text == NULL || entry->text == NULL || entry->line != before->line ||
            entry->column != before->column + g_utf8_strlen(before->text, -1) + 1 ||
            (entry->text[0] == '0' && g_ascii_isdigit(entry->text[1]))) {
            return false;
        }
        double step = g_ascii_strtod(entry->text, NULL) - g_ascii_strtod(before->text, NULL);
        rises &= step > 0;
        falls &= step < 0;
    }
    return rises || falls;
}
