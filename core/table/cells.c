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

bool
hs_cell_is_total(const char *cell)
{
    return strnlen(cell, 3) == 3 && g_ascii_isalpha(cell[1]) && g_ascii_isalpha(cell[2]) &&
           hs_among_names(cell, HS_NAMES("total", "totals", "grand total", "sum"));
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

const char *
hs_sex_ending(const char *name, bool *stallion)
{
    const char *end = name + strlen(name), *word = end;
    while (word > name && g_ascii_isalpha(word[-1])) {
        word--;
    }
    /* "Hill Stud" is a place. */
    return word < end && hs_sex_word(word, stallion) && !hs_same_letters(word, "stud") ? word : end;
}

bool
hs_says_gelding(const char *text)
{
    static const char word[] = "gelding";
    const size_t length = strlen(word);
    for (const char *at = strpbrk(text, "gG"); at != NULL; at = strpbrk(at + 1, "gG")) {
        /* Not as a part of an own locus's key or pair. */
        if (g_ascii_strncasecmp(at, word, length) == 0 &&
            (at == text || !(g_ascii_isalnum(at[-1]) || strchr("._/", at[-1]) != NULL)) &&
            !g_ascii_isalnum(at[length]) && at[length] != '/' && at[length] != '_') {
            return true;
        }
    }
    return false;
}

enum { WORD_BYTES = 12 };
typedef char word_t[WORD_BYTES];

/* Copies the letters at the start of the text in lower case, and returns what follows them. */
static const char *
read_word(const char *text, word_t word)
{
    memset(word, 0, WORD_BYTES);
    for (size_t i = 0; i + 1 < WORD_BYTES && g_ascii_isalpha(*text); i++) {
        word[i] = (char) (*text++ | ('a' - 'A'));
    }
    return text;
}

/* Words of a fixed size are compared without a call. */
static bool
is_among(const word_t word, const word_t *words)
{
    while (**words != '\0' && memcmp(word, *words, WORD_BYTES) != 0) {
        words++;
    }
    return **words != '\0';
}

bool
hs_cell_is_worded_count(const char *cell)
{
    static const word_t hedges[] = { "about", "around", "approx", "ca", "c", "over", "n", "x", "" };
    static const word_t numbers[] = { "one",    "two",    "three",  "four", "five",
                                      "six",    "seven",  "eight",  "nine", "ten",
                                      "eleven", "twelve", "twenty", "" };
    static const word_t units[] = { "horses",    "horse",    "head",  "animals", "mares", "mare",
                                    "stallions", "stallion", "foals", "foal",    "x",     "" };
    word_t word;
    cell = read_word(cell, word);
    if (*word == '\0' || is_among(word, hedges)) {
        cell = read_word(cell + strspn(cell, " .=~<>"), word);
    }
    if (*word != '\0' ? !is_among(word, numbers) : !g_ascii_isdigit(*cell)) {
        return false;
    }
    cell += *word == '\0' ? strspn(cell, "," G_CSET_DIGITS) : 0;
    cell += *cell == ' ';
    if (*cell == '(') {
        return g_str_has_suffix(cell, ")");
    }
    return *read_word(cell + (*cell == '+'), word) == '\0' &&
           (*word == '\0' || is_among(word, units));
}
