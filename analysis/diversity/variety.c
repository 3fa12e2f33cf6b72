#include "analysis/diversity/variety.h"

#include "analysis/stats/ratio.h"

typedef struct {
    hs_ratio_t observed, expected, fis, alleles;
} sums_t;

static sums_t
sum_stored(hs_stored_t *stored, size_t record, size_t gene)
{
    sums_t sums = { 0 };
    hs_gene_sample_t sample;
    for (size_t replicate = 0; replicate < stored->num_replicates; replicate++) {
        if (hs_stored_sample(stored, replicate, stored->view.herd, record, gene, &sample)) {
            hs_diversity_t own = hs_diversity(&sample);
            hs_ratio_add(&sums.observed, sample.heterozygotes, sample.horses);
            hs_ratio_add(&sums.expected, own.expected, 1);
            hs_ratio_add(&sums.fis, own.parts.b, own.parts.b + own.parts.c);
            hs_ratio_add(&sums.alleles, own.alleles, 1);
        }
    }
    return sums;
}

double
hs_observed_variety(const hs_stored_t *stored, size_t record, size_t gene)
{
    const hs_gene_labels_t *labels = hs_stored_gene(stored, gene);
    double mixed = 0, paired = 0;
    for (size_t k = labels->first[HS_PAIRS]; k < labels->end[HS_PAIRS]; k++) {
        const int *alleles = stored->alleles[k];
        if (alleles[0] != HS_NO_COPY && alleles[1] != HS_NO_COPY) {
            double share = hs_view_share(&stored->view, HS_PAIRS, record, k);
            paired += share;
            mixed += alleles[0] != alleles[1] ? share : 0;
        }
    }
    return mixed / paired;
}

double
hs_expected_variety(const hs_stored_t *stored, size_t record, size_t gene)
{
    const hs_gene_labels_t *labels = hs_stored_gene(stored, gene);
    return hs_view_gene_diversity(&stored->view, record, labels->first[HS_ALLELES],
                                  labels->end[HS_ALLELES]);
}

/* Every living replicate has as many horses, and the parts are linear in the rest, so those of the
 * average herd are the average parts. */
hs_fst_parts_t
hs_average_parts(const hs_stored_t *stored, size_t record, size_t gene)
{
    double horses = hs_view_number(&stored->view, HS_DATA_TOTAL_HORSES, record, 0) /
                    hs_view_number(&stored->view, HS_DATA_LIVING, record, 0);
    hs_fst_herd_t herd = { horses,
                           4 * horses * horses * (1 - hs_expected_variety(stored, record, gene)),
                           2 * horses * hs_observed_variety(stored, record, gene) };
    return hs_fst_parts(&herd, 1, 1, herd.squared_copies);
}

static bool
leaves_sex_to_chance(const hs_regime_t *regime)
{
    return regime->random_sex;
}

hs_variety_t
hs_variety(hs_stored_t *stored, size_t record, size_t gene)
{
    const hs_herd_view_t *view = &stored->view;
    const hs_gene_labels_t *labels = hs_stored_gene(stored, gene);
    double living = hs_view_number(view, HS_DATA_LIVING, record, 0), held = 0;
    for (size_t allele = labels->first[HS_ALLELES]; allele < labels->end[HS_ALLELES]; allele++) {
        held += living - hs_view_number(view, HS_DATA_ALLELE_LOST, record, allele);
    }
    sums_t sums = sum_stored(stored, record, gene);
    hs_variety_t self = {
        hs_ratio_of_all(&sums.observed, hs_observed_variety(stored, record, gene), living),
        hs_ratio_of_all(&sums.expected, hs_expected_variety(stored, record, gene), living),
        hs_ratio_of_all(&sums.fis, hs_fis(hs_average_parts(stored, record, gene)), living),
        hs_ratio_of_all(&sums.alleles, held / living, living),
    };
    if (labels->gene->sex_linked) {
        self.fis = hs_ratio_estimate(&sums.fis);
        if (hs_any_regime(view->scenario, leaves_sex_to_chance)) {
            self.expected = hs_ratio_estimate(&sums.expected);
        }
    }
    return self;
}
