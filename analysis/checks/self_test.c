#include "analysis/checks/self_test.h"

#include "analysis/stats/binomial.h"
#include "core/text/share.h"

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
    g_autofree double *shares = NULL;
    for (size_t k = labels->first[HS_PAIRS]; k < labels->first[HS_OUTCOMES]; k++) {
        const hs_label_t *label = hs_label_at(labels, k);
        size_t num_pairs = label->gene->num_pairs;
        if (shares == NULL || label[-1].gene != label->gene) {
            shares = g_renew(double, shares, 2 * num_pairs);
            for (int sex = 0; sex < 2; sex++) {
                hs_pool_pair_shares(own->pool, label->gene, sex, shares + sex * num_pairs);
            }
        }
        /* With the sexes in fixed numbers the count varies less than a binomial, so this is safe.
         */
        double share = shares[label->item] +
                       stallions * (shares[num_pairs + label->item] - shares[label->item]);
        uint64_t count = hs_label_sums(totals, herd, 0)[k].sum;
        double p_value = hs_binomial_test(count, sum->horses, CLAMP(share, 0, 1));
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
