#include "analysis/checks/self_test.h"

#include "analysis/checks/founder_pool.h"
#include "analysis/stats/binomial.h"
#include "core/text/share.h"

static double
divergence(double seen, double share)
{
    return seen > 0 ? seen * log(seen / share) : 0;
}

/* Chernoff's bound, as if each of the largest packs were one horse. */
static double
pack_test(uint64_t count, uint64_t horses, double share)
{
    double seen = (double) count / (double) horses;
    double each = divergence(seen, share) + divergence(1 - seen, 1 - share);
    return MIN(2 * exp(-each * (double) horses / HS_LARGEST_PACK), 1);
}

hs_self_test_t
hs_self_test(const hs_model_t *model, hs_totals_t totals, size_t herd)
{
    const hs_herd_t *own = hs_scenario_herd(model->scenario, herd);
    const hs_herd_sum_t *sum = hs_herd_sum(totals, herd, 0);
    hs_self_test_t self = { .founders = sum->horses, .p_value = 1 };
    if (own->pool == NULL || hs_herd_regime(own, 0)->keep != NULL || sum->horses == 0) {
        return self;
    }
    const hs_labels_t *labels = &model->labels;
    double stallions = (double) sum->stallions / (double) sum->horses;
    double expected = 0;
    g_autoptr(hs_pool_t) of_mares = hs_founder_pool(own, false, &expected);
    g_autoptr(hs_pool_t) of_stallions = hs_founder_pool(own, true, &expected);
    g_autofree double *shares = NULL;
    for (size_t k = labels->first[HS_PAIRS]; k < labels->first[HS_OUTCOMES]; k++) {
        const hs_label_t *label = hs_label_at(labels, k);
        size_t num_pairs = label->gene->num_pairs;
        if ((hs_eye_locus(model->scenario->catalogue->eyes, label->gene) &
             model->conceived->overwritten) != 0) {
            continue; /* its pairs are not those of its table */
        }
        if (shares == NULL || label[-1].gene != label->gene) {
            shares = g_renew(double, shares, 2 * num_pairs);
            for (int sex = 0; sex < 2; sex++) {
                hs_pool_pair_shares(sex ? of_stallions : of_mares, label->gene, sex,
                                    shares + sex * num_pairs);
            }
        }
        /* With the sexes in fixed numbers the count varies less than a binomial, so this is safe.
         */
        double share = shares[label->item] +
                       stallions * (shares[num_pairs + label->item] - shares[label->item]);
        uint64_t count = hs_label_sums(totals, herd, 0)[k].sum;
        double p_value = (own->packs != NULL ? pack_test : hs_binomial_test)(count, sum->horses,
                                                                             CLAMP(share, 0, 1));
        if (self.num_pairs++ == 0 || p_value < self.p_value) {
            self =
                (hs_self_test_t){ self.num_pairs, sum->horses, p_value, label->text, count, share };
        }
    }
    self.p_value = MIN(self.p_value * (double) MAX(self.num_pairs, 1), 1);
    return self;
}

char *
hs_self_test_text(const hs_self_test_t *self)
{
    return g_strdup_printf(
        "The founders do not match their pool: %s of %s are %s, and the pool says "
        "%s. That is a fault in herdsim, so do not trust this run.",
        hs_count_text(self->count).text, hs_count_text(self->founders).text, self->label,
        hs_share_text(self->share).text);
}
