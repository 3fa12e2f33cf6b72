#include "analysis/stats/fit.h"

#include <glib.h>
#include <gsl/gsl_sort.h>

#include "analysis/stats/binomial.h"
#include "analysis/stats/contingency.h"
#include "analysis/stats/rmath.h"

/* From this expected count, the chi-square tail holds even at very small p-values. */
#define COMMON_CLASS 1000.0
enum { MAX_EXACT_STEPS = 500000 };

/* Each class in turn takes a binomial share of the horses that are left. */
typedef struct {
    const double *shares;
    double *later_shares; /* by class: the sum over those after it */
    int64_t horses_left;
} multinomial_t;

typedef struct {
    uint64_t count;
    double share;
} total_t;

static total_t
add_up(const uint64_t *counts, const double *shares, size_t num_classes)
{
    total_t total = { 0 };
    for (size_t i = 0; i < num_classes; i++) {
        total.count += counts[i];
        total.share += shares[i];
    }
    return total;
}

double
hs_g_statistic(const uint64_t *counts, const double *shares, size_t num_classes)
{
    total_t total = add_up(counts, shares, num_classes);
    double scale = (double) total.count / total.share;
    double half = 0;
    for (size_t i = 0; i < num_classes && scale > 0; i++) {
        double count = (double) counts[i], expected = scale * shares[i], gap = count - expected;
        /* count log(count / expected) - gap, in a form that keeps its digits in large herds. */
        half += count == 0 ? expected : count * log1pmx(gap / expected) + gap * gap / expected;
    }
    return 2 * half;
}

double
hs_chi_square_log_tail(double statistic, double freedom)
{
    return freedom > 0 ? pchisq(statistic, freedom, UPPER_TAIL, LOG_SCALE) : 0;
}

static hs_distribution_t
class_distribution(const void *state, size_t cell)
{
    const multinomial_t *self = state;
    return hs_dist_binomial(self->horses_left, self->shares[cell], self->later_shares[cell]);
}

static void
fix_class(void *state, G_GNUC_UNUSED size_t cell, int64_t count, int sign)
{
    ((multinomial_t *) state)->horses_left -= sign * count;
}

/* NaN if it would take too long. */
static double
multinomial_test(const uint64_t *counts, const double *shares, size_t num_classes, uint64_t horses)
{
    g_autofree double *later_shares = g_new0(double, num_classes);
    for (size_t i = num_classes - 1; i > 0; i--) {
        later_shares[i - 1] = later_shares[i] + shares[i];
    }
    multinomial_t state = { shares, later_shares, (int64_t) horses };
    hs_contingency_t table = { num_classes - 1, (const int64_t *) counts,
                               &state,          class_distribution,
                               fix_class,       NULL };
    return hs_contingency_exact(&table, MAX_EXACT_STEPS);
}

/* Takes classes that are sorted from the rarest. */
static double
test_sorted(const uint64_t *counts, const double *shares, size_t num_classes)
{
    total_t total = add_up(counts, shares, num_classes);
    if (num_classes < 2 || total.count == 0) {
        return 1;
    }
    if (num_classes == 2) {
        return hs_binomial_test(counts[0], total.count, shares[0] / total.share);
    }
    size_t num_rare = 0;
    while (num_rare < num_classes &&
           (double) total.count * shares[num_rare] < COMMON_CLASS * total.share) {
        num_rare++;
    }
    double p = num_rare > 0 ? multinomial_test(counts, shares, num_classes, total.count) : NAN;
    if (!isnan(p)) {
        return p;
    }
    size_t num_tests = num_rare, num_common = num_classes - num_rare;
    p = 1;
    for (size_t i = 0; i < num_rare; i++) {
        p = fmin(p, hs_binomial_test(counts[i], total.count, shares[i] / total.share));
    }
    if (num_rare > 1 && num_common > 0) {
        /* Rare classes that are all a little off show only when they are taken together. */
        total_t rare = add_up(counts, shares, num_rare);
        p = fmin(p, hs_binomial_test(rare.count, total.count, rare.share / total.share));
        num_tests++;
    }
    if (num_common > 1) {
        double g = hs_g_statistic(counts + num_rare, shares + num_rare, num_common);
        p = fmin(p, exp(hs_chi_square_log_tail(g, (double) num_common - 1)));
        num_tests++;
    }
    return fmin(1, p * (double) num_tests);
}

double
hs_fit_test(const uint64_t *counts, const double *shares, size_t num_classes)
{
    g_autofree size_t *order = g_new(size_t, num_classes);
    g_autofree uint64_t *sorted_counts = g_new(uint64_t, num_classes);
    g_autofree double *sorted_shares = g_new(double, num_classes);
    gsl_sort_index(order, shares, 1, num_classes);
    size_t kept = 0;
    for (size_t i = 0; i < num_classes; i++) {
        if (shares[order[i]] > 0) {
            sorted_counts[kept] = counts[order[i]];
            sorted_shares[kept++] = shares[order[i]];
        } else if (counts[order[i]] > 0) {
            return 0;
        }
    }
    return test_sorted(sorted_counts, sorted_shares, kept);
}
