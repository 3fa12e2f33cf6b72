/* An answer in sentences and tables, worked out once and shown on a terminal, in Markdown, on a
 * page or in JSON. */
#pragma once

#include "core/text/json.h"

typedef enum { HS_PART_HEADING, HS_PART_SENTENCE, HS_PART_ITEM, HS_PART_TABLE } hs_part_kind_t;

/* A terminal shows an answer in brief, unless all is asked for. Pages and JSON have it in full. */
typedef enum { HS_IN_BOTH, HS_IN_FULL, HS_IN_BRIEF } hs_shown_in_t;

typedef struct {
    hs_part_kind_t kind;
    hs_shown_in_t shown_in;
    char *text;        /* all but a table */
    GPtrArray *rows;   /* a table: NULL-ended arrays of cells, the header first */
    size_t filled;     /* cells given so far for the last row */
    size_t brief_rows; /* the most that are shown in brief; 0 for all */
    GPtrArray *links;  /* a table: for each row under the header, an id on its page; or NULL */
} hs_part_t;

struct hs_answer {
    GPtrArray *parts; /* hs_part_t */
    hs_node_t *data;  /* a map of the numbers behind the words, for programs */
    bool in_full;     /* on a terminal too */
};

hs_answer_t *hs_answer_new(void);

void hs_answer_add(hs_answer_t *self, hs_part_kind_t kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
#define hs_answer_heading(self, ...) hs_answer_add(self, HS_PART_HEADING, __VA_ARGS__)
/* A sentence or short paragraph. */
#define hs_answer_say(self, ...) hs_answer_add(self, HS_PART_SENTENCE, __VA_ARGS__)
/* An entry of a list. */
#define hs_answer_item(self, ...) hs_answer_add(self, HS_PART_ITEM, __VA_ARGS__)
/* An item, given in lower case, that says so if an unknown gene could overturn it. */
void hs_answer_claim(hs_answer_t *self, bool in_doubt, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Starts a table with these NULL-ended column names. */
void hs_answer_table(hs_answer_t *self, const char *const *columns);
/* Adds a row to the last table. Copies the NULL-ended cells. */
void hs_answer_row(hs_answer_t *self, const char *const *cells);

/* Goes on with the last row, or the header, where it left off. `cells` may be NULL. */
void hs_answer_more_cells(hs_answer_t *self, const char *const *cells);

/* In brief, the last table shows only about so many rows, and says how to get the rest. */
void hs_answer_shorten(hs_answer_t *self, size_t rows);
/* On a page, the last row's first cell links to that id. Give every row of a table one, or none. */
void hs_answer_link_row(hs_answer_t *self, const char *id);
/* Leaves the parts from `first` on out of the brief. */
void hs_answer_mark_details(hs_answer_t *self, size_t first);
/* Leaves them out of all but the brief. */
void hs_answer_mark_brief(hs_answer_t *self, size_t first);
/* A sentence for the brief alone, such as how to get the rest. */
void hs_answer_say_in_brief(hs_answer_t *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "a, b and 3 more (--all lists them)", or in full all of them. Free with g_free. */
char *hs_answer_few_text(const hs_answer_t *self, const GPtrArray *texts, size_t most);

/* Copies the parts of `other` to the end. */
void hs_answer_append(hs_answer_t *self, const hs_answer_t *other);
/* Moves its parts from `first` on to the end of `other`. */
void hs_answer_move(hs_answer_t *self, size_t first, hs_answer_t *other);

static inline const hs_part_t *
hs_answer_part(const hs_answer_t *self, size_t index)
{
    return g_ptr_array_index(self->parts, index);
}

/* Whether every filled cell under the header is a number or a share, so that the column is set to
 * the right. */
bool hs_part_column_is_numeric(const hs_part_t *table, size_t column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_answer_t, hs_answer_free)
