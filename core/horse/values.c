#include "core/horse/values.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

bool
hs_allele_holds_values(const hs_gene_t *gene, hs_allele_t allele)
{
    return gene->num_values > 0 && !hs_gene_is_placeholder(gene, allele) &&
           (allele != gene->default_allele || gene->default_holds_values);
}

const hs_band_t *
hs_value_band(const hs_gene_t *gene, size_t value, const hs_strain_t *strain)
{
    for (size_t i = 0; strain != NULL && strain->bands != NULL && i < strain->bands->len; i++) {
        const hs_band_t *band = &g_array_index(strain->bands, hs_band_t, i);
        if (band->gene == gene && band->value == value) {
            return band;
        }
    }
    return NULL;
}

static double
between(double low, double high, hs_random_t *random)
{
    return low + (high - low) * hs_random_uniform(random);
}

static bool
is_normal(const hs_value_spec_t *self, const hs_band_t *band)
{
    return band == NULL && self->kind == HS_VALUE_NORMAL;
}

/* `luck` is a standard normal number for a normal value, and else a uniform one. */
static double
value_for(const hs_value_spec_t *self, const hs_band_t *band, double luck)
{
    double low = band != NULL ? band->low : self->low;
    double high = band != NULL ? band->high : self->high;
    double value = 0;
    if (self->kind == HS_VALUE_CATEGORY) {
        value = floor(round(low) + (round(high) + 1 - round(low)) * luck);
    } else if (is_normal(self, band)) {
        value = fmin(fmax(self->mean + self->deviation * luck, low), high);
    } else {
        value =
            low + (high - low) * (band == NULL && self->power != 1 ? pow(luck, self->power) : luck);
    }
    return CLAMP(value, self->floor, self->ceiling);
}

double
hs_value_draw(const hs_gene_t *gene, size_t value, const hs_strain_t *strain, hs_random_t *random)
{
    const hs_value_spec_t *self = &gene->values[value];
    const hs_band_t *band = hs_value_band(gene, value, strain);
    return value_for(self, band,
                     is_normal(self, band) ? hs_random_normal(random) : hs_random_uniform(random));
}

/* The midpoint rule over its quantiles. */
double
hs_value_mean(const hs_gene_t *gene, size_t value)
{
    enum { POINTS = 2000 };
    const hs_value_spec_t *self = &gene->values[value];
    double sum = 0;
    for (int i = 0; i < POINTS; i++) {
        double below = (i + 0.5) / POINTS;
        sum += value_for(self, NULL, is_normal(self, NULL) ? gsl_cdf_ugaussian_Pinv(below) : below);
    }
    return sum / POINTS;
}

void
hs_colour_draw(const hs_gene_t *gene, size_t red, const hs_strain_t *strain, hs_random_t *random,
               double channels[3])
{
    const hs_value_spec_t *self = &gene->values[red];
    double sixths = between(0, 6, random);
    double saturation = between(self->saturation[0], self->saturation[1], random);
    double brightness = between(self->brightness[0], self->brightness[1], random);
    for (size_t c = 0; c < 3; c++) {
        /* A channel is full within a sixth of a turn of its own hue, and least beyond a third. */
        double away = fabs(remainder(sixths - 2.0 * (double) c, 6));
        channels[c] = hs_value_band(gene, red + c, strain) != NULL
                          ? hs_value_draw(gene, red + c, strain, random)
                          : self->high * brightness * (1 - saturation * CLAMP(away - 1, 0, 1));
    }
}

uint64_t
hs_seed_draw(const hs_gene_t *gene, size_t value, const hs_strain_t *strain, hs_random_t *random)
{
    const hs_band_t *band = hs_value_band(gene, value, strain);
    return band != NULL ? band->seed : hs_random_word(random);
}

static double
target_distance(hs_stat_t stat, hs_range_t range, bool two_copies, hs_random_t *random)
{
    double baseline = hs_stat_baseline(stat);
    double near = fmin(fabs(range.low - baseline), fabs(range.high - baseline));
    double far = fmax(fabs(range.low - baseline), fabs(range.high - baseline));
    if (stat == HS_SIZE && near < HS_ONE_COPY_REACH && HS_ONE_COPY_REACH < far) {
        return two_copies ? between(HS_ONE_COPY_REACH, far, random)
                          : between(near, HS_ONE_COPY_REACH, random);
    }
    return between(near, far, random);
}

void
hs_founder_deltas(const hs_gene_t *gene, hs_pair_t pair, const hs_strain_t *strain,
                  hs_random_t *random, double deltas[2])
{
    bool moves[2];
    for (int slot = 0; slot < 2; slot++) {
        hs_allele_t allele = hs_pair_allele(pair, slot);
        moves[slot] = allele == gene->up || allele == gene->down;
    }
    if ((moves[0] || moves[1]) && strain != NULL && strain->stats[gene->stat].given) {
        bool both = moves[0] && moves[1];
        double distance = target_distance(gene->stat, strain->stats[gene->stat], both, random);
        deltas[0] = distance * (both ? between(0.35, 0.65, random) : moves[0]);
        deltas[1] = distance - deltas[0];
        return;
    }
    for (int slot = 0; slot < 2; slot++) {
        deltas[slot] = moves[slot] ? hs_value_draw(gene, gene->tracked_value, NULL, random) : 0;
    }
}

hs_range_t
hs_score_range(const hs_gene_t *gene)
{
    const hs_value_spec_t *value = &gene->values[gene->tracked_value];
    hs_range_t range = { true, value->low, value->high };
    HS_FOR_EACH_OF (const hs_score_term_t, term, gene->score_terms, gene->num_score_terms) {
        range.low += gsl_stats_min(term->by_pair, 1, term->gene->num_pairs);
        range.high += gsl_stats_max(term->by_pair, 1, term->gene->num_pairs);
    }
    return range;
}
