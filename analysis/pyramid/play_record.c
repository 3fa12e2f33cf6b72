#include "analysis/pyramid/play_record.h"

#include <math.h>

#include "analysis/stats/quantile.h"

/* Gestation, the wait from a birth to the next heat and growing up are a day each. */
static const double GESTATION = 1, TO_FOAL_HEAT = 1, GROWING_UP = 1, GOLDEN_CARROT_REST = 0.25;

static int
compare_counts(const void *one, const void *other)
{
    uint32_t a = *(const uint32_t *) one, b = *(const uint32_t *) other;
    return (a > b) - (a < b);
}

/* The independent plays that would give the mean of the foals its scatter among the groups. */
static double
plays_worth(const hs_play_record_t *record)
{
    double mean = record->all[HS_SUM_FOALS] / record->all[HS_SUM_WORKED], squares = 0, between = 0;
    HS_FOR_EACH (uint32_t, taken, record->foals) {
        squares += pow(*taken - mean, 2);
    }
    for (size_t group = 0; group < HS_PLAY_GROUPS; group++) {
        const double *tally = record->groups + group * record->width;
        between += pow(tally[HS_SUM_FOALS] - mean * tally[HS_SUM_WORKED], 2);
    }
    return record->all[HS_SUM_WORKED] * fmin(squares / between, 1);
}

/* Of the sorted foals. */
static double
quantile(const void *data, double share)
{
    const GArray *foals = data;
    size_t rank = (size_t) (share * foals->len + 1e-9);
    return g_array_index(foals, uint32_t, MIN(rank, foals->len - 1));
}

static bool
is_bred_next(const hs_policy_t *policy, const hs_keep_t *keep)
{
    bool bred = false;
    for (int sex = 0; sex < 2 && keep->next != HS_DONE; sex++) {
        const hs_plan_horse_t *parent = &hs_policy_step(policy, (size_t) keep->next)->parents[sex];
        bred |= parent->breeder == HS_A_FOAL && parent->makeup == keep->makeup;
    }
    return bred;
}

/* Between two foals the mare rests, unless the first must grow up to be the second's parent. */
static void
set_days(hs_days_t *days, const hs_policy_t *policy, double foals)
{
    double waits = 0;
    HS_FOR_EACH (hs_plan_step_t, step, policy->steps) {
        double kept = hs_plan_step_chance(step).mean;
        HS_FOR_EACH (hs_keep_t, keep, step->keeps) {
            waits +=
                kept > 0 && is_bred_next(policy, keep) ? step->reach * keep->chance.mean / kept : 0;
        }
    }
    double rests = foals - 1 - waits;
    days->by_pregnancy.value = foals * GESTATION + rests * TO_FOAL_HEAT + waits * GROWING_UP;
    days->by_golden_carrots.value = rests * GOLDEN_CARROT_REST + waits * GROWING_UP;
}

static double
share_lost_aside(const double *tally)
{
    return tally[HS_SUM_LOST_ASIDE] / tally[HS_SUM_FOALS];
}

/* Sets the values that follow from the tally, in the rehearsal and in the policy. */
static void
read_tally(hs_rehearsal_t *self, hs_policy_t *policy, const hs_play_record_t *record,
           const double *tally)
{
    self->chance.value = tally[HS_SUM_WORKED] / tally[HS_SUM_PLAYS];
    self->lost.value = tally[HS_SUM_PAIR_LOSS] / tally[HS_SUM_WORKED];
    /* Unlinked lethals take the same share of every kind of foal, so only that is sampled. */
    self->foals.value = record->foals_stand ? policy->foals / (1 - share_lost_aside(tally))
                                            : tally[HS_SUM_FOALS] / tally[HS_SUM_WORKED];
    for (size_t at = 0; at < policy->steps->len; at++) {
        hs_plan_step_t *step = hs_policy_step(policy, at);
        const double *born = tally + record->step_at[at];
        bool sampled = !record->steps_stand && record->all[record->step_at[at]] >= HS_LEAST_PLAYS;
        for (size_t k = 0; sampled && k < step->keeps->len; k++) {
            g_array_index(step->keeps, hs_keep_t, k).chance.mean = born[1 + k] / *born;
        }
        step->foals.value = 1 / hs_plan_step_chance(step).mean;
    }
    hs_policy_find_reach(policy);
    set_days(&self->days, policy, self->foals.value);
}

/* A value that read_tally sets, and how it moves as groups are left out. */
typedef struct {
    double *value, *error;
    double whole, shifts, squares;
} figure_t;

static void
add_figure(GArray *figures, double *value, double *error)
{
    g_array_append_vals(figures, &(figure_t){ .value = value, .error = error, .whole = *value }, 1);
}

static GArray *
list_figures(hs_rehearsal_t *self, hs_policy_t *policy)
{
    GArray *figures = g_array_new(false, false, sizeof(figure_t));
    hs_estimate_t *own[] = { &self->chance, &self->lost, &self->foals, &self->days.by_pregnancy,
                             &self->days.by_golden_carrots };
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
        add_figure(figures, &own[i]->value, &own[i]->error);
    }
    HS_FOR_EACH (hs_plan_step_t, step, policy->steps) {
        add_figure(figures, &step->reach, &step->reach_error);
        add_figure(figures, &step->foals.value, &step->foals.error);
        HS_FOR_EACH (hs_keep_t, keep, step->keeps) {
            add_figure(figures, &keep->chance.mean, &keep->error);
        }
    }
    return figures;
}

/* Reads the whole record, with the standard errors of a grouped jackknife. */
static void
read_record(hs_rehearsal_t *self, hs_policy_t *policy, const hs_play_record_t *record)
{
    read_tally(self, policy, record, record->all);
    g_autoptr(GArray) figures = list_figures(self, policy);
    g_autofree double *rest = g_new(double, record->width);
    for (size_t group = 0; group < HS_PLAY_GROUPS; group++) {
        for (size_t i = 0; i < record->width; i++) {
            rest[i] = record->all[i] - record->groups[group * record->width + i];
        }
        read_tally(self, policy, record, rest);
        HS_FOR_EACH (figure_t, figure, figures) {
            double shift = *figure->value - figure->whole;
            /* Rounding is no scatter. */
            shift = fabs(shift) < 1e-11 * figure->whole ? 0 : shift;
            figure->shifts += shift;
            figure->squares += shift * shift;
        }
    }
    HS_FOR_EACH (const figure_t, figure, figures) {
        double scatter = figure->squares - figure->shifts * figure->shifts / HS_PLAY_GROUPS;
        *figure->value = figure->whole;
        *figure->error = sqrt(fabs(scatter) * (HS_PLAY_GROUPS - 1) / HS_PLAY_GROUPS);
    }
}

hs_rehearsal_t
hs_read_plays(hs_play_record_t *record, hs_policy_t *policy, bool is_exact)
{
    record->foals_stand = is_exact;
    /* Fewer losses than this move a step's foals by less than sampling them would. */
    record->steps_stand = is_exact && share_lost_aside(record->all) < 0.02;
    hs_rehearsal_t result = { 0 };
    read_record(&result, policy, record);
    g_array_sort(record->foals, compare_counts);
    double plays = plays_worth(record);
    result.typical = hs_quantile_estimate(quantile, record->foals, 0.5, plays);
    result.unlucky = hs_quantile_estimate(quantile, record->foals, 0.95, plays);
    return result;
}
