#include "analysis/diversity/distance.h"

#include "analysis/stats/ratio.h"

typedef struct {
    hs_ratio_t fst, fis;
} sums_t;

static void
add_parts(sums_t *sums, hs_fst_parts_t parts)
{
    if (parts.compared) {
        hs_ratio_add(&sums->fst, parts.a, parts.a + parts.b + parts.c);
        hs_ratio_add(&sums->fis, parts.b, parts.b + parts.c);
    }
}

hs_distance_t *
hs_distances(hs_stored_t *stored, size_t record, const size_t *two)
{
    size_t num_genes = stored->genes->len, num_herds = two != NULL ? 2 : stored->num_herds;
    g_autofree sums_t *sums = g_new0(sums_t, num_genes + 1);
    g_autofree hs_gene_sample_t *herds = g_new(hs_gene_sample_t, num_herds);
    for (size_t replicate = 0; replicate < stored->num_replicates; replicate++) {
        hs_fst_parts_t overall = { 0 };
        for (size_t gene = 0; gene < num_genes; gene++) {
            for (size_t i = 0; i < num_herds; i++) {
                hs_stored_sample(stored, replicate, two != NULL ? two[i] : i, record, gene,
                                 &herds[i]);
            }
            hs_fst_parts_t parts = num_herds == 2 ? hs_diversity_parts_between(herds, herds + 1)
                                                  : hs_diversity_parts(herds, num_herds);
            add_parts(&sums[gene], parts);
            if (!hs_stored_gene(stored, gene)->gene->sex_linked) {
                hs_fst_parts_add(&overall, parts);
            }
        }
        add_parts(&sums[num_genes], overall);
    }
    hs_distance_t *distances = g_new(hs_distance_t, num_genes + 1);
    for (size_t i = 0; i <= num_genes; i++) {
        distances[i] = (hs_distance_t){ hs_ratio_estimate(&sums[i].fst),
                                        hs_ratio_estimate(&sums[i].fis), stored->num_replicates };
    }
    /* This one figure the run itself summed, over every replicate. */
    const hs_array_t *of_all = hs_view_array(&stored->view, HS_DATA_FST);
    if (num_herds == stored->num_herds && of_all->size > 0) {
        const hs_ratio_t *sample = &sums[num_genes].fst;
        uint64_t replicates = stored->view.scenario->replicates;
        distances[num_genes].replicates = replicates;
        distances[num_genes].fst =
            hs_ratio_of_all(sample, of_all->numbers[record],
                            sample->count * (double) replicates / (double) stored->num_replicates);
    }
    return distances;
}
