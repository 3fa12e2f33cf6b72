#include "analysis/design/search.h"

#include "analysis/design/fit.h"

#include <math.h>

/* Fractions of the targets' tolerance that the search, and then rounding, may use up. */
static const double SEARCH_ERROR = 0.45, ROUNDED_ERROR = 0.6;

enum { NUM_STARTS = 4, MAX_DECIMALS = 10 };

static void
clear_saved(void *parameter)
{
    g_array_unref(((hs_parameter_t *) parameter)->variants);
}

static GArray *
save(const hs_problem_t *self)
{
    GArray *saved = g_array_new(false, false, sizeof(hs_parameter_t));
    g_array_set_clear_func(saved, clear_saved);
    for (size_t l = 0; l < self->parameters->len; l++) {
        hs_parameter_t parameter = *hs_problem_parameter(self, l);
        parameter.variants = g_array_copy(parameter.variants);
        g_array_append_val(saved, parameter);
    }
    return saved;
}

static void
restore(hs_problem_t *self, const GArray *saved)
{
    for (size_t l = 0; l < self->parameters->len; l++) {
        hs_parameter_t *parameter = hs_problem_parameter(self, l);
        g_array_unref(parameter->variants);
        *parameter = g_array_index(saved, hs_parameter_t, l);
        parameter->variants = g_array_copy(parameter->variants);
        hs_problem_update(self, l);
    }
}

/* The first start is the pool itself, and the others are scattered. */
static void
start_from(hs_problem_t *self, int start, bool adding)
{
    hs_random_t random = hs_random_keyed(1, (uint64_t) start, 0, 0);
    for (size_t l = 0; l < self->parameters->len; l++) {
        hs_parameter_t *parameter = hs_problem_parameter(self, l);
        parameter->mode = HS_FITTED;
        HS_FOR_EACH (hs_variant_t, variant, parameter->variants) {
            variant->active = variant->start > 0 || adding;
            variant->sqrt_weight = variant->start > 0 ? sqrt(variant->start) : 0.2;
            variant->sqrt_weight = start > 0
                                       ? variant->sqrt_weight / 2 + hs_random_uniform(&random) / 2
                                       : variant->sqrt_weight;
        }
        hs_problem_update(self, l);
    }
}

static bool
holds(hs_problem_t *self)
{
    return hs_problem_evaluate(self) <= SEARCH_ERROR;
}

static bool
solve_from_starts(hs_problem_t *self, bool adding)
{
    for (int start = 0; start < (adding ? NUM_STARTS : 2); start++) {
        start_from(self, start, adding);
        hs_problem_fit(self, false);
        if (holds(self)) {
            return true;
        }
    }
    return false;
}

static void
find_nearest(hs_problem_t *self)
{
    g_autoptr(GArray) best = NULL;
    double least = INFINITY;
    for (int start = -1; start < NUM_STARTS; start++) {
        start_from(self, MAX(start, 0), start >= 0);
        double left = hs_problem_fit(self, true);
        if (!best || left < least * 0.999) {
            least = left;
            g_clear_pointer(&best, g_array_unref);
            best = save(self);
        }
    }
    restore(self, best);
}

bool
hs_problem_solve(hs_problem_t *self)
{
    for (int relaxed = 0; relaxed <= self->targets.lasting; relaxed++) {
        self->relaxed = relaxed;
        if (solve_from_starts(self, false) || solve_from_starts(self, true)) {
            return true;
        }
    }
    find_nearest(self);
    return holds(self);
}

