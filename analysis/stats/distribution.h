/* The distributions of one count that every exact test here is built from. Each has one peak.
 * Chances named `log_` are natural logarithms, which keep their size below 1e-308. */
#pragma once

#include <stdint.h>

/* Outcomes whose chances differ by less than this share are equally likely. */
#define HS_TIE_SLACK 1e-7

typedef enum { HS_DIST_BINOMIAL, HS_DIST_HYPERGEOMETRIC, HS_DIST_HOMOZYGOTES } hs_dist_kind_t;

typedef struct {
    hs_dist_kind_t kind;
    int64_t low, mode, high;
    double a, b, c; /* its parameters, as hs_dist_ratio reads them */
} hs_distribution_t;

typedef struct {
    double log_p;       /* two-sided: all counts that are no more likely */
    double log_less;    /* this count or a lower */
    double log_greater; /* this count or a higher */
    double log_observed;
    int ties; /* counts exactly as likely, itself included */
} hs_exact_t;

/* Successes in `total` tries, when success and failure have these weights. */
hs_distribution_t hs_dist_binomial(int64_t total, double success, double failure);
/* Marked items among `drawn`, taken without replacement. */
hs_distribution_t hs_dist_hypergeometric(int64_t marked, int64_t unmarked, int64_t drawn);
/* Horses with two of an allele's `copies`, when those and `others` are paired at random. */
hs_distribution_t hs_dist_homozygotes(int64_t copies, int64_t others);

/* The chance of count + 1 over that of `count`. */
static inline double
hs_dist_ratio(const hs_distribution_t *self, int64_t count)
{
    double k = (double) count;
    return self->kind == HS_DIST_BINOMIAL
               ? (self->a - k) * self->b / ((k + 1) * self->c)
               : (self->a - k) * (self->b - k) / ((k + 1) * (self->c + k + 1));
}

/* The chance of count + step over that of `count`, for a step of 1 or -1; 0 past either end. */
static inline double
hs_dist_step(const hs_distribution_t *self, int64_t count, int step)
{
    if (step > 0) {
        return count < self->high ? hs_dist_ratio(self, count) : 0;
    }
    return count > self->low ? 1 / hs_dist_ratio(self, count - 1) : 0;
}

double hs_dist_log_chance(const hs_distribution_t *self, int64_t count);
/* The chance of the mode. */
double hs_dist_peak(const hs_distribution_t *self);
/* The count that a `uniform` on [0, 1) picks, and its chance. */
int64_t hs_dist_draw(const hs_distribution_t *self, double uniform, double *chance);
hs_exact_t hs_dist_test(const hs_distribution_t *self, int64_t count);
