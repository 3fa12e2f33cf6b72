/* A page, put together from the parts in templates/parts.html. Every value is escaped, so no text
 * can become markup. */
#pragma once

#include "analysis/answer.h"
#include "analysis/report/series.h"

typedef struct {
    GString *html;
    GHashTable *parts;  /* by name */
    GPtrArray *tails;   /* what closes each part that is open */
    GPtrArray *links;   /* the id and title of each outermost section, in turn */
    size_t contents_at; /* where in `html` they are listed; 0 for nowhere */
    hs_series_store_t *series;
} hs_page_t;

hs_page_t *hs_page_new(const char *title);
/* The same, inside another part than a report's. */
hs_page_t *hs_page_new_as(const char *part, const char *title);
/* Closes what is open, and frees the page. */
GBytes *hs_page_finish(hs_page_t *self);
/* Its size so far, with the values that come at its end. */
size_t hs_page_bytes(const hs_page_t *self);

/* After the part's name come the names and values of its slots, in turn. */
#define hs_page_open(self, ...) hs_page_open_part(self, HS_NAMES(__VA_ARGS__))
#define hs_page_put(self, ...) (hs_page_open(self, __VA_ARGS__), hs_page_close(self))
void hs_page_open_part(hs_page_t *self, const char *const *words);
void hs_page_close(hs_page_t *self);

/* Opens a section. */
void hs_page_section(hs_page_t *self, const char *id, const char *title);
/* Opens a fold, which the reader can open and shut. */
#define hs_page_fold(self, kind, open, title, note)                                                \
    hs_page_open(self, "fold", "kind", kind, "open", (open) ? "open" : "", "title", title, "note", \
                 note)
/* Links to the outermost sections will go here. */
void hs_page_start_contents(hs_page_t *self);

/* A paragraph in small print. */
void hs_page_hint(hs_page_t *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The answer's parts from `first` up to, and without, `end`. */
void hs_page_parts(hs_page_t *self, const hs_answer_t *answer, size_t first, size_t end);
/* Adds the answer's sentences and tables, and empties it of them. */
void hs_page_answer(hs_page_t *self, hs_answer_t *answer);