/* Sets the mode of a parameter, or deactivates a variant, if the others can make up for it. */
static bool
try_without(hs_problem_t *self, size_t l, hs_parameter_mode_t mode, int variant)
{
    bool feasible = holds(self);
    double allowed = hs_problem_squares(self, true) * 1.0001;
    g_autoptr(GArray) saved = save(self);
    hs_parameter_t *parameter = hs_problem_parameter(self, l);
    parameter->mode = mode;
    if (variant >= 0) {
        hs_variant_at(parameter, variant)->active = false;
    }
    hs_problem_update(self, l);
    for (int fitted = 0; fitted < 2; fitted++) {
        if (fitted) {
            hs_problem_fit(self, !feasible);
        }
        if (feasible ? holds(self) : hs_problem_squares(self, true) <= allowed) {
            return true;
        }
    }
    restore(self, saved);
    return false;
}

static size_t
least_changed(const hs_problem_t *self, const bool *tried)
{
    size_t least = 0;
    double change = INFINITY;
    for (size_t l = 0; l < self->parameters->len; l++) {
        if (!tried[l] && hs_parameter_change(hs_problem_parameter(self, l)) < change) {
            least = l;
            change = hs_parameter_change(hs_problem_parameter(self, l));
        }
    }
    return least;
}

/* Pairing the rest afresh would then change the founders' look for nothing. */
static bool
only_drops_alleles(const hs_parameter_t *parameter)
{
    bool drops = false, adds = false;
    HS_FOR_EACH (const hs_variant_t, variant, parameter->variants) {
        drops |= !variant->active && variant->start > 0;
        adds |= variant->active && variant->start == 0;
    }
    if (parameter->mode != HS_FITTED || parameter->by_pair || !drops || adds) {
        return false;
    }
    hs_parameter_t pruned = *parameter;
    pruned.mode = HS_PRUNED;
    g_autoptr(GArray) left = hs_parameter_rows(&pruned, false);
    return left->len > 0;
}

void
hs_problem_simplify(hs_problem_t *self)
{
    bool tried[HS_MAX_GENES] = { false };
    for (size_t round = 0; round < self->parameters->len; round++) {
        size_t l = least_changed(self, tried);
        tried[l] = true;
        self->num_simplified++;
        if (!try_without(self, l, HS_UNCHANGED, -1) && self->targets.lasting) {
            try_without(self, l, HS_HARDY_WEINBERG, -1);
        }
    }
    for (size_t l = 0; l < self->parameters->len; l++) {
        const hs_parameter_t *parameter = hs_problem_parameter(self, l);
        for (size_t i = parameter->variants->len; parameter->mode == HS_FITTED && i-- > 0;) {
            const hs_variant_t *variant = hs_variant_at(parameter, i);
            if (variant->active &&
                (variant->start == 0 || hs_parameter_share(parameter, i) < variant->start / 100)) {
                try_without(self, l, HS_FITTED, (int) i);
            }
        }
        if (only_drops_alleles(parameter) && holds(self)) {
            try_without(self, l, HS_PRUNED, -1);
        }
    }
    /* What was let through without a fit is made up for. */
    g_autoptr(GArray) saved = save(self);
    double error = hs_problem_evaluate(self);
    hs_problem_fit(self, error > SEARCH_ERROR);
    if (hs_problem_evaluate(self) > error) {
        restore(self, saved);
    }
}

void
hs_problem_round(hs_problem_t *self)
{
    double error = hs_problem_evaluate(self);
    for (size_t l = 0; l < self->parameters->len; l++) {
        hs_parameter_t *parameter = hs_problem_parameter(self, l);
        /* An unchanged gene is only written where its strains differ. */
        if (parameter->mode == HS_UNCHANGED &&
            hs_strains_agree(self->targets.pool, parameter->gene)) {
            continue;
        }
        g_autoptr(GArray) exact = hs_parameter_rows(parameter, self->relaxed);
        for (int decimals = error > 1; decimals <= MAX_DECIMALS; decimals++) {
            g_clear_pointer(&parameter->rounded, g_array_unref);
            parameter->rounded = hs_rounded_rows(parameter, exact, decimals);
            hs_problem_update(self, l);
            if (error > 1 || hs_problem_evaluate(self) <= ROUNDED_ERROR) {
                break;
            }
        }
    }
}
