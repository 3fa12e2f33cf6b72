#include "analysis/diversity/overall.h"

#include "analysis/diversity/distance.h"
#include "analysis/summary/stored_ratio.h"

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

static hs_stored_ratio_t
diversity_ratio(const hs_herd_view_t *view, const GArray *genes, size_t record)
{
    g_autoptr(hs_array_t) counts =
        hs_read_stored(view, HS_DATA_ALLELE_COUNT, HS_MOST_SAMPLED, record, 1);
    hs_stored_ratio_t ratio = { .count = counts->size > 0 ? counts->shape[0] : 0 };
    for (size_t i = 0; i < ratio.count; i++) {
        HS_FOR_EACH (const hs_gene_labels_t, gene, genes) {
            double copies = 0, squares = 0;
            sum_copies(gene, &hs_number_at(counts, i), &copies, &squares);
            if (copies > 0 && gene->end[HS_ALLELES] > gene->first[HS_ALLELES] + 1) {
                ratio.parts[i] += 1 - squares / (copies * copies);
                ratio.wholes[i]++;
            }
        }
    }
    return ratio;
}

/* Variety that only a few herds keep may be in none of those that were read. */
static double
unless_missed(double error, double value, const hs_stored_ratio_t *ratio)
{
    bool seen = value == 0;
    for (size_t i = 0; i < ratio->count; i++) {
        seen |= ratio->parts[i] > 0;
    }
    return seen ? error : NAN;
}

hs_estimate_t
hs_diversity_estimate(const hs_herd_view_t *view, size_t record)
{
    g_autoptr(GArray) genes = hs_view_genes(view);
    hs_stored_ratio_t ratio = diversity_ratio(view, genes, record);
    double value = hs_view_diversity(view, record);
    return (hs_estimate_t){ value,
                            unless_missed(hs_stored_ratio_error(view, &ratio), value, &ratio) };
}

hs_estimate_t
hs_diversity_kept_estimate(const hs_herd_view_t *view, size_t record)
{
    g_autoptr(GArray) genes = hs_view_genes(view);
    hs_stored_ratio_t then = diversity_ratio(view, genes, view->first);
    hs_stored_ratio_t now = diversity_ratio(view, genes, record);
    double start = hs_view_diversity(view, view->first);
    double kept = hs_view_diversity(view, record) / start;
    double pulls[HS_MOST_SAMPLED] = { 0 };
    hs_add_pulls(&now, 1 / start, pulls);
    hs_add_pulls(&then, -kept / start, pulls);
    return (hs_estimate_t){ kept,
                            unless_missed(hs_pulled_error(view, pulls, now.count), kept, &now) };
}

hs_estimate_t
hs_fst_estimate(const hs_herd_view_t *view, size_t record)
{
    g_auto(hs_stored_t) stored = hs_stored_herds(view, HS_READ_GLANCE);
    g_autofree hs_distance_t *distances = hs_distances(&stored, record, NULL);
    return distances[stored.genes->len].fst;
}
