/* The variety of a table's horses, gene by gene, and how it is spread over their groups. */
#pragma once

#include "analysis/stats/diversity.h"
#include "analysis/tally/table_counts.h"
#include "analysis/tally/tally.h"

/* Of one gene; or over the genes that vary, as means and as ratios of summed parts. */
typedef struct {
    double horses; /* read in full */
    hs_diversity_t of;
    double fst;
    double p, adjusted; /* of one gene's difference between the groups */
} hs_table_variety_t;

typedef struct {
    const char *name;
    hs_table_variety_t overall;
    hs_table_variety_t *genes; /* as in the counts */
} hs_group_variety_t;

typedef struct {
    const hs_group_variety_t *groups[2];
    hs_fst_parts_t parts;
} hs_group_pair_t;

typedef struct {
    const hs_table_counts_t *counts;
    hs_group_variety_t all; /* with several groups, its Fis is that within them */
    GArray *groups;         /* hs_group_variety_t */
    GArray *pairs;          /* hs_group_pair_t, among the HS_MAX_HERDS largest */
    size_t num_varying;
    GPtrArray *too_partly_read; /* keys of genes with no figures for that reason, in some group */
} hs_table_diversity_t;

/* Borrows the counts. */
hs_table_diversity_t *hs_table_diversity_new(const hs_table_counts_t *counts,
                                             const hs_tally_request_t *options,
                                             hs_progress_t *progress);
void hs_table_diversity_free(hs_table_diversity_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_table_diversity_t, hs_table_diversity_free)
