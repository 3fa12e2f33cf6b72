/* What is learnt about one pool, and the steps that learn it. */
#pragma once

#include "analysis/breed/assessment.h"
#include "analysis/validate/validate.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;
    const char *path; /* as it was asked for */
    GPtrArray *findings;
    const hs_assessment_t *assessment;
} hs_review_t;

/* Adds findings on what the game's loader lets pass. */
void hs_review_file(hs_review_t *self);
/* The part of that about one gene's list of pairs and weights. `usual_total` is whether most of
 * the file's other pools add up to 100. */
void hs_review_weights(hs_review_t *self, const hs_node_t *pool, bool usual_total);
bool hs_weights_are_percentages(const hs_node_t *pool);
/* The part about genes that can never show. `pools` holds the nodes that give genes their pairs. */
void hs_review_silent_genes(hs_review_t *self, const GPtrArray *pools);

/* Draws founders on the fast path, tests them against the exact table and fills the map `check`.
 * When `brief`, only a failure is told. */
bool hs_review_sample(const hs_review_t *self, const hs_validate_request_t *options, bool brief,
                      hs_progress_t *progress, hs_answer_t *answer, hs_node_t *check, bool *passed,
                      GError **error);

/* Tables of the foals that are off-type, lost or harmed, and the list `off_types` in `entry`. */
void hs_describe_foal_kinds(const hs_assessment_t *assessment, bool all, hs_answer_t *answer,
                            hs_node_t *entry);
/* Tables of the founders against their foals, and the list `outcomes` in `entry`. */
void hs_describe_outcomes(const hs_assessment_t *assessment, bool all, hs_answer_t *answer,
                          hs_node_t *entry);

/* For those two. */
enum { HS_REVIEW_ROWS = 12 };
hs_node_t *hs_add_outcome_data(hs_node_t *list, const char *gene, const char *outcome,
                               hs_chance_t founders, hs_chance_t foals);
/* "--all lists 3 rarer colours as well." */
void hs_describe_unlisted(hs_answer_t *answer, size_t count, const char *what);
