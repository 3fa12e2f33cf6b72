#include "core/text/words.h"

#include "core/text/folding.h"

#include <inttypes.h>
#include <math.h>

enum { EXCERPT_LETTERS = 60, LONGEST_NAME = 80, FEW_NAMES = 12, WARNED_NAMES = 5 };

static const char digits[] = "0123456789";

bool
hs_parse_decimal(const char *text, double *value)
{
    char *end = NULL;
    if (text[0] == '\0' || text[strspn(text, "0123456789+-.eE")] != '\0') {
        return false;
    }
    *value = g_ascii_strtod(text, &end);
    return *end == '\0';
}

/* Without outer blanks or thousands marks. A mark counts only between groups of three digits, so a
 * decimal comma stays and is refused. */
static char *
ungrouped(const char *text)
{
    char *number = g_strstrip(g_strdup(text));
    size_t lead = strspn(number, digits);
    if (lead < 1 || lead > 3 || number[0] == '0') {
        return number;
    }
    char *from = number + lead;
    char *to = from;
    while (*from != '\0' && strchr(",_ ", *from) != NULL && strspn(from + 1, digits) == 3) {
        memmove(to, from + 1, 3);
        to += 3;
        from += 4;
    }
    memmove(to, from, strlen(from) + 1);
    return number;
}

static bool
parse_amount(const char *text, double *value)
{
    g_autofree char *number = ungrouped(text);
    return hs_parse_decimal(number, value) && isfinite(*value) && *value >= 0;
}

bool
hs_parse_share(const char *text, double *share, GError **error)
{
    g_autofree char *top = g_strstrip(g_ascii_strdown(text, -1));
    hs_phrase_t shown = hs_excerpt(text);
    const char *bottom = "1";
    char *mark = NULL;
    if (g_str_has_suffix(top, "%")) {
        mark = top + strlen(top) - 1;
        bottom = "100";
    } else if ((mark = strchr(top, '/')) != NULL) {
        bottom = mark + 1;
    } else if ((mark = strstr(top, "in")) != NULL) {
        bottom = mark + 2;
    }
    if (mark != NULL) {
        *mark = '\0';
    }
    double part = 0;
    double whole = 0;
    if (!parse_amount(top, &part) || !parse_amount(bottom, &whole) || whole == 0) {
        return hs_fail(error, "'%s' is not a share. Write it like 75%%, 0.75, 3/4 or 1 in 833.",
                       shown.text);
    }
    if (part > whole) {
        return mark == NULL && part <= 100
                   ? hs_fail(error, "'%s' is more than 1. Did you mean %s%%?", shown.text, top)
                   : hs_fail(error, "'%s' is more than 100%%.", shown.text);
    }
    *share = fabs(part / whole);
    return true;
}

/* "1.000" is a thousand to half of Europe and one to the rest. */
static bool
has_thousands_point(const char *number)
{
    size_t lead = strspn(number, digits);
    return lead >= 1 && lead <= 3 && number[0] != '0' && g_str_equal(number + lead, ".000");
}

static bool
parse_whole(const char *number, uint64_t *count)
{
    if (number[strspn(number, digits)] == '\0') {
        return g_ascii_string_to_unsigned(number, 10, 0, G_MAXUINT64, count, NULL);
    }
    double value = 0;
    if (!hs_parse_decimal(number, &value) || value < 0 || value > 0x1p53 || value != floor(value)) {
        return false;
    }
    *count = (uint64_t) value;
    return true;
}

bool
hs_parse_count(const char *text, uint64_t low, uint64_t high, uint64_t *count, GError **error)
{
    g_autofree char *number = ungrouped(text);
    uint64_t value = 0;
    if (has_thousands_point(number)) {
        return hs_fail(error, "'%s' can be read two ways. Write it without the point.", number);
    }
    if (!parse_whole(number, &value) || value < low || value > high) {
        return hs_fail(error, "'%s' should be a whole number from %s to %s.", hs_excerpt(text).text,
                       hs_count_text(low).text, hs_count_text(high).text);
    }
    *count = value;
    return true;
}

hs_phrase_t
hs_phrase(const char *format, ...)
{
    hs_phrase_t result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof(result.text), format, arguments);
    va_end(arguments);
    /* What does not fit is cut off between letters. */
    const char *end = NULL;
    if (strlen(result.text) == sizeof(result.text) - 1 && !g_utf8_validate(result.text, -1, &end)) {
        result.text[end - result.text] = '\0';
    }
    return result;
}

hs_phrase_t
hs_count_text(uint64_t count)
{
    if (count < 1000) {
        return hs_phrase("%" PRIu64, count);
    }
    return hs_phrase("%s,%03" PRIu64, hs_count_text(count / 1000).text, count % 1000);
}

const char *
hs_severity_word(hs_severity_t severity)
{
    static const char *const words[] = { "note", "warning", "fault" };
    return words[severity];
}

const char *
hs_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

