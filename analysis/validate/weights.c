#include "analysis/validate/weights.h"

#include <math.h>

/* Rounded percentages may miss 100 by this much. */
static const double rounding = 0.5;
/* Up to this total, weights are taken for a ratio such as 1 to 3. */
static const double largest_ratio = 20;

static double
weight_at(const hs_node_t *pool, size_t index)
{
    double weight = 1;
    hs_node_number(hs_node_get(hs_node_at(pool, index), "weight"), &weight, NULL);
    return fmax(weight, 0);
}

static const char *
pair_at(const hs_node_t *pool, size_t index)
{
    const char *text = "";
    hs_node_text(hs_node_get(hs_node_at(pool, index), "pair"), &text, NULL);
    return text;
}

static double
total_of(const hs_node_t *pool)
{
    double total = 0;
    for (size_t i = 0; i < hs_node_size(pool); i++) {
        total += weight_at(pool, i);
    }
    return total;
}

bool
hs_weights_are_percentages(const hs_node_t *pool)
{
    return fabs(total_of(pool) - 100) <= rounding;
}

static bool
find_missing_weight(hs_review_t *self, const hs_node_t *pool, double total)
{
    for (size_t i = 0; total > largest_ratio && i < hs_node_size(pool); i++) {
        if (hs_node_get(hs_node_at(pool, i), "weight") == NULL &&
            total != (double) hs_node_size(pool)) {
            hs_node_warn(hs_node_at(pool, i), self->findings, "odd-weight",
                         "%s has no weight, so it counts as 1 in a total of %g. Give it one.",
                         pair_at(pool, i), total);
            return true;
        }
    }
    return false;
}

static bool
find_slipped_point(hs_review_t *self, const hs_node_t *pool, double total)
{
    static const double factors[] = { 10, 0.1, 100, 0.01 };
    for (size_t i = 0; hs_node_size(pool) > 1 && i < hs_node_size(pool); i++) {
        double weight = weight_at(pool, i);
        for (size_t f = 0; f < G_N_ELEMENTS(factors) && total > weight; f++) {
            if (fabs(total - weight + weight * factors[f] - 100) <= rounding / 10) {
                hs_node_warn(hs_node_at(pool, i), self->findings, "odd-weight",
                             "these weights add up to %g, and would add up to 100 if %s had %g in "
                             "place of %g. As written it is %s of founders.",
                             total, pair_at(pool, i), weight * factors[f], weight,
                             hs_percent_text(weight / total).text);
                return true;
            }
        }
    }
    return false;
}

static bool
lists_default_pair(const hs_gene_t *gene, const hs_node_t *pool)
{
    for (size_t i = 0; i < hs_node_size(pool); i++) {
        hs_pair_t pair = 0;
        if (hs_gene_parse_pair(gene, pair_at(pool, i), &pair, NULL) &&
            pair == hs_gene_default_pair(gene, false)) {
            return true;
        }
    }
    return false;
}

void
hs_review_weights(hs_review_t *self, const hs_node_t *pool, bool usual_total)
{
    const hs_gene_t *gene = hs_catalogue_find(self->catalogue, pool->key);
    double total = total_of(pool);
    size_t size = hs_node_size(pool);
    if (total == 0 || hs_weights_are_percentages(pool) || fabs(total - 1) <= rounding / 100 ||
        find_missing_weight(self, pool, total)) {
        return;
    }
    bool is_round = fabs(remainder(log10(total), 1)) < 1e-4;
    bool is_ratio = total <= largest_ratio || is_round;
    if ((usual_total || total > 50) && !is_round && find_slipped_point(self, pool, total)) {
        return;
    }
    if (total < 100 && (size == 1 || (usual_total && !is_ratio)) &&
        !lists_default_pair(gene, pool)) {
        g_autofree char *rest = hs_gene_pair_text(gene, hs_gene_default_pair(gene, false));
        hs_node_warn(pool, self->findings, "odd-weight",
                     "the weights of %s add up to %g, and the game does not fill in the rest: %s "
                     "is %s of founders. If they are percentages, add %s with the weight %g.",
                     gene->key, total, pair_at(pool, 0),
                     hs_percent_text(weight_at(pool, 0) / total).text, rest, 100 - total);
    } else if (size > 1 && !is_ratio && (usual_total || fabs(total - 100) < 10)) {
        hs_node_warn(pool, self->findings, "odd-weight",
                     "these weights look like percentages but add up to %g. The game scales them, "
                     "so %s is %s of founders; look for a slip.",
                     total, pair_at(pool, 0), hs_percent_text(weight_at(pool, 0) / total).text);
    }
}
