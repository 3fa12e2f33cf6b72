/* Gene counting by EM: share each observation's horses among its options, count, and repeat. */
#include "analysis/stats/gene_counting.h"

#include <math.h>
#include <stdbool.h>

#include "core/arrays.h"

#define TOLERANCE 1e-13
enum {
    FIT_STEPS = 20000000,
    PROFILE_STEPS = 20000,
    FEWEST_ROUNDS = 20,
    BISECTIONS = 40,
    NONE_HELD = -1
};

static size_t
rounds_in(const hs_observations_t *self, size_t steps)
{
    size_t options = 1;
    for (size_t i = 0; i < self->observations->len; i++) {
        options += ((const hs_observation_t *) self->observations->pdata[i])->num_options;
    }
    return MAX(steps / options, FEWEST_ROUNDS);
}

/* Pairs' shares are in a row for each first allele, of which the first entry is for no second. */
static size_t
cell_of(const hs_observations_t *self, hs_candidate_pair_t option)
{
    return (size_t) option.a * (self->num_alleles + 1) + (size_t) (option.b + 1);
}

static double
chance(const hs_observations_t *self, hs_candidate_pair_t option, const double *shares,
       bool of_pairs)
{
    if (of_pairs) {
        return shares[cell_of(self, option)];
    }
    return shares[option.a] *
           (option.b == HS_NO_COPY ? 1 : shares[option.b] * (option.a == option.b ? 1 : 2));
}

/* Adds the expected horses of each pair, or copies of each allele, to `counts`. Returns the
 * log-likelihood of `shares`. */
static double
expectation_step(const hs_observations_t *self, const double *shares, bool of_pairs, double *counts)
{
    double likelihood = 0;
    HS_FOR_EACH_POINTER (const hs_observation_t, observation, self->observations) {
        const hs_candidate_pair_t *options = observation->options;
        double total = 0;
        for (size_t k = 0; k < observation->num_options; k++) {
            total += chance(self, options[k], shares, of_pairs);
        }
        likelihood += observation->horses * log(total);
        for (size_t k = 0; k < observation->num_options && total > 0; k++) {
            double horses =
                observation->horses * chance(self, options[k], shares, of_pairs) / total;
            counts[of_pairs ? cell_of(self, options[k]) : (size_t) options[k].a] += horses;
            if (!of_pairs && options[k].b != HS_NO_COPY) {
                counts[options[k].b] += horses;
            }
        }
    }
    return likelihood;
}

/* Improves the `size` shares of pairs, or of alleles but for the one `held`. */
static double
maximise(const hs_observations_t *self, double *shares, size_t size, bool of_pairs, int held,
         size_t rounds)
{
    g_autofree double *counts = g_new(double, size);
    size_t width = self->num_alleles + 1;
    double unheld = held == NONE_HELD ? 1 : 1 - shares[held];
    double likelihood = 0;
    double moved = 1;
    for (; rounds > 0 && moved > TOLERANCE; rounds--) {
        memset(counts, 0, size * sizeof *counts);
        likelihood = expectation_step(self, shares, of_pairs, counts);
        /* The numbers of horses with one copy and with two are given, so each has its total. */
        double totals[2] = { 0, 0 };
        for (size_t i = 0; i < size; i++) {
            totals[of_pairs && i % width == 0] += (int) i != held ? counts[i] : 0;
        }
        moved = 0;
        for (size_t i = 0; i < size; i++) {
            if ((int) i != held) {
                double next =
                    counts[i] > 0 ? counts[i] / totals[of_pairs && i % width == 0] * unheld : 0;
                moved = fmax(moved, fabs(next - shares[i]));
                shares[i] = next;
            }
        }
    }
    return likelihood;
}

double
hs_count_genes(const hs_observations_t *self, double *shares)
{
    return maximise(self, shares, self->num_alleles, false, NONE_HELD, rounds_in(self, FIT_STEPS));
}

static double
profile(const hs_observations_t *self, const double *best, int allele, double share)
{
    g_autofree double *shares = g_new(double, self->num_alleles);
    for (int a = 0; a < (int) self->num_alleles; a++) {
        double part =
            best[allele] < 1 ? best[a] / (1 - best[allele]) : 1 / (double) (self->num_alleles - 1);
        shares[a] = a == allele ? share : (1 - share) * part;
    }
    return maximise(self, shares, self->num_alleles, false, allele, rounds_in(self, PROFILE_STEPS));
}

hs_interval_t
hs_profile_interval(const hs_observations_t *self, const double *shares, int allele, double drop)
{
    double lowest = profile(self, shares, allele, shares[allele]) - drop;
    double ends[2] = { 0, 1 };
    for (size_t side = 0; side < 2; side++) {
        double inside = shares[allele];
        for (int i = 0; i < BISECTIONS; i++) {
            double middle = (inside + ends[side]) / 2;
            *(profile(self, shares, allele, middle) >= lowest ? &inside : &ends[side]) = middle;
        }
    }
    return (hs_interval_t){ ends[0], ends[1] };
}

double
hs_count_pairs(const hs_observations_t *self, double *heterozygous)
{
    size_t width = self->num_alleles + 1, cells = self->num_alleles * width;
    g_autofree double *shares = g_new(double, cells);
    for (size_t i = 0; i < cells; i++) {
        shares[i] = 1;
    }
    size_t rounds = MIN(rounds_in(self, FIT_STEPS), FIT_STEPS / cells);
    double likelihood = maximise(self, shares, cells, true, NONE_HELD, rounds);
    memset(heterozygous, 0, self->num_alleles * sizeof *heterozygous);
    for (size_t i = 0; i < cells; i++) {
        if (i % width != 0 && i % width - 1 != i / width) {
            heterozygous[i / width] += shares[i];
            heterozygous[i % width - 1] += shares[i];
        }
    }
    return likelihood;
}