bool
hs_is_control(gunichar letter)
{
    return letter < 0x20 || (letter >= 0x7F && letter <= 0x9F) || letter == HS_NUL_STAND_IN ||
           (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
}

void
hs_append_escaped(GString *text, gunichar control)
{
    g_string_append_printf(text, "\\u%04x", control != HS_NUL_STAND_IN ? control : 0);
}

char *
hs_printable(const char *text, gssize length, bool keep_lines)
{
    g_autofree char *valid = g_utf8_make_valid(text, length);
    GString *shown = g_string_new(NULL);
    for (const char *c = valid; *c != '\0'; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        if (!hs_is_control(letter) || (keep_lines && letter == '\n')) {
            g_string_append_len(shown, c, g_utf8_next_char(c) - c);
        } else if (g_ascii_isspace(*c)) {
            g_string_append_c(shown, ' ');
        } else {
            hs_append_escaped(shown, letter);
        }
    }
    return g_string_free(shown, false);
}

hs_phrase_t
hs_excerpt(const char *text)
{
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(text, -1), "\r\n\t", ' ');
    const ptrdiff_t room = sizeof(hs_phrase_t) - sizeof "...";
    const char *end = valid;
    for (int i = 0; i < EXCERPT_LETTERS && *end != '\0' && g_utf8_next_char(end) - valid <= room;
         i++) {
        end = g_utf8_next_char(end);
    }
    return hs_phrase("%.*s%s", (int) (end - valid), valid, *end != '\0' ? "..." : "");
}

char *
hs_list_text(const char *const *items, const char *last)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; items != NULL && items[i] != NULL; i++) {
        if (i > 0 && items[i + 1] == NULL) {
            g_string_append_printf(text, " %s ", last != NULL ? last : "and");
        } else if (i > 0) {
            g_string_append(text, ", ");
        }
        g_string_append(text, items[i]);
    }
    return g_string_free(text, false);
}

/* Letters added, dropped, changed or swapped; letter case and the kind of separator are free. */
static size_t
slips_between(const char *a, const char *b)
{
    size_t a_length = strnlen(a, LONGEST_NAME);
    size_t b_length = strnlen(b, LONGEST_NAME);
    size_t rows[3][LONGEST_NAME + 1] = { 0 };
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            size_t gap = MIN(above[j], row[j - 1]) + 1;
            row[j] =
                MIN(gap, above[j - 1] + (hs_fold_letter(a[i - 1]) != hs_fold_letter(b[j - 1])));
            if (i > 1 && j > 1 && hs_fold_letter(a[i - 1]) == hs_fold_letter(b[j - 2]) &&
                hs_fold_letter(a[i - 2]) == hs_fold_letter(b[j - 1])) {
                row[j] = MIN(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

static const char *
closest_name(const char *typed, const char *const *names, size_t *slips)
{
    const char *closest = NULL;
    *slips = SIZE_MAX;
    for (; names != NULL && *names != NULL; names++) {
        size_t count = slips_between(typed, *names);
        if (count < *slips) {
            closest = *names;
            *slips = count;
        }
    }
    return closest;
}

const char *
hs_nearest_name(const char *typed, const char *const *names)
{
    size_t slips = 0;
    const char *closest = closest_name(typed, names, &slips);
    size_t length = strlen(typed);
    size_t allowed = (size_t) (length >= 3) + (size_t) (length >= 7);
    return slips <= allowed ? closest : NULL;
}

char *
hs_suggestion(const char *typed, const char *const *names)
{
    size_t slips = 0;
    const char *closest = closest_name(typed, names, &slips);
    if (closest == NULL) {
        return g_strdup("There is nothing to choose from here.");
    }
    if (hs_nearest_name(typed, names) != NULL) {
        return g_strdup_printf("Did you mean '%s'?", closest);
    }
    /* The first word of a field's name, as "sires" is of "sires_from". */
    for (const char *const *name = names; *name != NULL; name++) {
        if (g_str_has_prefix(*name, typed) && (*name)[strlen(typed)] == '_') {
            return g_strdup_printf("Did you mean '%s'?", *name);
        }
    }
    if (g_strv_length((char **) names) > FEW_NAMES) {
        return g_strdup_printf("The nearest is '%s'.", closest);
    }
    g_autofree char *list = hs_list_text(names, "or");
    return g_strdup_printf("Use %s.", list);
}

char *
hs_few_text(const GPtrArray *texts, size_t most)
{
    size_t shown = texts->len > most + 1 ? most : texts->len;
    g_autofree const char **items = g_new0(const char *, shown + 2);
    for (size_t i = 0; i < shown; i++) {
        items[i] = texts->pdata[i];
    }
    g_autofree char *rest = g_strdup_printf("%zu more", texts->len - shown);
    items[shown] = shown < texts->len ? rest : NULL;
    return hs_list_text(items, "and");
}

GPtrArray *
hs_texts_where(const char *const *texts, const bool *flags)
{
    GPtrArray *chosen = g_ptr_array_new();
    for (size_t i = 0; texts[i] != NULL; i++) {
        if (flags[i]) {
            g_ptr_array_add(chosen, (void *) texts[i]);
        }
    }
    return chosen;
}

void
hs_warn_of_names(GPtrArray *findings, const char *code, const char *where, const char *what,
                 const GPtrArray *names)
{
    if (names->len > 0) {
        g_autofree char *few = hs_few_text(names, WARNED_NAMES);
        hs_findings_add(findings, HS_WARNING, code, where, "%s: %s.", what, few);
    }
}

char *
hs_shell_word(const char *word)
{
    return g_regex_match_simple("^[-\\w./:=]+\\z", word, 0, 0) ? g_strdup(word)
                                                               : g_shell_quote(word);
}
