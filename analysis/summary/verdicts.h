/* Each check's verdict, with what was seen and what was claimed. */
#pragma once

#include "analysis/summary/output.h"

typedef struct {
    size_t verdicts[3]; /* by hs_verdict_t; a failed self-test counts as a fail */
} hs_verdicts_t;

/* A check of one point, or a self-test of its founders that failed. */
typedef struct {
    hs_herd_view_t view;     /* of the herd that is checked */
    const hs_check_t *check; /* NULL for a self-test */
    const char *name, *explanation;
    hs_verdict_t verdict;
    double numbers[HS_NUM_CHECK_NUMBERS];
    double error; /* of the share seen */
} hs_stored_check_t;

/* The standard error of the share that a check of the view's scenario saw. */
double hs_check_error(const hs_herd_view_t *view, size_t check);

/* All of the file's, as hs_stored_check_t. */
GArray *hs_stored_checks(hs_results_t *results);
/* Free each of these with g_free. */
/* The name, with the point of a sweep. */
char *hs_check_title(const hs_stored_check_t *self);
/* "In generation 50, horses that ...: 30% seen, 31% expected." */
char *hs_check_finding(const hs_stored_check_t *self);

hs_verdicts_t hs_describe_checks(hs_results_t *results, hs_output_t to);
void hs_describe_checks_headline(hs_results_t *results, hs_answer_t *answer);
