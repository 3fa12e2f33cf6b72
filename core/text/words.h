/* Numbers and names as people type and read them. Free every returned string with g_free. */
#pragma once

#include "core/error.h"

/* Reads "12", "+1", ".5" or "1e-3" and nothing else, in any locale. It may overflow to infinity. */
bool hs_parse_decimal(const char *text, double *value);

/* Reads "75%", "0.75", "3/4" or "1 in 833" as a fraction of 1. */
bool hs_parse_share(const char *text, double *share, GError **error);

/* Reads a whole number from `low` to `high`: "100000", "100,000", "100_000" or "1e5". */
bool hs_parse_count(const char *text, uint64_t low, uint64_t high, uint64_t *count, GError **error);

/* A short text returned by value, so that it can sit in a printf call: hs_count_text(n).text */
typedef struct {
    char text[128];
} hs_phrase_t;

hs_phrase_t hs_phrase(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* "16,667" */
hs_phrase_t hs_count_text(uint64_t count);
/* "note", "warning" or "fault". */
const char *hs_severity_word(hs_severity_t severity);
/* "s" unless the count is 1. */
const char *hs_plural(uint64_t count);

/* C text ends at a NUL, so this noncharacter stands for the \u0000 of a JSON file. */
enum { HS_NUL_STAND_IN = 0xFDD0 };

/* Whether a terminal would obey it rather than show it: C0, DEL, C1, or an override of the
 * direction of writing. */
bool hs_is_control(gunichar letter);
/* As \u001b. */
void hs_append_escaped(GString *text, gunichar control);
/* Safe to show on a terminal: valid UTF-8, with tabs and line breaks as spaces and other controls
 * escaped. With `keep_lines`, line feeds stay. */
char *hs_printable(const char *text, gssize length, bool keep_lines);

/* The start of what a user typed, short enough to quote in a message. */
hs_phrase_t hs_excerpt(const char *text);

/* "a", "a and b", "a, b and c" from a NULL-ended list, with `last` in place of "and". */
char *hs_list_text(const char *const *items, const char *last);
/* Those of the NULL-ended texts whose flag is set; borrowed. */
GPtrArray *hs_texts_where(const char *const *texts, const bool *flags);
/* "a, b and 3 more" */
char *hs_few_text(const GPtrArray *texts, size_t most);
/* Warns "what: a, b and 3 more.", unless there are no names. */
void hs_warn_of_names(GPtrArray *findings, const char *code, const char *where, const char *what,
                      const GPtrArray *names);

/* The one of the NULL-ended `names` that `typed` is most likely a slip for, or NULL if none is
 * near. Borrowed. */
const char *hs_nearest_name(const char *typed, const char *const *names);

/* The fix for an unknown name: "Did you mean 'agouti'?", or else the valid names if they are few,
 * or else the nearest. */
char *hs_suggestion(const char *typed, const char *const *names);

/* As it is typed in a shell: quoted only if it must be. Free with g_free. */
char *hs_shell_word(const char *word);
