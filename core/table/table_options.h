/* What a user says of a table that its headings do not. */
#pragma once

#include "core/progress.h"

/* Each list is NULL-ended, or NULL. A heading may also be a column's number, or the name of a test
 * in a table of one test to a row. */
typedef struct {
    char **columns;   /* "HEADING=MEANING" */
    char **ignored;   /* headings */
    char **sexes;     /* "CODE=SEX" */
    bool in_scenario; /* so advice gives fields, not options */
    hs_progress_t *progress;
    const char *population; /* the one group whose horses are taken, or NULL */
} hs_table_options_t;

/* Whether an entry of one of those lists is about this heading. */
bool hs_option_names(const char *entry, bool has_meaning, const char *heading);
/* What the list says that the heading means, or NULL. Borrowed. */
const char *hs_option_meaning(char **list, const char *heading);
bool hs_option_ignores(const hs_table_options_t *self, const char *heading);
/* The same two for a column, which goes by its number too. `place` is from 0. */
const char *hs_option_column_meaning(const hs_table_options_t *self, const char *heading,
                                     size_t place);
bool hs_option_ignores_column(const hs_table_options_t *self, const char *heading, size_t place);

/* How to leave a column out: a sentence. Free with g_free. */
char *hs_ignore_advice(const hs_table_options_t *self, const char *heading);
/* How to say what a heading means, or else to ignore it: a sentence. Free with g_free. */
char *hs_option_advice(const hs_table_options_t *self, const char *heading, const char *meaning);
