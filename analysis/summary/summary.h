/* A results file in plain words. Each topic adds its sentences and tables to an answer, and its
 * numbers to `data`, a JSON map. A topic that does not apply adds nothing. */
#pragma once

#include "analysis/answer.h"
#include "analysis/summary/view.h"

/* Rates up to this one read best as "1 in N". */
#define HS_RARE 0.05

typedef struct {
    size_t verdicts[3]; /* by hs_check_verdict_t; a failed self-test counts as a fail */
} hs_verdicts_t;

/* The screenful that ends a run. */
hs_verdicts_t hs_summarise(hs_results_t *results, hs_answer_t *answer);

typedef struct {
    hs_answer_t *answer;
    hs_node_t *data;
    size_t most_rows; /* in a table; the rest are summed up in a line */
} hs_telling_t;

/* Of one herd. */
void hs_tell_setting(const hs_herd_view_t *view, hs_telling_t to);
void hs_tell_endings(const hs_herd_view_t *view, hs_telling_t to);
void hs_tell_looks(const hs_herd_view_t *view, hs_telling_t to);
void hs_tell_lost_alleles(const hs_herd_view_t *view, hs_telling_t to);
void hs_tell_foals(const hs_herd_view_t *view, hs_telling_t to);
void hs_tell_bloodlines(const hs_herd_view_t *view, hs_telling_t to);

/* Of one scenario. */
void hs_tell_herds(const hs_herd_view_t *view, hs_telling_t to);
void hs_tell_goal(const hs_herd_view_t *view, hs_telling_t to);
/* What the reader should know before trusting the numbers. */
void hs_tell_caveats(const hs_herd_view_t *view, hs_telling_t to);

/* Of the whole file. */
void hs_tell_sweep(hs_results_t *results, hs_telling_t to);
hs_verdicts_t hs_tell_checks(hs_results_t *results, hs_telling_t to);

/* Free each of these with g_free. */
/* "herd.size 10, mating harem"; empty without a sweep. */
char *hs_point_text(const hs_study_t *study, size_t point);
/* What a check measures: "the share of horses that carry A at Agouti, among ..." */
char *hs_check_words(const hs_check_t *check);
/* "Founders" or "Generation 50". */
char *hs_generation_title(const hs_herd_view_t *view, size_t record);

/* The nearest of twelve names for a hue in degrees. */
const char *hs_hue_name(double hue);

/* Something with a weight, for sorting the weightiest first. */
typedef struct {
    size_t index;
    double weight;
} hs_ranked_t;

GArray *hs_ranking_new(void);
/* Leaves it out unless its weight is above 0. */
void hs_ranking_add(GArray *ranking, size_t index, double weight);
/* Ties keep their order. */
const hs_ranked_t *hs_ranking_sort(GArray *ranking);
