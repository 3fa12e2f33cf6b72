#include "core/pool/breed_stats.h"

#include <math.h>

/* The factor at a score of 10; 0 where the file gives the number itself. */
static const double top_factors[HS_NUM_STATS] = {
    [HS_SPEED] = 19.6 / 9.71, [HS_JUMP] = 8.57 / 2.5, [HS_HEALTH] = 50.5 / 22.5
};

static double
factor_of(hs_stat_t stat, double score)
{
    if (top_factors[stat] == 0) {
        return score;
    }
    return score >= 5 ? 1 + (score - 5) * (top_factors[stat] - 1) / 5 : 1 - 0.2 * (5 - score);
}

double
hs_stat_score(hs_stat_t stat, double factor)
{
    if (top_factors[stat] == 0) {
        return factor;
    }
    return factor >= 1 ? 5 + 5 * (factor - 1) / (top_factors[stat] - 1) : 5 * factor;
}

double
hs_size_of_height(double hands)
{
    double size = hands / 15.75;
    return size > 1 ? 1 + 3 * (size - 1) : size;
}

bool
hs_breed_read_stat(hs_breed_reader_t *self, const hs_node_t *node, hs_strain_t *strain,
                   GError **error)
{
    bool is_height = g_str_equal(node->key, "height");
    hs_stat_t stat = 0;
    while (stat < HS_NUM_STATS &&
           strcmp(hs_stat_names[stat], is_height ? "size" : node->key) != 0) {
        stat++;
    }
    if (stat == HS_NUM_STATS) {
        return hs_node_unknown_field(node, hs_stat_names, error);
    }
    hs_range_t range;
    if (!hs_breed_range(node, &range, error)) {
        return false;
    }
    if (stat == HS_SIZE && fmin(range.low, range.high) <= 0) {
        return hs_node_fail(node, error, "'%s' should be above 0.", node->key);
    }
    const hs_node_t *breed_stats = hs_node_get(self->root, "stats");
    if (is_height) {
        range = (hs_range_t){ true, hs_size_of_height(range.low), hs_size_of_height(range.high) };
        hs_breed_tolerate(self, node, "old-field",
                          "'height' is an old field; write \"size\": [%.3g, %.3g] in its place",
                          range.low, range.high);
        if (node == hs_node_get(breed_stats, "height") && hs_node_get(breed_stats, "size")) {
            return true;
        }
    }
    if ((stat == HS_JUMP || stat == HS_HEALTH) && node == hs_node_get(breed_stats, node->key) &&
        range.low != range.high) {
        hs_breed_warn(self, node, "range-cut",
                      "the game keeps only the first number of a breed's '%s' range, so this is "
                      "%g. A strain's 'stats' keep a whole range.",
                      node->key, range.low);
        range.high = range.low;
    }
    strain->written_stats[stat] = (hs_range_t){ true, factor_of(stat, fmin(range.low, range.high)),
                                                factor_of(stat, fmax(range.low, range.high)) };
    return isfinite(strain->written_stats[stat].high - strain->written_stats[stat].low) ||
           hs_node_fail(node, error, "'%s' is too large. Scores run from 1 to 10.", node->key);
}

hs_range_t
hs_stat_target(hs_stat_t stat, hs_range_t range)
{
    double baseline = hs_stat_baseline(stat);
    double middle = range.low / 2 + range.high / 2;
    if (range.high - range.low < 0.03 * baseline) {
        double half = fmax(0.015 * baseline, 0.04 * middle);
        range = (hs_range_t){ range.given, middle - half, middle + half };
    }
    bool ordinary = stat == HS_PULL ? range.low >= 4.6 && range.high <= 5.4
                                    : range.low >= 0.94 && range.high <= 1.06;
    if (!range.given || ordinary) {
        return (hs_range_t){ 0 };
    }
    if (middle >= baseline) {
        range.low = fmax(range.low, baseline);
    } else {
        range.high = fmin(range.high, baseline);
    }
    return range;
}

void
hs_breed_apply_stat(hs_strain_t *strain, const hs_gene_t *gene, const hs_gene_t *sex)
{
    hs_range_t range = hs_stat_target(gene->stat, strain->written_stats[gene->stat]);
    strain->stats[gene->stat] = range;
    if (!range.given) {
        return;
    }
    unsigned allele = range.low >= hs_stat_baseline(gene->stat) ? gene->up : gene->down;
    double one_copy = 0;
    if (gene->stat == HS_SIZE) {
        one_copy =
            (fmin(range.high, 1 + HS_ONE_COPY_REACH) - fmax(range.low, 1 - HS_ONE_COPY_REACH)) /
            (range.high - range.low);
    }
    hs_pair_share_t rows[2];
    size_t num_rows = 0;
    if (one_copy < 1) {
        rows[num_rows++] = (hs_pair_share_t){ hs_pair(allele, allele), 1 - fmax(one_copy, 0) };
    }
    if (one_copy > 0) {
        rows[num_rows++] = (hs_pair_share_t){ hs_pair(allele, gene->default_allele), one_copy };
    }
    strain->tables[gene->index] = hs_table_new(gene, sex, rows, num_rows);
}
