#include "analysis/diversity/survivors.h"

#include "core/arrays.h"

enum { COUNTS_AT_ONCE = 1 << 20, COUNTS_IN_A_HURRY = 1 << 25 };

static double
sum_of(const double *counts, size_t first, size_t end)
{
    double sum = 0;
    for (size_t k = first; k < end; k++) {
        sum += counts[k];
    }
    return sum;
}

static void
add_record(hs_survivors_t *self, size_t record, const double *copies)
{
    size_t row = record * hs_view_labels(&self->stored->view, HS_ALLELES);
    HS_FOR_EACH (const hs_gene_labels_t, gene, self->stored->genes) {
        double all = sum_of(copies, gene->first[HS_ALLELES], gene->end[HS_ALLELES]);
        for (size_t k = gene->first[HS_ALLELES]; k < gene->end[HS_ALLELES]; k++) {
            self->herds[row + k][HS_ALLELE_LOST] += copies[k] == 0;
            self->herds[row + k][HS_ALLELE_FIXED] += copies[k] == all;
        }
    }
}

static void
read_survivors(hs_survivors_t *self)
{
    const hs_herd_view_t *view = &self->stored->view;
    size_t alleles = hs_view_labels(view, HS_ALLELES), records = view->last + 1;
    /* A glance at the stored replicates may hold hardly any that last. */
    size_t replicates =
        MIN(hs_view_array(view, HS_AXIS_REPLICATE)->size,
            MAX(self->stored->num_replicates, COUNTS_IN_A_HURRY / alleles / records));
    self->has_all = replicates == view->scenario->replicates;
    size_t at_once = 1 + COUNTS_AT_ONCE / alleles / records;
    self->herds = g_malloc0_n(records * alleles, sizeof *self->herds);
    for (size_t first = 0; first < replicates; first += at_once) {
        size_t count = MIN(at_once, replicates - first);
        g_autoptr(hs_array_t) block =
            hs_results_box(view->results, view->point, HS_DATA_ALLELE_COUNT,
                           (size_t[HS_MAX_RANK]){ first, view->herd },
                           (size_t[]){ count, 1, records, alleles, 1 });
        for (size_t i = 0; i < count; i++) {
            bool lives = sum_of(&hs_number_at(block, i, 0, view->last), 0, alleles) > 0;
            for (size_t record = view->first; lives && record < records; record++) {
                add_record(self, record, &hs_number_at(block, i, 0, record));
            }
        }
    }
}

double
hs_survivors_in(hs_survivors_t *self, size_t record, size_t allele, hs_allele_fate_t fate)
{
    if (self->herds == NULL) {
        read_survivors(self);
    }
    return self->herds[record * hs_view_labels(&self->stored->view, HS_ALLELES) + allele][fate];
}

void
hs_survivors_clear(hs_survivors_t *self)
{
    g_clear_pointer(&self->herds, g_free);
}
