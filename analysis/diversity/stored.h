/* The pairs in the replicates that a results file keeps one by one, a gene at a time. */
#pragma once

#include "analysis/stats/diversity.h"
#include "analysis/summary/view.h"

typedef enum {
    HS_READ_ALL,   /* every generation in turn, of as many replicates as memory allows */
    HS_READ_GLANCE /* a few generations, of few enough replicates that nobody waits */
} hs_reading_t;

typedef struct {
    hs_herd_view_t view;
    GArray *genes; /* hs_gene_labels_t, of those that the catalogue has */
    size_t num_replicates;

    size_t num_herds, strip; /* that are read together: from the view's herd on, and records */
    int (*alleles)[2];       /* by pair, counted from the gene's first label; or HS_NO_COPY */
    hs_array_t *blocks[2];   /* the last one used comes first */
    size_t starts[2];
} hs_stored_t;

/* Of the view's herd; and of all the herds of its scenario. */
hs_stored_t hs_stored(const hs_herd_view_t *view, hs_reading_t reading);
hs_stored_t hs_stored_herds(const hs_herd_view_t *view, hs_reading_t reading);
/* Makes this the view's herd. */
void hs_stored_turn_to(hs_stored_t *self, size_t herd);
void hs_stored_clear(hs_stored_t *self);

static inline const hs_gene_labels_t *
hs_stored_gene(const hs_stored_t *self, size_t index)
{
    return &g_array_index(self->genes, hs_gene_labels_t, index);
}

static inline size_t
hs_num_alleles(const hs_gene_labels_t *gene)
{
    return gene->end[HS_ALLELES] - gene->first[HS_ALLELES];
}

/* False if that replicate's herd has no horses. Two records can be used by turns at no cost. */
bool hs_stored_sample(hs_stored_t *self, size_t replicate, size_t herd, size_t record, size_t gene,
                      hs_gene_sample_t *sample);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_stored_t, hs_stored_clear)
