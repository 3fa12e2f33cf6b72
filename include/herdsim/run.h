/* Breeding herds, and the results files that record them. herdsim.h has the rules that hold for
 * every function. */
#pragma once

#include "context.h"

HS_BEGIN_PUBLIC

/* The processes that share a run and a file system, such as the ranks of MPI. */
typedef struct {
    int rank, size;
    int neighbours; /* ranks on this machine, this one too */
    /* Gives every rank the bytes of rank 0. */
    void (*broadcast)(void *bytes, size_t size);
    /* Waits for every rank, and tells each whether all are `ready`. */
    bool (*agree)(bool ready);
    /* Every rank calls it when it needs the others no more. One that fails alone returns without
     * it, and you must then end the others. */
    void (*leave)(void);
} hs_communicator_t;

typedef struct {
    const char
        *output; /* FILE.h5, with the report as FILE.html; default: a free name in results/ */
    bool strict; /* an inconclusive check counts as failed */
    bool no_report;
    bool resume;
    bool dry_run;       /* only say what it would take */
    double save_every;  /* seconds; default 8 */
    const char *kernel; /* "avx512", "avx2" or "plain"; default: the fastest */
    /* Every rank makes the same call, and rank 0 gets the answer. Default: one process. */
    const hs_communicator_t *communicator;
    bool all; /* the answer's text is the whole summary, not its first screen */
} hs_run_options_t;

/* Breeds a scenario file, or the default scenario of a breed file, "wild" or "plain". Writes the
 * results file and the report, and judges the checks. The answer has "/file", "/report" and, for
 * each check, "/checks/N/verdict". HS_CHECK_FAILED if one failed. */
hs_status_t hs_run(hs_context_t *context, const char *scenario, const hs_run_options_t *options,
                   hs_answer_t **answer);
/* Writes a pool's default scenario, with comments, to `output`, or for NULL to a free name in the
 * working folder. The answer has "/file". */
hs_status_t hs_new_scenario(hs_context_t *context, const char *pool, const char *output,
                            hs_answer_t **answer);

/* The calls below try a results file that has no checksum in a child process first, since damage
 * can crash HDF5. */

/* Writes the report of a results file to `output`, or for NULL beside it. The answer has "/report".
 */
hs_status_t hs_report(hs_context_t *context, const char *results, const char *output,
                      hs_answer_t **answer);
/* The same for one of its herds or sweep points, counted from 1 as its report lists them. */
hs_status_t hs_report_variant(hs_context_t *context, const char *results, uint64_t variant,
                              const char *output, hs_answer_t **answer);

typedef struct {
    const char *gene;       /* keep only this one, or "colour", "base", "look" or "trait" */
    const char *generation; /* keep only this one: a number or "last" */
    /* Is given the table as CSV, a piece at a time. False, with errno set, stops the export.
     * Without it, the answer has "/columns" and "/rows". */
    bool (*write)(const char *text, size_t length, void *data);
    void *data;
    bool markdown;         /* write that in place of CSV */
    const char *replicate; /* keep only this one, counted from 0 */
} hs_export_options_t;

/* One tidy table of a results file: "alleles", "pairs", "outcomes", "checks" and so on. Or another
 * program's file: "genepop", "vcf" or "fam", which without `write` is the answer's "/text". */
hs_status_t hs_export(hs_context_t *context, const char *results, const char *table,
                      const hs_export_options_t *options, hs_answer_t **answer);

/* A results file that is open for reading. */
typedef struct hs_results hs_results_t;

enum { HS_MAX_RANK = 5 };

/* One whole dataset, with its last axis changing fastest. */
typedef struct {
    size_t shape[HS_MAX_RANK]; /* 1 past its last axis */
    size_t size;
    double *numbers; /* or, for a dataset of text, */
    char **texts;
} hs_array_t;

/* NULL and an error if it is damaged or is no results file. */
hs_results_t *hs_results_open(hs_context_t *context, const char *path);
/* Closes it, and frees its arrays. */
void hs_results_free(hs_results_t *self);
/* How many scenarios it holds: 1, or the points of its sweep. */
size_t hs_results_num_points(const hs_results_t *self);
/* The dataset that the manual lists under `name`, such as "allele_frequency" or its axis "allele".
 * It lasts as long as `self`, and its `size` is 0 if the run recorded nothing of the kind. NULL and
 * an error for an unknown name or point, or if it is damaged. */
const hs_array_t *hs_results_read(hs_context_t *context, hs_results_t *self, size_t point,
                                  const char *name);

HS_END_PUBLIC
