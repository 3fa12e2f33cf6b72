#include "analysis/stats/fit.h"

#include <glib.h>
#include <gsl/gsl_sort.h>

#include "analysis/stats/binomial.h"
#include "analysis/stats/chain.h"
#include "analysis/stats/rmath.h"

/* From this expected count, the chi-square tail holds even at very small p-values. */
#define COMMON_CLASS 1000.0
enum { MAX_EXACT_STEPS = 500000 };

/* Each class in turn takes a binomial share of the horses that are left. */
typedef struct {
    const double *shares;
    double *later_shares; /* by class: the sum over those after it */
    double scale;         /* from a share to an expected count */
    hs_ordering_t ordering;
    int64_t horses_left;
} sorting_t;

static uint64_t
total_count(const hs_classes_t *classes)
{
    uint64_t total = 0;
    for (size_t i = 0; i < classes->num_classes; i++) {
        total += classes->counts[i];
    }
    return total;
}

static double
total_share(const hs_classes_t *classes)
{
    double total = 0;
    for (size_t i = 0; i < classes->num_classes; i++) {
        total += classes->shares[i];
    }
    return total;
}

static double
class_distance(double count, double expected, hs_ordering_t ordering)
{
    double gap = count - expected;
    if (ordering == HS_BY_PEARSON) {
        return gap * gap / expected;
    }
    if (count == 0) {
        return 2 * expected;
    }
    /* 2 (count log(count / expected) - gap), in a form that keeps its digits in large herds. */
    return 2 * (count * log1pmx(gap / expected) + gap * gap / expected);
}

double
hs_fit_statistic(const hs_classes_t *classes, hs_ordering_t ordering)
{
    double scale = (double) total_count(classes) / total_share(classes);
    double statistic = 0;
    for (size_t i = 0; i < classes->num_classes && scale > 0; i++) {
        statistic +=
            class_distance((double) classes->counts[i], scale * classes->shares[i], ordering);
    }
    return statistic;
}

double
hs_chi_square_log_tail(double statistic, double freedom)
{
    return freedom > 0 ? pchisq(statistic, freedom, UPPER_TAIL, LOG_SCALE) : 0;
}

static hs_distribution_t
class_distribution(const void *state, size_t link)
{
    const sorting_t *self = state;
    return hs_dist_binomial(self->horses_left, self->shares[link], self->later_shares[link]);
}

static void
settle_class(void *state, size_t link, int64_t count, int sign)
{
    (void) link;
    ((sorting_t *) state)->horses_left -= sign * count;
}

/* What the statistic gains when this class is told apart from the later ones. */
static double
split_distance(const void *state, size_t link, int64_t count)
{
    const sorting_t *self = state;
    double own = self->scale * self->shares[link];
    double later = self->scale * self->later_shares[link];
    return class_distance((double) count, own, self->ordering) +
           class_distance((double) (self->horses_left - count), later, self->ordering) -
           class_distance((double) self->horses_left, own + later, self->ordering);
}

hs_multinomial_t
hs_multinomial_test(const hs_classes_t *classes, hs_ordering_t ordering, uint64_t max_steps)
{
    uint64_t total = total_count(classes);
    if (total == 0) {
        return (hs_multinomial_t){ .p = 1 };
    }
    g_autofree double *later_shares = g_new0(double, classes->num_classes);
    for (size_t i = classes->num_classes - 1; i > 0; i--) {
        later_shares[i - 1] = later_shares[i] + classes->shares[i];
    }
    sorting_t sorting = { classes->shares, later_shares, (double) total / total_share(classes),
                          ordering, (int64_t) total };
    hs_chain_t chain = {
        .num_links = classes->num_classes - 1,
        .observed = (const int64_t *) classes->counts,
        .state = &sorting,
        .distribution = class_distribution,
        .settle = settle_class,
        .distance = ordering == HS_BY_CHANCE ? NULL : split_distance,
    };
    hs_multinomial_t test = { .log_observed = hs_chain_log_observed(&chain) };
    if (!hs_chain_exact(&chain, max_steps, &test.p)) {
        test.p = NAN;
    }
    return test;
}

/* Takes classes that are sorted from the rarest. */
static double
test_in_parts(const hs_classes_t *classes, size_t num_rare)
{
    uint64_t total = total_count(classes);
    double all_shares = total_share(classes);
    double smallest = 1;
    size_t num_tests = num_rare;
    for (size_t i = 0; i < num_rare; i++) {
        smallest = fmin(
            smallest, hs_binomial_test(classes->counts[i], total, classes->shares[i] / all_shares));
    }
    hs_classes_t common = { classes->counts + num_rare, classes->shares + num_rare,
                            classes->num_classes - num_rare };
    if (num_rare > 1 && common.num_classes > 0) {
        /* Rare classes that are all a little off show only when they are taken together. */
        hs_classes_t rare = { classes->counts, classes->shares, num_rare };
        smallest = fmin(
            smallest, hs_binomial_test(total_count(&rare), total, total_share(&rare) / all_shares));
        num_tests++;
    }
    if (common.num_classes > 1) {
        smallest = fmin(smallest, exp(hs_chi_square_log_tail(hs_fit_statistic(&common, HS_BY_G),
                                                             (double) common.num_classes - 1)));
        num_tests++;
    }
    return fmin(1, smallest * (double) num_tests);
}

static double
test_sorted(const hs_classes_t *classes)
{
    uint64_t total = total_count(classes);
    if (classes->num_classes < 2 || total == 0) {
        return 1;
    }
    double all_shares = total_share(classes);
    if (classes->num_classes == 2) {
        return hs_binomial_test(classes->counts[0], total, classes->shares[0] / all_shares);
    }
    size_t num_rare = 0;
    while (num_rare < classes->num_classes &&
           (double) total * classes->shares[num_rare] < COMMON_CLASS * all_shares) {
        num_rare++;
    }
    double p = num_rare > 0 ? hs_multinomial_test(classes, HS_BY_CHANCE, MAX_EXACT_STEPS).p : NAN;
    return isnan(p) ? test_in_parts(classes, num_rare) : p;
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
    return test_sorted(&(hs_classes_t){ sorted_counts, sorted_shares, kept });
}
