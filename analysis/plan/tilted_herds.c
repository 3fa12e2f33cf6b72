#include "analysis/plan/tilted_herds.h"

#include <gsl/gsl_pow_int.h>
#include <math.h>

/* A generation's parents are of four groups, each a multinomial draw. A group's sex is its number's
 * lowest bit, and the last two are fresh stock. */
enum { FIRST_FRESH = 2, NUM_GROUPS = 4 };

/* If the weight lies with fewer of the pilot's herds, a sample may miss those that matter, and its
 * spread will not show it. So it is with an allele that most herds fix before the tilts can act. */
enum { PILOT_HERDS = 200, FEWEST_EFFECTIVE_HERDS = 10 };

typedef struct {
    /* By sex. The chance of a pair is multiplied by its tilt, which is at most 1. */
    hs_pair_weights_t tilts[2], log_tilts[2];
    hs_gametes_t likeliest[2]; /* what the herd passes on, along the likeliest path */
} generation_t;

struct hs_tilted_herds {
    hs_wf_model_t *model;
    hs_husbandry_t husbandry; /* without its pools */
    hs_pair_weights_t fresh_stock[2];
    uint32_t last;
    generation_t generations[];
};

typedef struct {
    double horses[NUM_GROUPS];
    hs_pair_weights_t pairs[NUM_GROUPS];
} groups_t;

/* Of a generation with these parents; false if they have no foals. `odd_stallion` is 1 if the odd
 * one of the fresh stock is a stallion. The last generation is counted before any join it. */
static bool
set_groups(const hs_tilted_herds_t *self, uint32_t generation, const hs_gametes_t parents[2],
           double odd_stallion, groups_t *groups)
{
    const hs_husbandry_t *husbandry = &self->husbandry;
    uint32_t fresh = generation < self->last ? husbandry->fresh : 0, half = fresh / 2;
    double stallions = husbandry->fresh_mares ? 0 : half + (fresh % 2) * odd_stallion;
    for (int sex = 0; sex < 2; sex++) {
        groups->horses[FIRST_FRESH + sex] = sex ? stallions : fresh - stallions;
        groups->horses[sex] = (double) hs_closed_herd_horses(husbandry->herd, sex) -
                              groups->horses[FIRST_FRESH + sex];
        groups->pairs[FIRST_FRESH + sex] = self->fresh_stock[sex];
        if (generation == 0) {
            groups->pairs[sex] = self->model->founders[sex];
        }
    }
    return generation == 0 || hs_wf_foals(self->model, parents, groups->pairs);
}

/* Returns the sum of the tilted chances. */
static double
tilt(const hs_tilted_herds_t *self, const hs_pair_weights_t *tilts, hs_pair_weights_t *pairs)
{
    double sum = 0;
    for (size_t pair = 0; pair < self->model->num_pairs; pair++) {
        pairs->of[pair] *= tilts->of[pair];
        sum += pairs->of[pair];
    }
    return sum;
}

/* Moves the path that share of the way to the mean of tilted herds. */
static void
follow_tilts(hs_tilted_herds_t *self, double share)
{
    hs_gametes_t parents[2] = { 0 };
    for (uint32_t generation = 0; generation < self->last; generation++) {
        generation_t *now = &self->generations[generation];
        groups_t groups;
        set_groups(self, generation, parents, 0.5, &groups);
        memset(parents, 0, sizeof parents);
        for (int group = 0; group < NUM_GROUPS; group++) {
            hs_pair_weights_t *pairs = &groups.pairs[group];
            double sum = tilt(self, &now->tilts[group % 2], pairs);
            for (size_t pair = 0; sum > 0 && pair < self->model->num_pairs; pair++) {
                pairs->of[pair] = pairs->of[pair] / sum * groups.horses[group];
            }
            hs_wf_add_gametes(self->model, pairs, &parents[group % 2]);
        }
        for (int sex = 0; sex < 2; sex++) {
            for (size_t k = 0; k < HS_MOST_CLASSES; k++) {
                double *likeliest = &now->likeliest[sex].of[k];
                *likeliest += share * (parents[sex].of[k] - *likeliest);
            }
        }
    }
}

/* How much a sliver more of a horse with that pair raises the log of the chance to lose the allele,
 * for each whole horse. */
static double
marginal_risk(const hs_tilted_herds_t *self, uint32_t generation, const groups_t *next, int sex,
              size_t pair)
{
    const double sliver = 1e-3;
    const generation_t *now = &self->generations[generation];
    hs_gametes_t parents[2] = { now->likeliest[0], now->likeliest[1] };
    for (size_t k = 0; k < HS_MOST_CLASSES; k++) {
        parents[sex].of[k] += sliver * self->model->passes[pair].of[k];
    }
    hs_pair_weights_t foals[2] = { 0 };
    hs_wf_foals(self->model, parents, foals);
    double risk = 0;
    for (int colts = 0; colts < 2; colts++) {
        double with = hs_pair_weights_dot(&foals[colts], &now[1].tilts[colts]);
        double without = hs_pair_weights_dot(&next->pairs[colts], &now[1].tilts[colts]);
        risk += without > 0 ? next->horses[colts] * (with / without - 1) / sliver : 0;
    }
    return risk;
}

/* About exp(-x), never 0, and the same on every platform. */
static double
decay(double x)
{
    const unsigned steps = 1024;
    return gsl_pow_uint(1 / (1 + CLAMP(x, 0, 100) / steps), steps);
}

