/* A results file as tidy tables: one row for each thing counted. */
#pragma once

#include "analysis/answer.h"
#include "sim/results/results.h"

typedef enum { HS_EXPORT_CSV, HS_EXPORT_MARKDOWN, HS_EXPORT_JSON } hs_export_form_t;

/* Past this, only CSV is written, since the other forms are held in memory. */
enum { HS_MAX_HELD_ROWS = 200000 };

typedef struct {
    const char *table;
    hs_export_form_t form;
    const char *gene;       /* keep only this gene, `colour`, `base` or `trait`; or NULL */
    const char *generation; /* keep only this one: a number or "last"; or NULL */
    const char *replicate;  /* keep only this one, counted from 0; or NULL */
    /* Is given CSV or Markdown, a piece at a time. False stops the export with its error. */
    bool (*write)(const char *text, size_t length, const void *data, GError **error);
    const void *data;
    hs_progress_t *progress;
} hs_export_request_t;

/* For JSON, `data` gets `table`, `columns` and `rows`, or the `text` of another program's file.
 * Notes go to `findings`. */
bool hs_export_table(hs_results_t *results, const hs_export_request_t *options, hs_node_t *data,
                     GPtrArray *findings, GError **error);
