/* Herds drawn as pair counts, which takes about as long for thousands of horses as for ten. */
#include "analysis/odds/pair_counts.h"

/* Compares that many uniform numbers with `chance`, a binary digit of all of them at a time. It
 * takes no logarithm, so every platform draws the same. */
static uint64_t
draw_binomial(hs_random_t *random, uint64_t tries, double chance)
{
    uint64_t below = chance >= 1 ? tries : 0;
    for (uint64_t open = tries - below; open > 0 && chance > 0;) {
        uint64_t zeros = 0;
        for (uint64_t done = 0; done < open; done += 64) {
            zeros += (uint64_t) __builtin_popcountll(hs_random_word(random) >>
                                                     (64 - MIN(open - done, 64)));
        }
        bool digit = chance >= 0.5;
        chance = 2 * chance - digit;
        below += digit ? zeros : 0;
        open = digit ? open - zeros : zeros;
    }
    return below;
}

/* Replaces the chances by counts. */
static void
draw_multinomial(hs_random_t *random, uint64_t horses, size_t num_pairs, hs_pair_weights_t *pairs)
{
    double up_to[HS_MOST_CLASS_PAIRS], sum = 0;
    for (size_t pair = 0; pair < num_pairs; pair++) {
        sum += pairs->of[pair];
        up_to[pair] = sum;
    }
    for (size_t pair = num_pairs; pair-- > 0;) {
        uint64_t count =
            horses > 0 ? draw_binomial(random, horses, pairs->of[pair] / up_to[pair]) : 0;
        pairs->of[pair] = (double) count;
        horses -= count;
    }
}

/* Whether all the gametes of both sexes are of one kind, so that nothing will change again. */
static bool
is_fixed(const hs_gametes_t gametes[2])
{
    int classes = 0;
    for (size_t kind = 0; kind < HS_MOST_CLASSES; kind++) {
        classes += gametes[0].of[kind] + gametes[1].of[kind] > 0;
    }
    return classes == 1;
}

/* False if it dies out. */
static bool
draw_herd(const hs_pair_counts_t *self, const hs_drift_t *drift, hs_random_t *random,
          hs_pair_weights_t herd[2])
{
    memcpy(herd, self->founders, sizeof self->founders);
    bool was_fixed = false;
    for (uint64_t generation = 0;; generation++) {
        hs_gametes_t gametes[2] = { 0 };
        for (int sex = 0; sex < 2; sex++) {
            draw_multinomial(random, hs_stud_horses(drift->stud, sex), self->num_pairs, &herd[sex]);
            for (size_t pair = 0; pair < self->num_pairs; pair++) {
                for (size_t kind = 0; kind < HS_MOST_CLASSES; kind++) {
                    gametes[sex].of[kind] += herd[sex].of[pair] * self->passes[pair].of[kind];
                }
            }
        }
        /* Fixed parents have foals of one pair, which may yet be barren. */
        if (generation == drift->generation || (was_fixed && is_fixed(gametes))) {
            return true;
        }
        was_fixed = is_fixed(gametes);
        if (!hs_pair_counts_foals(self, gametes, herd)) {
            return false;
        }
    }
}

double
hs_pair_counts_draw_work(const hs_pair_counts_t *self, const hs_drift_t *drift)
{
    /* Without selection, one allele is left after about four times the effective size. */
    double settled =
        hs_lumped_is_selected(&self->locus) ? INFINITY : 4 * hs_effective_size(drift->stud);
    return (fmin((double) drift->generation, settled) + 1) * (double) self->num_pairs *
           (12 + (double) hs_stud_size(drift->stud) / 50);
}

static void
add_herd(const hs_query_pairs_t *query, const hs_pair_weights_t herd[2], hs_check_sum_t *sum)
{
    uint64_t k = 0, n = 0;
    for (int sex = 0; sex < 2; sex++) {
        k += (uint64_t) hs_pair_weights_dot(&herd[sex], &query->matching[sex]);
        n += (uint64_t) hs_pair_weights_dot(&herd[sex], &query->given[sex]);
    }
    hs_check_sum_add(sum, k, n, n, n);
}

void
hs_pair_counts_draw(const hs_pair_counts_t *self, const hs_drift_t *drift, uint64_t seed,
                    hs_check_sum_t *sums)
{
    hs_progress_t step = hs_progress_next(drift->progress, 1, 0);
    for (uint64_t number = 0; number < drift->herds; number++) {
        hs_progress_add(&step, 1 / (double) drift->herds);
        hs_random_t random = hs_random_keyed(seed, number, 0, 0);
        hs_pair_weights_t herd[2];
        bool lives = draw_herd(self, drift, &random, herd);
        for (size_t q = 0; lives && q < drift->num_queries; q++) {
            add_herd(&self->queries[q], herd, &sums[q]);
        }
    }
}
