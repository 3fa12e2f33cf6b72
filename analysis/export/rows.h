/* Takes a table a cell at a time, in any of the forms. */
#pragma once

#include "analysis/export/export.h"
#include "analysis/summary/output.h"

/* In the table `fst`, all herds or all genes together. */
#define HS_ALL_KEY "all"

enum { HS_WRITTEN_BITS = 16 };
typedef struct {
    double number;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} hs_written_share_t;

typedef struct {
    const hs_export_request_t *options;
    const hs_study_t *study;
    GPtrArray *findings;
    const char *gene;               /* the filter's key, or NULL */
    int64_t replicate;              /* the only one to keep, or -1 */
    struct hs_genotypes *genotypes; /* gathered over the points, for a file that needs them all */

    GPtrArray *columns;
    size_t column, count; /* of the next cell; rows so far */
    GString *csv;
    hs_written_share_t *written; /* a cache of 2^HS_WRITTEN_BITS, zeroed at first */
    hs_answer_t *answer;         /* Markdown */
    hs_node_t *list, *row;       /* JSON */
    GError *error;               /* once set, rows are dropped */
} hs_rows_t;

static inline bool
hs_rows_keep_gene(const hs_rows_t *self, const char *key)
{
    return self->gene == NULL || strcmp(self->gene, key) == 0;
}

/* A sweep's fields come before `columns`. */
void hs_rows_start(hs_rows_t *self, const char *const *columns);
/* Starts a row with the sweep's values. */
void hs_rows_begin(hs_rows_t *self, const hs_herd_view_t *view);
void hs_rows_text(hs_rows_t *self, const char *text);
/* NaN leaves the cell empty. */
void hs_rows_number(hs_rows_t *self, double number);
/* The same, but Markdown shows only its known digits. */
void hs_rows_estimate(hs_rows_t *self, hs_estimate_t figure);
void hs_rows_herd(hs_rows_t *self, const hs_herd_view_t *view);
/* Adds to another program's file, which has no cells. */
void hs_rows_print(hs_rows_t *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Writes what is buffered. */
void hs_rows_flush(hs_rows_t *self);

/* The records that --generation keeps, from `first` up to, and without, `end`. */
typedef struct {
    hs_rows_t *rows;
    hs_herd_view_t view; /* of the point's first herd */
    size_t first, end;
    hs_label_kind_t kind;
    hs_progress_t *progress; /* of this point */
} hs_export_job_t;

typedef struct {
    size_t first, end;
    double share; /* of the work, for each */
} hs_replicates_t;

/* The stored replicates that --replicate keeps, with a note if the file lacks some. */
hs_replicates_t hs_export_replicates(const hs_export_job_t *job);
/* One replicate of a dataset. If it is damaged, no more rows are written. */
hs_array_t *hs_export_slice(const hs_export_job_t *job, hs_dataset_t dataset, size_t replicate);

/* Each adds the rows of one point, and for the first point starts the table. export.c chooses among
 * them. */
typedef void hs_exporter_t(const hs_export_job_t *job);
hs_exporter_t hs_export_shares, hs_export_counts, hs_export_checks, hs_export_herds,
    hs_export_losses, hs_export_numbers, hs_export_horses, hs_export_pedigree, hs_export_fam,
    hs_export_wiki, hs_export_diversity, hs_export_fst, hs_export_fates, hs_export_fate_times,
    hs_export_effective_size;
