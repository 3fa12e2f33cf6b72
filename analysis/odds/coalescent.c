#include "analysis/odds/coalescent.h"

#include <math.h>

/* A large herd's ancestry varies little, so a few draws of it are enough. */
enum { FEWEST_DRAWS = 20, MOST_DRAWS = 2000 };
static const double STEPS = 6e5; /* about 5 ms */

/* By sex: the founders that are ancestors through one of their copies, and through both. */
typedef struct {
    double through[2][2];
} founders_t;

struct hs_ancestry {
    size_t num_draws;
    founders_t *draws; /* by generation and draw */
};

/* Copy c of horse h is 2h + c: the dam's is 0 and the sire's 1. Mares come first. */
typedef struct {
    hs_closed_herd_t herd;
    bool x_linked;
    size_t num_copies;
    uint64_t *copies; /* those of one generation that are ancestral */
    bool *ancestral;  /* by copy */
} trace_t;

static void
add_copy(trace_t *self, uint64_t copy)
{
    copy -= self->x_linked && copy >= 2 * self->herd.mares ? copy % 2 : 0;
    self->copies[self->num_copies] = copy;
    self->num_copies += !self->ancestral[copy];
    self->ancestral[copy] = true;
}

/* Returns how many there were. They stay in `copies` until as many are added. */
static size_t
forget_copies(trace_t *self)
{
    size_t count = self->num_copies;
    for (size_t i = 0; i < count; i++) {
        self->ancestral[self->copies[i]] = false;
    }
    self->num_copies = 0;
    return count;
}

static void
step_back(trace_t *self, hs_random_t *random)
{
    size_t count = forget_copies(self);
    for (size_t i = 0; i < count; i++) {
        bool from_sire = self->copies[i] % 2;
        add_copy(self,
                 2 * self->herd.mares * from_sire +
                     hs_random_below(random, 2 * hs_closed_herd_horses(self->herd, from_sire)));
    }
}

static founders_t
count_founders(const trace_t *self)
{
    founders_t founders = { 0 };
    for (size_t i = 0; i < self->num_copies; i++) {
        uint64_t copy = self->copies[i];
        bool both = self->ancestral[copy ^ 1];
        founders.through[copy >= 2 * self->herd.mares][both] += both ? 0.5 : 1;
    }
    return founders;
}

hs_coalescent_t *
hs_coalescent_new(hs_closed_herd_t herd, bool x_linked, const uint64_t *generations,
                  size_t num_generations)
{
    /* About 4N/t copies are left after t generations, and never less than one. */
    uint64_t all = 2 * hs_census_size(herd);
    double last = (double) generations[num_generations - 1];
    double steps = 2 * (double) all + 4 * hs_effective_size(herd) * log1p(last / 2) + last;
    if (steps * FEWEST_DRAWS > 4 * STEPS) {
        return NULL;
    }
    hs_coalescent_t *self = g_new(hs_coalescent_t, 1);
    self->num_draws = (size_t) CLAMP(STEPS / steps, FEWEST_DRAWS, MOST_DRAWS);
    self->draws = g_new(founders_t, num_generations * self->num_draws);
    g_autofree uint64_t *copies = g_new0(uint64_t, all + 1);
    g_autofree bool *ancestral = g_new0(bool, all);
    trace_t trace = { herd, x_linked, 0, copies, ancestral };
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    for (size_t draw = 0; draw < self->num_draws; draw++) {
        forget_copies(&trace);
        for (uint64_t copy = 0; copy < all; copy++) {
            add_copy(&trace, copy);
        }
        for (uint64_t index = 0, back = 0; index < num_generations; index++) {
            for (; back < generations[index]; back++) {
                step_back(&trace, &random);
            }
            self->draws[index * self->num_draws + draw] = count_founders(&trace);
        }
    }
    return self;
}

void
hs_coalescent_free(hs_coalescent_t *self)
{
    g_free(self->draws);
    g_free(self);
}

double
hs_coalescent_loss(const hs_coalescent_t *self, size_t index, hs_odds_t *founders,
                   const hs_gene_t *gene, hs_allele_t allele)
{
    /* By sex: the log of the chance that one of a founder's copies is another allele, and both. */
    double log_lacks[2][2];
    g_autofree double *shares = g_new(double, gene->num_pairs);
    for (int sex = 0; sex < 2; sex++) {
        hs_odds_pair_shares(founders, gene, sex, shares);
        double in_one = 0, in_either = 0, copies = sex && gene->sex_linked ? 1 : 2;
        for (size_t other = 0; other < gene->num_alleles; other++) {
            hs_pair_t pair = hs_pair(allele, (unsigned) other);
            in_one += shares[pair] * hs_pair_copies(pair, allele) / copies;
            in_either += shares[pair];
        }
        log_lacks[sex][0] = log(fmax(1 - in_one, G_MINDOUBLE));
        log_lacks[sex][1] = log(fmax(1 - in_either, G_MINDOUBLE));
    }
    double lost = 0;
    for (size_t draw = 0; draw < self->num_draws; draw++) {
        const founders_t *ancestors = &self->draws[index * self->num_draws + draw];
        double log_lost = 0;
        for (int sex = 0; sex < 2; sex++) {
            log_lost += ancestors->through[sex][0] * log_lacks[sex][0] +
                        ancestors->through[sex][1] * log_lacks[sex][1];
        }
        lost += exp(log_lost);
    }
    return lost / (double) self->num_draws;
}
