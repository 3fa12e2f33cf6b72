#include "analysis/design/fit.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <math.h>

enum { MAX_STEPS = 40, USUAL_STEPS = 20 };

typedef struct {
    size_t parameter;
    hs_parameter_item_t *item;
} knob_t;

typedef struct {
    hs_problem_t *problem;
    GArray *knobs;
    bool evenly;
    double pull; /* back towards the pool, against targets measured in tolerances */
} least_squares_t;

static double
residual(const hs_constraint_t *constraint, bool evenly)
{
    const hs_target_t *target = constraint->target;
    bool extreme = target->share == 0 || target->share == 1;
    double unit = evenly ? 1e-3 : extreme ? 1e-4 : hs_target_tolerance(target);
    if (isnan(constraint->share)) {
        return 1 / unit;
    }
    double over = (constraint->share - target->share) / unit;
    /* A bound is aimed at from just inside, so that rounding does not cross it. */
    double margin = extreme || evenly ? 0 : 0.5;
    return target->relation == HS_EXACTLY   ? over
           : target->relation == HS_AT_MOST ? fmax(0, over + margin)
                                            : fmin(0, over - margin);
}

double
hs_problem_squares(hs_problem_t *problem, bool evenly)
{
    hs_problem_measure(problem);
    double sum = 0;
    for (size_t i = 0; i < problem->constraints->len; i++) {
        sum += pow(residual(hs_problem_constraint(problem, i), evenly), 2);
    }
    return sum;
}

static void
turn_knobs(const least_squares_t *least_squares, const gsl_vector *roots)
{
    const knob_t *knobs = &g_array_index(least_squares->knobs, knob_t, 0);
    bool turned = false;
    for (size_t k = 0; k < roots->size; k++) {
        turned |= knobs[k].item->root != gsl_vector_get(roots, k);
        knobs[k].item->root = gsl_vector_get(roots, k);
        if (turned && (k + 1 == roots->size || knobs[k + 1].parameter != knobs[k].parameter)) {
            hs_problem_update(least_squares->problem, knobs[k].parameter, NULL);
            turned = false;
        }
    }
}

static int
residuals(const gsl_vector *roots, void *data, gsl_vector *values)
{
    const least_squares_t *least_squares = data;
    turn_knobs(least_squares, roots);
    hs_problem_measure(least_squares->problem);
    for (size_t k = 0; k < roots->size; k++) {
        const hs_parameter_item_t *item = g_array_index(least_squares->knobs, knob_t, k).item;
        gsl_vector_set(values, k, least_squares->pull * (item->root - sqrt(item->start)));
    }
    for (size_t i = 0; i < least_squares->problem->constraints->len; i++) {
        gsl_vector_set(
            values, roots->size + i,
            residual(hs_problem_constraint(least_squares->problem, i), least_squares->evenly));
    }
    return GSL_SUCCESS;
}

static GArray *
find_knobs(const hs_problem_t *problem)
{
    GArray *knobs = g_array_new(false, false, sizeof(knob_t));
    for (size_t l = 0; l < problem->parameters->len; l++) {
        const hs_parameter_t *parameter = hs_problem_parameter(problem, l);
        guint before = knobs->len;
        for (size_t i = 0; i < parameter->items->len && parameter->setting == HS_MOVED; i++) {
            knob_t knob = { l, hs_parameter_item(parameter, i) };
            g_array_append_vals(knobs, &knob, knob.item->open);
        }
        /* One item alone has all of its gene. */
        if (knobs->len == before + 1) {
            g_array_set_size(knobs, before);
        }
    }
    return knobs;
}

static void
minimise(hs_problem_t *problem, bool evenly, double pull, hs_progress_t *progress)
{
    g_autoptr(GArray) knobs = find_knobs(problem);
    if (knobs->len == 0) {
        return;
    }
    least_squares_t least_squares = { problem, knobs, evenly, pull };
    gsl_multifit_nlinear_fdf function = { .f = residuals,
                                          .n = knobs->len + problem->constraints->len,
                                          .p = knobs->len,
                                          .params = &least_squares };
    gsl_multifit_nlinear_parameters settings = gsl_multifit_nlinear_default_parameters();
    settings.scale = gsl_multifit_nlinear_scale_levenberg;
    gsl_multifit_nlinear_workspace *work =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &settings, function.n, function.p);
    gsl_vector *roots = gsl_vector_alloc(knobs->len);
    for (size_t k = 0; k < knobs->len; k++) {
        gsl_vector_set(roots, k, g_array_index(knobs, knob_t, k).item->root);
    }
    gsl_multifit_nlinear_init(roots, &function, work);
    double before = INFINITY;
    for (int step = 0; step < MAX_STEPS && gsl_multifit_nlinear_iterate(work) == GSL_SUCCESS;
         step++) {
        hs_progress_add(progress, (1 - hs_progress_done(progress)) / USUAL_STEPS);
        double now = gsl_blas_dnrm2(gsl_multifit_nlinear_residual(work));
        if (now > before * (1 - 1e-5)) {
            break;
        }
        before = now;
    }
    turn_knobs(&least_squares, gsl_multifit_nlinear_position(work));
    gsl_vector_free(roots);
    gsl_multifit_nlinear_free(work);
}

/* The share of exceptions to the targets of all or none. */
static double
exceptions(hs_problem_t *problem)
{
    hs_problem_measure(problem);
    double sum = 0;
    for (size_t i = 0; i < problem->constraints->len; i++) {
        const hs_constraint_t *constraint = hs_problem_constraint(problem, i);
        if (hs_target_is_absolute(constraint->target)) {
            sum += fabs(constraint->share - constraint->target->share);
        }
    }
    return sum;
}

/* A minimiser only nears a share of 0, so what it has all but emptied is closed. */
static bool
close_dregs(hs_problem_t *problem)
{
    g_autoptr(GArray) knobs = find_knobs(problem);
    double left = exceptions(problem);
    bool closed = false;
    for (size_t k = 0; k < knobs->len && left > 0; k++) {
        knob_t knob = g_array_index(knobs, knob_t, k);
        const hs_parameter_t *parameter = hs_problem_parameter(problem, knob.parameter);
        if (hs_parameter_share(parameter, knob.item - hs_parameter_item(parameter, 0)) > 0.1) {
            continue;
        }
        knob.item->open = false;
        hs_problem_update(problem, knob.parameter, NULL);
        double now = exceptions(problem);
        if (now < left * (1 - 1e-9)) {
            left = now;
            closed = true;
        } else {
            knob.item->open = true;
            hs_problem_update(problem, knob.parameter, NULL);
        }
    }
    return closed;
}

double
hs_problem_fit(hs_problem_t *self, bool evenly)
{
    /* Fits get quicker as parameters are set aside. */
    double later = 1 + (double) (self->parameters->len - self->num_simplified) / 2;
    hs_progress_t step = hs_progress_next(self->brief.progress, 1, later);
    /* A strong pull finds the smallest change, and a weak one then meets the targets closely. */
    minimise(self, evenly, 20, &step);
    do {
        minimise(self, evenly, 0.3, &step);
    } while (close_dregs(self));
    return hs_problem_squares(self, evenly);
}
