#include "analysis/diversity/overall.h"

#include "analysis/diversity/distance.h"
#include "analysis/stats/ratio.h"
#include "analysis/summary/estimates.h"

/* The sums of a gene's copies, and of their squares. */
static void
sum_copies(const hs_gene_labels_t *gene, const double *counts, double *copies, double *squares)
{
    *copies = *squares = 0;
    for (size_t k = gene->first[HS_ALLELES]; k < gene->end[HS_ALLELES]; k++) {
        *copies += counts[k];
        *squares += counts[k] * counts[k];
    }
}

/* The first stored replicates at one record. */
typedef struct {
    double variety[HS_MOST_SAMPLED]; /* summed over the genes */
    double genes[HS_MOST_SAMPLED];
    hs_ratio_t ratio; /* of those two */
} sample_t;

static sample_t
read_sample(const hs_herd_view_t *view, size_t record)
{
    g_autoptr(GArray) genes = hs_view_genes(view);
    g_autoptr(hs_array_t) counts =
        hs_read_stored(view, HS_DATA_ALLELE_COUNT, HS_MOST_SAMPLED, record, 1);
    sample_t self = { 0 };
    for (size_t i = 0; counts->size > 0 && i < counts->shape[0]; i++) {
        HS_FOR_EACH (const hs_gene_labels_t, gene, genes) {
            double copies = 0, squares = 0;
            sum_copies(gene, &hs_number_at(counts, i), &copies, &squares);
            if (copies > 0 && hs_num_alleles(gene) > 1) {
                self.variety[i] += 1 - squares / (copies * copies);
                self.genes[i]++;
            }
        }
        hs_ratio_add(&self.ratio, self.variety[i], self.genes[i]);
    }
    return self;
}

hs_estimate_t
hs_diversity_estimate(const hs_herd_view_t *view, size_t record)
{
    sample_t sample = read_sample(view, record);
    return hs_ratio_of_all(&sample.ratio, hs_view_diversity(view, record),
                           (double) view->scenario->replicates);
}

/* How far the replicate alone would move the ratio, to the first order. */
static double
influence(const sample_t *self, size_t i)
{
    const hs_ratio_t *ratio = &self->ratio;
    return (self->variety[i] - ratio->x / ratio->y * self->genes[i]) * ratio->count / ratio->y;
}

/* A quotient of two ratios, whose error is by the delta method. */
hs_estimate_t
hs_diversity_kept_estimate(const hs_herd_view_t *view, size_t record)
{
    sample_t then = read_sample(view, view->first), now = read_sample(view, record);
    double start = hs_view_diversity(view, view->first);
    double kept = hs_view_diversity(view, record) / start;
    hs_ratio_t mean = { 0 };
    for (size_t i = 0; i < (size_t) now.ratio.count; i++) {
        hs_ratio_add(&mean, kept + (influence(&now, i) - kept * influence(&then, i)) / start, 1);
    }
    /* Variety that only a few herds keep may be in none of those that were read. */
    bool told = now.ratio.with_y > 1 && start > 0 && (now.ratio.x > 0 || kept == 0);
    return (hs_estimate_t){ kept,
                            told ? hs_ratio_error_of_all(&mean, (double) view->scenario->replicates)
                                 : NAN };
}

hs_estimate_t
hs_fst_estimate(const hs_herd_view_t *view, size_t record)
{
    g_auto(hs_stored_t) stored = hs_stored_herds(view, HS_READ_GLANCE);
    g_autofree hs_distance_t *distances = hs_distances(&stored, record, NULL);
    return distances[stored.genes->len].fst;
}
