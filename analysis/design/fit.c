#include "analysis/design/fit.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <math.h>

enum { MAX_STEPS = 40, USUAL_STEPS = 20 };

typedef struct {
    size_t lever;
    hs_lever_item_t *item;
} knob_t;

typedef struct {
    hs_sketch_t *sketch;
    GArray *knobs;
    bool evenly;
    double pull; /* back towards the pool, against targets measured in tolerances */
} problem_t;

static double
residual(const hs_gauge_t *gauge, bool evenly)
{
    const hs_target_t *target = gauge->target;
    bool extreme = target->share == 0 || target->share == 1;
    double unit = evenly ? 1e-3 : extreme ? 1e-4 : hs_target_tolerance(target);
    if (isnan(gauge->share)) {
        return 1 / unit;
    }
    double over = (gauge->share - target->share) / unit;
    /* A bound is aimed at from just inside, so that rounding does not cross it. */
    double margin = extreme || evenly ? 0 : 0.5;
    return target->relation == HS_EXACTLY   ? over
           : target->relation == HS_AT_MOST ? fmax(0, over + margin)
                                            : fmin(0, over - margin);
}

double
hs_sketch_squares(hs_sketch_t *sketch, bool evenly)
{
    hs_sketch_measure(sketch);
    double sum = 0;
    for (size_t i = 0; i < sketch->gauges->len; i++) {
        sum += pow(residual(hs_sketch_gauge(sketch, i), evenly), 2);
    }
    return sum;
}

static void
turn_knobs(const problem_t *problem, const gsl_vector *roots)
{
    const knob_t *knobs = &g_array_index(problem->knobs, knob_t, 0);
    bool turned = false;
    for (size_t k = 0; k < roots->size; k++) {
        turned |= knobs[k].item->root != gsl_vector_get(roots, k);
        knobs[k].item->root = gsl_vector_get(roots, k);
        if (turned && (k + 1 == roots->size || knobs[k + 1].lever != knobs[k].lever)) {
            hs_sketch_update(problem->sketch, knobs[k].lever, NULL);
            turned = false;
        }
    }
}

static int
residuals(const gsl_vector *roots, void *data, gsl_vector *values)
{
    const problem_t *problem = data;
    turn_knobs(problem, roots);
    hs_sketch_measure(problem->sketch);
    for (size_t k = 0; k < roots->size; k++) {
        const hs_lever_item_t *item = g_array_index(problem->knobs, knob_t, k).item;
        gsl_vector_set(values, k, problem->pull * (item->root - sqrt(item->start)));
    }
    for (size_t i = 0; i < problem->sketch->gauges->len; i++) {
        gsl_vector_set(values, roots->size + i,
                       residual(hs_sketch_gauge(problem->sketch, i), problem->evenly));
    }
    return GSL_SUCCESS;
}

static GArray *
find_knobs(const hs_sketch_t *sketch)
{
    GArray *knobs = g_array_new(false, false, sizeof(knob_t));
    for (size_t l = 0; l < sketch->levers->len; l++) {
        const hs_lever_t *lever = hs_sketch_lever(sketch, l);
        guint before = knobs->len;
        for (size_t i = 0; i < lever->items->len && lever->setting == HS_MOVED; i++) {
            knob_t knob = { l, hs_lever_item(lever, i) };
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
minimise(hs_sketch_t *sketch, bool evenly, double pull, hs_progress_t *progress)
{
    g_autoptr(GArray) knobs = find_knobs(sketch);
    if (knobs->len == 0) {
        return;
    }
    problem_t problem = { sketch, knobs, evenly, pull };
    gsl_multifit_nlinear_fdf function = {
        .f = residuals, .n = knobs->len + sketch->gauges->len, .p = knobs->len, .params = &problem
    };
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
    turn_knobs(&problem, gsl_multifit_nlinear_position(work));
    gsl_vector_free(roots);
    gsl_multifit_nlinear_free(work);
}

/* The share of exceptions to the targets of all or none. */
static double
exceptions(hs_sketch_t *sketch)
{
    hs_sketch_measure(sketch);
    double sum = 0;
    for (size_t i = 0; i < sketch->gauges->len; i++) {
        const hs_gauge_t *gauge = hs_sketch_gauge(sketch, i);
        if (hs_target_is_absolute(gauge->target)) {
            sum += fabs(gauge->share - gauge->target->share);
        }
    }
    return sum;
}

/* A minimiser only nears a share of 0, so what it has all but emptied is closed. */
static bool
close_dregs(hs_sketch_t *sketch)
{
    g_autoptr(GArray) knobs = find_knobs(sketch);
    double left = exceptions(sketch);
    bool closed = false;
    for (size_t k = 0; k < knobs->len && left > 0; k++) {
        knob_t knob = g_array_index(knobs, knob_t, k);
        const hs_lever_t *lever = hs_sketch_lever(sketch, knob.lever);
        if (hs_lever_share(lever, knob.item - hs_lever_item(lever, 0)) > 0.1) {
            continue;
        }
        knob.item->open = false;
        hs_sketch_update(sketch, knob.lever, NULL);
        double now = exceptions(sketch);
        if (now < left * (1 - 1e-9)) {
            left = now;
            closed = true;
        } else {
            knob.item->open = true;
            hs_sketch_update(sketch, knob.lever, NULL);
        }
    }
    return closed;
}

double
hs_sketch_fit(hs_sketch_t *self, bool evenly)
{
    /* Fits get quicker as levers are set aside. */
    double later = 1 + (double) (self->levers->len - self->num_simplified) / 2;
    hs_progress_t step = hs_progress_next(self->brief.progress, 1, later);
    /* A strong pull finds the smallest change, and a weak one then meets the targets closely. */
    minimise(self, evenly, 20, &step);
    do {
        minimise(self, evenly, 0.3, &step);
    } while (close_dregs(self));
    return hs_sketch_squares(self, evenly);
}
