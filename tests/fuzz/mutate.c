/* Most of libFuzzer's own changes break a file's syntax, and so never reach its reader. Half of the
 * time, this changes one word and leaves the rest alone. */
#include "tests/fuzz/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed);

typedef struct {
    size_t start, length;
} word_t;

static bool
is_in_word(char letter)
{
    return g_ascii_isalnum(letter) || letter == '_' || letter == '-';
}

static word_t
any_word(const GString *text, hs_random_t *random)
{
    size_t start = hs_random_below(random, text->len + 1);
    size_t end = start;
    while (start > 0 && is_in_word(text->str[start - 1])) {
        start--;
    }
    while (is_in_word(text->str[end])) {
        end++;
    }
    return (word_t){ start, end - start };
}

/* A number at some edge, or another of the text's words. */
static char *
replacement(const GString *text, word_t old, hs_random_t *random)
{
    static const char *const edges[] = { "0",     "1",     "2",      "3",          "-1",
                                         "0.5",   "64",    "100",    "4097",       "65536",
                                         "1e-17", "1e308", "1e-320", "4294967296", "-1e308" };
    if (g_ascii_isdigit(text->str[old.start])) {
        return g_strdup(edges[hs_random_below(random, G_N_ELEMENTS(edges))]);
    }
    word_t other = any_word(text, random);
    return g_strndup(text->str + other.start, other.length);
}

size_t
LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed)
{
    hs_random_t random = hs_random_keyed(seed, 0, 0, 0);
    if (hs_random_below(&random, 2) == 0) {
        return LLVMFuzzerMutate(bytes, size, max_size);
    }
    g_autoptr(GString) text = g_string_new_len((const char *) bytes, (gssize) size);
    word_t old = any_word(text, &random);
    /* Numbers are short, and would otherwise seldom be drawn. */
    for (uint64_t tries = 16 * hs_random_below(&random, 2);
         tries > 0 && !g_ascii_isdigit(text->str[old.start]); tries--) {
        old = any_word(text, &random);
    }
    g_autofree char *word = replacement(text, old, &random);
    g_string_erase(text, (gssize) old.start, (gssize) old.length);
    g_string_insert(text, (gssize) old.start, word);
    size = MIN(text->len, max_size);
    memcpy(bytes, text->str, size);
    return size;
}
