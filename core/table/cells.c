#include "core/table/cells.h"

#include "core/spelling/genotype_parser.h"

bool
hs_cell_is_unread(const char *cell)
{
    static const char *const words[] = { "na",      "n/a",       "#n/a",       "n.a.",
                                         "nan",     "null",      "\\n",        "none",
                                         "unknown", "untested",  "not tested", "missing",
                                         "pending", "no result", "no call",    "failed",
                                         "tbd",     "unk",       "\u2013",     "\u2014" };
    if (cell[strspn(cell, "?_-./ ")] == '\0') {
        return true;
    }
    char initial = g_ascii_tolower(*cell);
    /* In the game's short form, nA is one copy of an allele A. */
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (initial == words[i][0] && g_ascii_strcasecmp(cell, words[i]) == 0 &&
            !g_str_equal(cell, "nA")) {
            return true;
        }
    }
    return false;
}

/* N/MY, or Xy/xy. */
static bool
has_pair_shape(const char *cell)
{
    const char *slash = strchr(cell, '/');
    if (slash == NULL || hs_cell_is_unread(cell)) {
        return g_str_equal(cell, "NN") || g_str_equal(cell, "nn");
    }
    return g_regex_match_simple(
               "^(n ?/ ?[a-z][\\w*]*|[a-z][\\w*]* ?/ ?n|([a-z])\\w* ?/ ?\\2\\w{0,3})$", cell,
               G_REGEX_CASELESS, 0) &&
           strlen(cell) < 14 && g_ascii_strcasecmp(cell, "y/n") != 0;
}

bool
hs_cell_has_genotype(const hs_catalogue_t *catalogue, const char *cell, bool wholly)
{
    if (cell[strspn(cell, "0123456789 .,:/-")] == '\0') {
        return false;
    }
    g_autoptr(hs_genotype_parser_t) parser = hs_genotype_parser_new(catalogue, NULL);
    g_autofree hs_genotype_t *genotype = g_new0(hs_genotype_t, 1);
    return (hs_parse_horse(parser, cell, genotype, NULL) || !wholly) &&
           genotype->num_named > genotype->named[catalogue->sex->index];
}

bool
hs_looks_like_pairs(const hs_catalogue_t *catalogue, const char *cell)
{
    return has_pair_shape(cell) || hs_cell_has_genotype(catalogue, cell, true);
}

/* The length of the first of the lower-case words that the text starts with, or 0. */
static size_t
prefix_length(const char *text, const char *const *words)
{
    for (int initial = *text | ('a' - 'A'); *words != NULL; words++) {
        if (**words == initial && g_ascii_strncasecmp(text, *words, strlen(*words)) == 0) {
            return strlen(*words);
        }
    }
    return 0;
}

bool
hs_cell_is_worded_count(const char *cell)
{
    static const char *const hedges[] = { "about", "around", "approx.", "approx", "ca.", "ca",
                                          "c.",    "c",      "over",    "n=",     "n =", "~",
                                          "<",     ">",      "x",       NULL };
    static const char *const numbers[] = { "one",    "two",    "three",  "four", "five",
                                           "six",    "seven",  "eight",  "nine", "ten",
                                           "eleven", "twelve", "twenty", NULL };
    static const char *const units[] = { "horses", "horse",     "head",     "animals", "mares",
                                         "mare",   "stallions", "stallion", "foals",   "foal",
                                         "x",      "+",         NULL };
    cell += prefix_length(cell, hedges);
    cell += *cell == ' ';
    size_t length =
        g_ascii_isdigit(*cell) ? strspn(cell, "," G_CSET_DIGITS) : prefix_length(cell, numbers);
    const char *rest = cell + length + (cell[length] == ' ');
    return length > 0 &&
           (*rest == '(' ? g_str_has_suffix(rest, ")") : rest[prefix_length(rest, units)] == '\0');
}
