#include "analysis/design/fit.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <math.h>

enum { MAX_STEPS = 40, USUAL_STEPS = 20 };

typedef struct {
    size_t parameter;
    hs_variant_t *variant;
} variable_t;

typedef struct {
    hs_problem_t *problem;
    GArray *variables;
    bool evenly;
    double ridge; /* the weight of the distance from the pool, against targets in tolerances */
} fit_t;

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
    hs_problem_evaluate(problem);
    double sum = 0;
    for (size_t i = 0; i < problem->constraints->len; i++) {
        sum += pow(residual(hs_problem_constraint(problem, i), evenly), 2);
    }
    return sum;
}

static void
set_variables(const fit_t *fit, const gsl_vector *position)
{
    const variable_t *variables = &g_array_index(fit->variables, variable_t, 0);
    bool changed = false;
    for (size_t k = 0; k < position->size; k++) {
        changed |= variables[k].variant->sqrt_weight != gsl_vector_get(position, k);
        variables[k].variant->sqrt_weight = gsl_vector_get(position, k);
        if (changed &&
            (k + 1 == position->size || variables[k + 1].parameter != variables[k].parameter)) {
            hs_problem_update(fit->problem, variables[k].parameter);
            changed = false;
        }
    }
}

static int
residuals(const gsl_vector *position, void *data, gsl_vector *values)
{
    const fit_t *fit = data;
    set_variables(fit, position);
    hs_problem_evaluate(fit->problem);
    for (size_t k = 0; k < position->size; k++) {
        const hs_variant_t *variant = g_array_index(fit->variables, variable_t, k).variant;
        gsl_vector_set(values, k, fit->ridge * (variant->sqrt_weight - sqrt(variant->start)));
    }
    for (size_t i = 0; i < fit->problem->constraints->len; i++) {
        gsl_vector_set(values, position->size + i,
                       residual(hs_problem_constraint(fit->problem, i), fit->evenly));
    }
    return GSL_SUCCESS;
}

static GArray *
find_variables(const hs_problem_t *problem)
{
    GArray *variables = g_array_new(false, false, sizeof(variable_t));
    for (size_t l = 0; l < problem->parameters->len; l++) {
        const hs_parameter_t *parameter = hs_problem_parameter(problem, l);
        guint before = variables->len;
        for (size_t i = 0; i < parameter->variants->len && parameter->mode == HS_FITTED; i++) {
            variable_t variable = { l, hs_variant_at(parameter, i) };
            g_array_append_vals(variables, &variable, variable.variant->active);
        }
        /* One variant alone has all of its gene. */
        if (variables->len == before + 1) {
            g_array_set_size(variables, before);
        }
    }
    return variables;
}

static void
minimise(hs_problem_t *problem, bool evenly, double ridge, hs_progress_t *progress)
{
    g_autoptr(GArray) variables = find_variables(problem);
    if (variables->len == 0) {
        return;
    }
    fit_t fit = { problem, variables, evenly, ridge };
    gsl_multifit_nlinear_fdf function = { .f = residuals,
                                          .n = variables->len + problem->constraints->len,
                                          .p = variables->len,
                                          .params = &fit };
    gsl_multifit_nlinear_parameters settings = gsl_multifit_nlinear_default_parameters();
    settings.scale = gsl_multifit_nlinear_scale_levenberg;
    gsl_multifit_nlinear_workspace *work =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &settings, function.n, function.p);
    gsl_vector *position = gsl_vector_alloc(variables->len);
    for (size_t k = 0; k < variables->len; k++) {
        gsl_vector_set(position, k, g_array_index(variables, variable_t, k).variant->sqrt_weight);
    }
    gsl_multifit_nlinear_init(position, &function, work);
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
    set_variables(&fit, gsl_multifit_nlinear_position(work));
    gsl_vector_free(position);
    gsl_multifit_nlinear_free(work);
}

/* The share of exceptions to the targets of all or none. */
static double
exceptions(hs_problem_t *problem)
{
    hs_problem_evaluate(problem);
    double sum = 0;
    HS_FOR_EACH (const hs_constraint_t, constraint, problem->constraints) {
        if (hs_target_is_absolute(constraint->target)) {
            sum += fabs(constraint->share - constraint->target->share);
        }
    }
    return sum;
}

/* A minimiser only nears a share of 0, so what it has all but emptied is dropped. */
static bool
drop_vanishing(hs_problem_t *problem)
{
    g_autoptr(GArray) variables = find_variables(problem);
    double left = exceptions(problem);
    bool dropped = false;
    for (size_t k = 0; k < variables->len && left > 0; k++) {
        variable_t variable = g_array_index(variables, variable_t, k);
        const hs_parameter_t *parameter = hs_problem_parameter(problem, variable.parameter);
        if (hs_parameter_share(parameter, variable.variant - hs_variant_at(parameter, 0)) > 0.1) {
            continue;
        }
        variable.variant->active = false;
        hs_problem_update(problem, variable.parameter);
        double now = exceptions(problem);
        if (now < left * (1 - 1e-9)) {
            left = now;
            dropped = true;
        } else {
            variable.variant->active = true;
            hs_problem_update(problem, variable.parameter);
        }
    }
    return dropped;
}

double
hs_problem_fit(hs_problem_t *self, bool evenly)
{
    /* Fits get quicker as parameters are set aside. */
    double later = 1 + (double) (self->parameters->len - self->num_simplified) / 2;
    hs_progress_t step = hs_progress_next(self->targets.progress, 1, later);
    /* A strong penalty finds the smallest change, and a weak one then meets the targets closely. */
    minimise(self, evenly, 20, &step);
    do {
        minimise(self, evenly, 0.3, &step);
    } while (drop_vanishing(self));
    return hs_problem_squares(self, evenly);
}