/* Each generation's tilts follow from the next one's, and the path. */
static void
fit_tilts(hs_tilted_herds_t *self)
{
    for (uint32_t generation = self->last; generation-- > 0;) {
        generation_t *now = &self->generations[generation];
        groups_t own, next;
        set_groups(self, generation, (generation > 0 ? now - 1 : now)->likeliest, 0.5, &own);
        set_groups(self, generation + 1, now->likeliest, 0.5, &next);
        for (int sex = 0; sex < 2; sex++) {
            double risks[HS_MOST_CLASS_PAIRS], most = -INFINITY;
            for (size_t pair = 0; pair < self->model->num_pairs; pair++) {
                risks[pair] = marginal_risk(self, generation, &next, sex, pair);
                if (own.pairs[sex].of[pair] + own.pairs[FIRST_FRESH + sex].of[pair] > 0) {
                    most = fmax(most, risks[pair]);
                }
            }
            for (size_t pair = 0; pair < self->model->num_pairs; pair++) {
                now->tilts[sex].of[pair] = decay(most - risks[pair]);
            }
        }
    }
}

/* With no rounds, herds are drawn fairly until the last generation. */
static void
find_tilts(hs_tilted_herds_t *self, int rounds)
{
    for (uint32_t generation = 0; generation <= self->last; generation++) {
        for (size_t i = 0; i < 2 * self->model->num_pairs; i++) {
            self->generations[generation].tilts[i % 2].of[i / 2] =
                generation < self->last ? 1 : 1 - self->model->traits[0].matching[i % 2].of[i / 2];
        }
    }
    /* Whole steps would swing between too strong a tilt and too weak a one. */
    for (int round = 0; round < rounds; round++) {
        follow_tilts(self, 2.0 / (round + 2));
        fit_tilts(self);
    }
    for (generation_t *now = self->generations; now < self->generations + self->last; now++) {
        for (size_t i = 0; i < 2 * self->model->num_pairs; i++) {
            now->log_tilts[i % 2].of[i / 2] = log(now->tilts[i % 2].of[i / 2]);
        }
    }
}

static hs_trial_sums_t
draw_pilot(const hs_tilted_herds_t *self)
{
    hs_random_t random = hs_random_keyed(0, 1, 0, 0);
    hs_trial_sums_t sums = { 0 };
    for (int i = 0; i < PILOT_HERDS; i++) {
        hs_tilted_herds_draw(self, &random, &sums);
    }
    return sums;
}

hs_tilted_herds_t *
hs_tilted_herds_new(hs_wf_model_t *model, const hs_husbandry_t *husbandry, uint32_t generations)
{
    hs_tilted_herds_t *self = g_malloc0(sizeof(*self) + (generations + 1) * sizeof(generation_t));
    self->model = model;
    self->husbandry = *husbandry;
    self->husbandry.founders = self->husbandry.fresh_stock = NULL;
    self->last = generations;
    hs_wf_founders(model, husbandry->founders, model->founders);
    hs_wf_founders(model, husbandry->fresh_stock, self->fresh_stock);
    find_tilts(self, 12);
    hs_trial_sums_t pilot = draw_pilot(self);
    /* Where nearly all herds lose the allele anyway, the weights can vary more than fair draws,
     * each of which is 0 or 1, and so its own square. */
    if (pilot.squares > pilot.failures) {
        find_tilts(self, 0);
        pilot = draw_pilot(self);
    }
    bool can_lose = model->locus.num_classes > 1;
    if (can_lose && pilot.failures * pilot.failures <= FEWEST_EFFECTIVE_HERDS * pilot.squares) {
        g_clear_pointer(&self, hs_tilted_herds_free);
    }
    return self;
}

void
hs_tilted_herds_free(hs_tilted_herds_t *self)
{
    g_free(self->model);
    g_free(self);
}

static double
draw_loss(const hs_tilted_herds_t *self, hs_random_t *random)
{
    const hs_wf_model_t *model = self->model;
    bool closed = self->husbandry.fresh == 0;
    hs_gametes_t parents[2];
    double log_ratio = 0;
    for (uint32_t generation = 0; generation <= self->last; generation++) {
        const generation_t *now = &self->generations[generation];
        groups_t groups;
        if (!set_groups(self, generation, parents, closed ? 0 : (double) hs_random_below(random, 2),
                        &groups)) {
            break;
        }
        memset(parents, 0, sizeof parents);
        double carriers = 0;
        for (int group = 0; group < (closed ? FIRST_FRESH : NUM_GROUPS); group++) {
            int sex = group % 2;
            hs_pair_weights_t *pairs = &groups.pairs[group];
            if (groups.horses[group] == 0) {
                continue;
            }
            double sum = tilt(self, &now->tilts[sex], pairs);
            if (sum == 0) {
                return 0;
            }
            hs_wf_draw_horses(model, random, (uint64_t) groups.horses[group], pairs);
            log_ratio +=
                groups.horses[group] * log(sum) - hs_pair_weights_dot(pairs, &now->log_tilts[sex]);
            carriers += hs_pair_weights_dot(pairs, &model->traits[0].matching[sex]);
            hs_wf_add_gametes(model, pairs, &parents[sex]);
        }
        if (closed && carriers == 0) {
            break;
        }
    }
    /* Its square must not round to 0, which would pass for a herd that the tilts missed. */
    return fmax(exp(log_ratio), 1e-100);
}

void
hs_tilted_herds_draw(const hs_tilted_herds_t *self, hs_random_t *random, hs_trial_sums_t *sums)
{
    double loss = draw_loss(self, random);
    sums->failures += loss;
    sums->squares += loss * loss;
}
