/* One herd of one scenario in a results file, as the summary and the report look at it. */
#pragma once

#include "sim/results/cache.h"

typedef struct {
    hs_results_t *results;
    size_t point, herd;
    const hs_scenario_t *scenario;
    const hs_herd_t *own; /* the herd as the scenario gives it */
    size_t num_records;
    /* The first and last recorded generations in which some replicate holds it; else both 0.
     * If none holds it to the end, `last` is the last that half of them reached. */
    size_t first, last;
} hs_herd_view_t;

hs_herd_view_t hs_view(hs_results_t *results, size_t point, size_t herd);

static inline const hs_array_t *
hs_view_array(const hs_herd_view_t *self, hs_dataset_t dataset)
{
    return hs_results_array(self->results, self->point, dataset);
}

/* An item of a dataset by herd and generation; `label` is 0 for a dataset that has none. */
double hs_view_number(const hs_herd_view_t *self, hs_dataset_t dataset, size_t record,
                      size_t label);
/* Its sum over the recorded generations after the founders. */
double hs_view_sum(const hs_herd_view_t *self, hs_dataset_t dataset, size_t label);
/* Why the file lacks eyes that coat genes would have given its horses, or NULL. */
const char *hs_view_eyes_note(const hs_herd_view_t *self);
uint32_t hs_view_generation(const hs_herd_view_t *self, size_t record);

/* A label such as "agouti:A", taken apart. */
typedef struct {
    const char *text, *key, *name;
    const hs_gene_t *gene; /* NULL for a class or trait */
} hs_label_parts_t;

size_t hs_view_labels(const hs_herd_view_t *self, hs_label_kind_t kind);
hs_label_parts_t hs_view_label(const hs_herd_view_t *self, hs_label_kind_t kind, size_t index);
/* Whether some outcome's label starts with the key, such as "trait". */
bool hs_view_has_key(const hs_herd_view_t *self, const char *key);
/* The outcome that the label names, or NULL for a trait. */
const hs_outcome_t *hs_view_outcome(const hs_herd_view_t *self, size_t index);

/* A gene's labels of each kind, which stand together. */
typedef struct {
    const char *key;
    const hs_gene_t *gene; /* NULL if the catalogue lacks it */
    size_t first[HS_NUM_LABEL_KINDS], end[HS_NUM_LABEL_KINDS];
} hs_gene_labels_t;

/* An hs_gene_labels_t for each gene of the file, in its order. */
GArray *hs_view_genes(const hs_herd_view_t *self);

/* A label's share over all replicates. */
static inline double
hs_view_share(const hs_herd_view_t *self, hs_label_kind_t kind, size_t record, size_t label)
{
    return hs_view_number(self, hs_label_datasets[kind].frequency, record, label);
}

/* The strain whose bands its horses are painted within, or NULL. */
static inline const hs_strain_t *
hs_view_strain(const hs_herd_view_t *self)
{
    const hs_pool_t *pool = self->own->pool;
    return pool != NULL && (pool->file != NULL || pool->strains->len == 1) ? hs_pool_strain(pool, 0)
                                                                           : NULL;
}

/* Whether any replicate ever held the herd. */
static inline bool
hs_view_has_horses(const hs_herd_view_t *self)
{
    return hs_view_number(self, HS_DATA_LIVING, self->last, 0) > 0;
}

/* The chance that two copies drawn from one herd differ, at the gene that has those alleles. */
double hs_view_gene_diversity(const hs_herd_view_t *self, size_t record, size_t first, size_t end);
/* The same on average over the genes with more than one allele. */
double hs_view_diversity(const hs_herd_view_t *self, size_t record);
/* The share of living herds that have no copy of the allele. */
double hs_view_lost(const hs_herd_view_t *self, size_t record, size_t allele);

/* The foals of the whole run. */
typedef struct {
    double conceived, at_conception, at_birth;
    double not_conceived; /* matings */
    double born, sold;
} hs_foals_t;

hs_foals_t hs_view_foals(const hs_herd_view_t *self);
/* Whether the cause is a mating that did not take, rather than a foal that was lost. */
bool hs_view_is_infertility(const hs_herd_view_t *self, size_t cause);

/* The replicates in which this herd reached the goal, for each bin of HS_DATA_GOAL_BY_GENERATION or
 * HS_DATA_GOAL_BY_FOALS. NULL without a goal, or where an old file has only the goal's own herd. */
const double *hs_view_goal_counts(const hs_herd_view_t *self, hs_dataset_t dataset);
/* The generations or foals (by `dataset`) within which that share of all replicates reached the
 * goal, or NaN if fewer ever did. */
double hs_view_goal_quantile(const hs_herd_view_t *self, hs_dataset_t dataset, double share);
double hs_view_goal_reached(const hs_herd_view_t *self);

/* Steps tell when things happened, however few generations were recorded. They are those of the
 * file's timeline or, if it has none, its records. */
size_t hs_view_steps(const hs_herd_view_t *self);
/* The first step that is not before the record. */
size_t hs_view_step_at(const hs_herd_view_t *self, size_t record);
/* Rounded up as a timeline is, so that files with and without one agree. */
uint32_t hs_view_step_generation(const hs_herd_view_t *self, size_t step);
/* Of a dataset that the timeline repeats. */
double hs_view_step_number(const hs_herd_view_t *self, hs_dataset_t dataset, size_t step,
                           size_t label);
