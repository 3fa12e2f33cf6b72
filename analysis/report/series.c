#include "analysis/report/series.h"

#include <math.h>

#include "core/text/share.h"

typedef struct {
    char *text;
    double low, high; /* the values known to read so */
    int rank;
} word_t;

struct hs_series_store {
    word_t no_value;
    GHashTable *by_text[HS_NUM_WORDINGS];
    GTree *by_value[HS_NUM_WORDINGS];
    GPtrArray *series;   /* GBytes, each an array of pointers to words */
    GHashTable *numbers; /* of those */
    size_t bytes;
};

static int
compare_value(const void *word, const void *value)
{
    double x = *(const double *) value;
    return (x > ((const word_t *) word)->high) - (x < ((const word_t *) word)->low);
}

static int
compare_words(const void *first, const void *second)
{
    return compare_value(second, &((const word_t *) first)->low);
}

hs_series_store_t *
hs_series_store_new(void)
{
    hs_series_store_t *self = g_new(hs_series_store_t, 1);
    *self = (hs_series_store_t){
        .no_value = { "–" },
        .series = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref),
        .numbers = g_hash_table_new(g_bytes_hash, g_bytes_equal),
    };
    for (int wording = 0; wording < HS_NUM_WORDINGS; wording++) {
        self->by_text[wording] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        self->by_value[wording] = g_tree_new(compare_words);
    }
    return self;
}

void
hs_series_store_free(hs_series_store_t *self)
{
    for (int wording = 0; wording < HS_NUM_WORDINGS; wording++) {
        g_tree_unref(self->by_value[wording]);
        g_hash_table_unref(self->by_text[wording]);
    }
    g_hash_table_unref(self->numbers);
    g_ptr_array_unref(self->series);
    g_free(self);
}

static hs_phrase_t
value_text(hs_wording_t wording, double value)
{
    if (wording == HS_AS_SHARE) {
        return hs_percent_text(value);
    }
    if (wording == HS_AS_COUNT || value >= 999.95) {
        return hs_count_text((uint64_t) fmin(round(value), 0x1p63));
    }
    hs_phrase_t phrase;
    g_ascii_formatd(phrase.text, sizeof phrase.text, "%.4g", round(1e4 * value) / 1e4);
    return phrase;
}

/* Wording a million values would take seconds, but one that lies between two that read alike reads
 * so too. */
static const word_t *
find_word(hs_series_store_t *self, hs_wording_t wording, double value)
{
    if (!isfinite(value)) {
        return &self->no_value;
    }
    word_t *word = g_tree_search(self->by_value[wording], compare_value, &value);
    if (word != NULL) {
        return word;
    }
    hs_phrase_t phrase = value_text(wording, value);
    word = g_hash_table_lookup(self->by_text[wording], phrase.text);
    if (word == NULL) {
        word = g_new(word_t, 1);
        *word = (word_t){ g_strdup(phrase.text), value, value, 0 };
        g_hash_table_insert(self->by_text[wording], word->text, word);
        g_tree_insert(self->by_value[wording], word, word);
        self->bytes += strlen(word->text) + 1;
    }
    word->low = fmin(word->low, value);
    word->high = fmax(word->high, value);
    return word;
}

size_t
hs_series_add(hs_series_store_t *self, hs_wording_t wording, const double *values, size_t count)
{
    const word_t **words = g_new(const word_t *, count);
    size_t changes = 0;
    for (size_t i = 0; i < count; i++) {
        words[i] = i > 0 && values[i] == values[i - 1] ? words[i - 1]
                                                       : find_word(self, wording, values[i]);
        changes += i == 0 || words[i] != words[i - 1];
    }
    g_autoptr(GBytes) series = g_bytes_new_take((void *) words, count * sizeof *words);
    void *number = NULL;
    if (!g_hash_table_lookup_extended(self->numbers, series, NULL, &number)) {
        number = GSIZE_TO_POINTER((size_t) self->series->len);
        g_hash_table_insert(self->numbers, series, number);
        g_ptr_array_add(self->series, g_bytes_ref(series));
        self->bytes += 2 * changes + 8;
    }
    return GPOINTER_TO_SIZE(number);
}

static const word_t *const *
words_of(const hs_series_store_t *self, size_t series, size_t *count)
{
    gsize size = 0;
    const word_t *const *words = g_bytes_get_data(self->series->pdata[series], &size);
    *count = size / sizeof *words;
    return words;
}

const char *
hs_series_last_word(const hs_series_store_t *self, size_t series)
{
    size_t count = 0;
    const word_t *const *words = words_of(self, series, &count);
    return words[count - 1]->text;
}

size_t
hs_series_bytes(const hs_series_store_t *self)
{
    return self->bytes;
}

static void
append_steps(GString *out, const word_t *const *words, size_t count)
{
    enum { LETTERS = 26 };
    int rank = 0;
    for (size_t i = 0; i < count;) {
        int step = words[i]->rank - rank;
        size_t start = i++;
        if (step == 0) {
            while (i < count && words[i]->rank == rank) {
                i++;
            }
            g_string_append_printf(out, "=%zu", i - start);
        } else if (abs(step) <= LETTERS) {
            g_string_append_c(out, (char) ((step > 0 ? 'A' : 'a') + abs(step) - 1));
        } else {
            g_string_append_printf(out, "%+d", step);
        }
        rank += step;
    }
}

void
hs_series_write(hs_series_store_t *self, char **words, char **steps)
{
    GString *out = g_string_new(self->no_value.text);
    int rank = 0;
    for (int wording = 0; wording < HS_NUM_WORDINGS; wording++) {
        for (GTreeNode *node = g_tree_node_first(self->by_value[wording]); node != NULL;
             node = g_tree_node_next(node)) {
            word_t *word = g_tree_node_value(node);
            word->rank = ++rank;
            g_string_append_printf(out, "|%s", word->text);
        }
    }
    *words = g_string_free(out, false);
    out = g_string_new("");
    for (size_t series = 0; series < self->series->len; series++) {
        size_t count = 0;
        const word_t *const *own = words_of(self, series, &count);
        append_steps(g_string_append(out, series > 0 ? "|" : ""), own, count);
    }
    *steps = g_string_free(out, false);
}
