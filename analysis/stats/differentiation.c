#include "analysis/stats/differentiation.h"

#include <math.h>

#include "analysis/stats/binomial.h"
#include "analysis/stats/fit.h"
#include "core/random.h"

enum { MOST_DEALT = 5000, MAX_DEALS = 2000, ENOUGH_HITS = 100, LARGE_EXPECTED = 10 };
#define DECISIVE_P 1e-6

typedef struct {
    hs_allele_t alleles[2];
} horse_t;

typedef struct {
    uint64_t horses;
    uint64_t with[HS_MAX_ALLELES][3]; /* horses, by allele and their copies of it */
} group_t;

typedef struct {
    size_t num_alleles;
    group_t all;
    GArray *groups; /* group_t, of those with horses */
    GArray *horses; /* horse_t, group after group; no more than can be dealt */
} sample_t;

static void
add_horses(group_t *group, horse_t horse, uint64_t count)
{
    bool alike = horse.alleles[0] == horse.alleles[1];
    group->horses += count;
    group->with[horse.alleles[0]][1 + alike] += count;
    group->with[horse.alleles[1]][1] += alike ? 0 : count;
}

static void
add_group(sample_t *self, const hs_gene_t *gene, const uint64_t *pairs)
{
    group_t group = { 0 };
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        if (pairs[pair] == 0 ||
            (gene->sex_linked && hs_pair_copies((hs_pair_t) pair, gene->placeholder) > 0)) {
            continue;
        }
        horse_t horse = { { hs_pair_allele((hs_pair_t) pair, 0),
                            hs_pair_allele((hs_pair_t) pair, 1) } };
        add_horses(&group, horse, pairs[pair]);
        add_horses(&self->all, horse, pairs[pair]);
        for (uint64_t i = 0; i < pairs[pair] && self->all.horses <= MOST_DEALT; i++) {
            g_array_append_val(self->horses, horse);
        }
    }
    g_array_append_vals(self->groups, &group, group.horses > 0);
}

static double
copies_in(const group_t *group, size_t allele)
{
    return (double) (group->with[allele][1] + 2 * group->with[allele][2]);
}

static uint64_t
horses_with(const group_t *group, size_t allele, int copies)
{
    return copies > 0 ? group->with[allele][copies]
                      : group->horses - group->with[allele][1] - group->with[allele][2];
}

/* The smallest of the allele's p-values, as a logarithm. Adds to `num_tests`. */
static double
test_allele(const sample_t *self, size_t allele, double *num_tests)
{
    const group_t *all = &self->all;
    double horses = (double) all->horses, mean = copies_in(all, allele) / horses, variance = 0;
    int usual = 0;
    for (int copies = 0; copies < 3; copies++) {
        uint64_t count = horses_with(all, allele, copies);
        variance += (double) count * (copies - mean) * (copies - mean) / (horses - 1);
        usual = count > horses_with(all, allele, usual) ? copies : usual;
    }
    uint64_t unusual = all->horses - horses_with(all, allele, usual);
    double log_p = 0, chi_square = 0;
    size_t num_large = 0;
    HS_FOR_EACH (const group_t, group, self->groups) {
        double size = (double) group->horses, gap = copies_in(group, allele) - size * mean;
        if (size * (double) unusual >= LARGE_EXPECTED * horses) {
            chi_square += gap * gap / (size * variance);
            num_large++;
        } else if (unusual > 0) {
            uint64_t alike = horses_with(group, allele, usual), others = group->horses - alike;
            log_p = fmin(log_p, hs_fisher_exact(others, alike, unusual - others,
                                                all->horses - unusual - alike)
                                    .log_p);
            ++*num_tests;
        }
    }
    *num_tests += num_large > 0;
    size_t freedom = MIN(num_large, self->groups->len - 1);
    return fmin(log_p, hs_chi_square_log_tail(chi_square, (double) freedom));
}

/* Pearson's statistic of the copies by allele and group, but for terms that no deal changes. */
static double
unevenness(const sample_t *self, const double *weights)
{
    const horse_t *horse = (const horse_t *) self->horses->data;
    double sum = 0;
    unsigned copies[HS_MAX_ALLELES] = { 0 };
    HS_FOR_EACH (const group_t, group, self->groups) {
        for (const horse_t *end = horse + group->horses; horse < end; horse++) {
            copies[horse->alleles[0]]++;
            copies[horse->alleles[1]]++;
        }
        double squares = 0;
        for (size_t a = 0; a < self->num_alleles; a++) {
            squares += weights[a] * copies[a] * copies[a];
            copies[a] = 0;
        }
        sum += squares / (double) group->horses;
    }
    return sum;
}

/* Stops early once p is plainly large, as hs_contingency_sample does. */
static double
deal_at_random(const sample_t *self, double joined_p, uint64_t seed)
{
    double weights[HS_MAX_ALLELES];
    for (size_t a = 0; a < self->num_alleles; a++) {
        weights[a] = 1 / fmax(1, copies_in(&self->all, a));
    }
    double observed = unevenness(self, weights) * (1 - 1e-12);
    horse_t *horses = (horse_t *) self->horses->data;
    hs_random_t random = hs_random_keyed(seed, 0, 0, 0);
    double hits = 0;
    for (int deals = 1; deals <= MAX_DEALS; deals++) {
        for (size_t left = self->horses->len; left > 1; left--) {
            horse_t *drawn = &horses[hs_random_below(&random, left)], last = horses[left - 1];
            horses[left - 1] = *drawn;
            *drawn = last;
        }
        hits += unevenness(self, weights) >= observed;
        if (hits == ENOUGH_HITS) {
            return hits / deals;
        }
    }
    return fmin((hits + 1) / (MAX_DEALS + 1), hits == 0 ? joined_p : 1);
}

double
hs_differentiation_test(const hs_gene_t *gene, const uint64_t *const *groups, size_t num_groups,
                        uint64_t seed)
{
    g_autoptr(GArray) filled = g_array_new(false, false, sizeof(group_t));
    g_autoptr(GArray) horses = g_array_new(false, false, sizeof(horse_t));
    sample_t sample = { gene->num_alleles, .groups = filled, .horses = horses };
    for (size_t i = 0; i < num_groups; i++) {
        add_group(&sample, gene, groups[i]);
    }
    size_t seen[HS_MAX_ALLELES] = { 0 }, num_seen = 0;
    for (size_t a = 0; a < gene->num_alleles; a++) {
        seen[num_seen] = a;
        num_seen += copies_in(&sample.all, a) > 0;
    }
    if (filled->len < 2 || num_seen < 2) {
        return NAN;
    }
    double log_p = 0, num_tests = 0;
    /* Of two alleles, the second tells nothing new. */
    for (size_t i = num_seen == 2; i < num_seen; i++) {
        log_p = fmin(log_p, test_allele(&sample, seen[i], &num_tests));
    }
    double joined_p = fmin(1, exp(log_p) * fmax(1, num_tests));
    return joined_p < DECISIVE_P || sample.all.horses > MOST_DEALT
               ? joined_p
               : deal_at_random(&sample, joined_p, seed);
}
