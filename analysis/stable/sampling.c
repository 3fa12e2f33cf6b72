/* Draws the variables in their order, causes first, many draws side by side. Belief propagation
 * tells each what the later evidence favours, as in EPIS-BN (Yuan and Druzdzel, 2003). That is only
 * a guess where there are loops, so the draws are weighted to undo it, and resampled when their
 * weights grow uneven. */
#include "analysis/stable/component.h"

#include <math.h>
#include <string.h>

enum { SWEEPS = 5 };

/* Keeps a message from rounding to 0, which would rule out a value that is possible. */
static const double FAINTEST = 1e-60;

typedef struct {
    hs_component_t *component;
    double **beliefs;  /* by place, then value */
    double **messages; /* by factor: to each of its variables in turn, by value */
} propagation_t;

static void
normalise(double *weights, size_t count)
{
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += weights[i];
    }
    for (size_t i = 0; i < count; i++) {
        weights[i] = total > 0 ? MAX(weights[i] / total, FAINTEST) : FAINTEST;
    }
}

static double *
ones(size_t count)
{
    double *weights = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        weights[i] = 1;
    }
    return weights;
}

/* Takes the factor's own messages out of its variables' beliefs, or puts them back. */
static void
apply_messages(const propagation_t *self, const hs_scope_t *scope, const double *message,
               bool take_out, double **beliefs)
{
    for (size_t i = 0; i < scope->width; message += scope->variables[i++]->size) {
        beliefs[i] = self->beliefs[hs_component_place(self->component, scope->variables[i])];
        for (size_t value = 0; value < scope->variables[i]->size; value++) {
            beliefs[i][value] *= take_out ? 1 / message[value] : message[value];
        }
        normalise(beliefs[i], scope->variables[i]->size);
    }
}

static void
update_messages(const propagation_t *self, size_t f)
{
    const hs_factor_t *factor = self->component->factors->pdata[f];
    double *beliefs[HS_MAX_SCOPE] = { NULL }, *message = self->messages[f];
    size_t width = factor->scope.width;
    apply_messages(self, &factor->scope, self->messages[f], true, beliefs);
    for (size_t i = 0; i < width; message += factor->scope.variables[i++]->size) {
        memset(message, 0, factor->scope.variables[i]->size * sizeof(*message));
        for (size_t row = 0; row < factor->num_rows; row++) {
            const uint16_t *values = hs_factor_row(factor, row);
            double weight = factor->weights[row];
            for (size_t k = 0; k < width; k++) {
                weight *= k != i ? beliefs[k][values[k]] : 1;
            }
            message[values[i]] += weight;
        }
        normalise(message, factor->scope.variables[i]->size);
    }
    apply_messages(self, &factor->scope, self->messages[f], false, beliefs);
}

/* Splits the factor into one for each of its variables, which reads no later one. */
static void
split_factor(const propagation_t *self, size_t f, GPtrArray **parts)
{
    const hs_factor_t *factor = self->component->factors->pdata[f];
    double *beliefs[HS_MAX_SCOPE] = { NULL };
    apply_messages(self, &factor->scope, self->messages[f], true, beliefs);
    for (hs_factor_t *part = hs_factor_copy(factor); part != NULL;) {
        size_t last = 0;
        for (size_t i = 1; i < part->scope.width; i++) {
            last = part->scope.variables[i]->index > part->scope.variables[last]->index ? i : last;
        }
        size_t place = hs_component_place(self->component, part->scope.variables[last]);
        g_ptr_array_add(parts[place], part);
        if (part->scope.width == 1) {
            break;
        }
        g_autoptr(hs_factor_t) weighted = hs_factor_copy(part);
        for (size_t row = 0; row < weighted->num_rows; row++) {
            weighted->weights[row] *= self->beliefs[place][hs_factor_row(weighted, row)[last]];
        }
        hs_scope_t earlier = hs_scope_without(&part->scope, part->scope.variables[last]);
        hs_factor_t *rest = hs_factor_sum(weighted, &earlier);
        hs_factor_divide(part, rest);
        part = rest;
    }
    apply_messages(self, &factor->scope, self->messages[f], false, beliefs);
}

/* A list of factors for each variable. Their product over all variables is the component's. */
static GPtrArray *
proposals_new(hs_component_t *component)
{
    g_autoptr(GPtrArray) beliefs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *parts = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    HS_FOR_EACH_POINTER (const hs_variable_t, variable, component->variables) {
        g_ptr_array_add(beliefs, ones(variable->size));
        g_ptr_array_add(parts, hs_factors_new());
    }
    HS_FOR_EACH_POINTER (const hs_factor_t, factor, component->factors) {
        size_t size = 0;
        for (size_t i = 0; i < factor->scope.width; i++) {
            size += factor->scope.variables[i]->size;
        }
        g_ptr_array_add(messages, ones(size));
    }
    propagation_t propagation = { component, (double **) beliefs->pdata,
                                  (double **) messages->pdata };
    size_t count = messages->len;
    for (size_t step = 0; step < 2 * count * SWEEPS; step++) {
        update_messages(&propagation, step / count % 2 ? count - 1 - step % count : step % count);
    }
    for (size_t f = 0; f < count; f++) {
        split_factor(&propagation, f, (GPtrArray **) parts->pdata);
    }
    return parts;
}

typedef struct {
    hs_component_t *component;
    size_t count;
    double *weights;   /* add up to 1 */
    uint32_t *origins; /* the first draw that each descends from */
    hs_random_t *random;
} sample_t;

static uint16_t *
draws_of(const sample_t *self, size_t place)
{
    return self->component->draws + place * self->count;
}

/* Systematic resampling of the variables drawn so far. */
static void
resample(const sample_t *self, size_t num_drawn)
{
    g_autofree uint32_t *chosen = g_new(uint32_t, self->count);
    double step = 1 / (double) self->count, left = hs_random_uniform(self->random) * step;
    size_t last = self->count - 1;
    while (last > 0 && self->weights[last] == 0) {
        last--;
    }
    for (size_t i = 0, from = 0; i < self->count; i++) {
        while (from < last && left >= self->weights[from]) {
            left -= self->weights[from++];
        }
        chosen[i] = (uint32_t) from;
        left += step;
    }
    g_autofree uint16_t *before = g_new(uint16_t, self->count);
    for (size_t place = 0; place < num_drawn; place++) {
        uint16_t *draws = draws_of(self, place);
        memcpy(before, draws, self->count * sizeof(*before));
        for (size_t i = 0; i < self->count; i++) {
            draws[i] = before[chosen[i]];
        }
    }
    g_autofree uint32_t *origins = g_memdup2(self->origins, self->count * sizeof(*origins));
    for (size_t i = 0; i < self->count; i++) {
        self->origins[i] = origins[chosen[i]];
        self->weights[i] = step;
    }
}

/* False if no draw is left with any weight. */
static bool
draw_variable(const sample_t *self, size_t place, const hs_conditional_t *proposal)
{
    const hs_scope_t *given = &proposal->given;
    g_autofree size_t *keys = g_new0(size_t, self->count);
    for (size_t k = 0; k < given->width; k++) {
        const hs_variable_t *earlier = given->variables[k];
        const uint16_t *values = draws_of(self, hs_component_place(self->component, earlier));
        for (size_t i = 0; i < self->count; i++) {
            keys[i] = keys[i] * earlier->count + earlier->place[values[i]];
        }
    }
    uint16_t *draws = draws_of(self, place);
    double total = 0, squares = 0;
    for (size_t i = 0; i < self->count && proposal->table->num_rows > 0; i++) {
        self->weights[i] *= hs_conditional_draw(proposal, keys[i], self->random, &draws[i]);
        total += self->weights[i];
    }
    if (!(total > 0)) {
        return false;
    }
    for (size_t i = 0; i < self->count; i++) {
        self->weights[i] /= total;
        squares += self->weights[i] * self->weights[i];
    }
    self->component->log_total += log(total);
    if (squares * (double) self->count > 3) {
        resample(self, place + 1);
    }
    return true;
}

/* Draws of one origin stand side by side, and are one family. */
static bool
ends_family(const sample_t *self, size_t draw)
{
    return draw + 1 == self->count || self->origins[draw + 1] != self->origins[draw];
}

/* The independent draws that would give the variable's chances as much variance in all. Families
 * are nearly independent, so that variance is the scatter among them. */
static double
variable_worth(const sample_t *self, size_t place)
{
    const hs_variable_t *variable = self->component->variables->pdata[place];
    const uint16_t *draws = draws_of(self, place);
    double alike = 0, scatter = 0;
    for (size_t value = 0; value < variable->size; value++) {
        alike += variable->chances[value] * variable->chances[value];
    }
    /* A sample of one value, or of one family, has no scatter to go by. */
    if (1 - alike < 1e-9 || self->component->worth < 2) {
        return self->component->worth;
    }
    /* Of one family: its weight by value and in all, its square, and its product with the chances.
     */
    g_autofree double *held = g_new0(double, variable->size);
    double family = 0, square = 0, product = 0;
    for (size_t i = 0, first = 0; i < self->count; i++) {
        double weight = self->weights[i];
        square += weight * (2 * held[draws[i]] + weight);
        product += weight * variable->chances[draws[i]];
        held[draws[i]] += weight;
        family += weight;
        if (ends_family(self, i)) {
            /* A heavy family has drawn the chances towards itself. */
            scatter += (square - 2 * family * product + family * family * alike) / (1 - family);
            family = square = product = 0;
            while (first <= i) {
                held[draws[first++]] = 0;
            }
        }
    }
    return MIN((1 - alike) / fabs(scatter), (double) self->count);
}

static void
count_draws(const sample_t *self)
{
    hs_component_t *component = self->component;
    /* At worst, a family is worth no more than one draw. */
    double squares = 0, family = 0;
    for (size_t i = 0; i < self->count; i++) {
        family += self->weights[i];
        if (ends_family(self, i)) {
            squares += family * family;
            family = 0;
        }
    }
    component->worth = 1 / squares;
    for (size_t place = 0; place < component->variables->len; place++) {
        hs_variable_t *variable = component->variables->pdata[place];
        const uint16_t *draws = draws_of(self, place);
        for (size_t i = 0; i < self->count; i++) {
            variable->chances[draws[i]] += self->weights[i];
        }
        variable->worth = variable_worth(self, place);
    }
}

hs_solution_t
hs_component_sample(hs_component_t *self, size_t draws, hs_random_t *random)
{
    g_autoptr(GPtrArray) parts = proposals_new(self);
    g_autofree double *weights = ones(draws);
    g_autofree uint32_t *origins = g_new(uint32_t, draws);
    for (size_t i = 0; i < draws; i++) {
        origins[i] = (uint32_t) i;
    }
    normalise(weights, draws);
    self->num_draws = draws;
    self->draws = g_new0(uint16_t, draws * self->variables->len);
    sample_t sample = { self, draws, weights, origins, random };
    for (size_t place = 0; place < self->variables->len; place++) {
        hs_factor_t *table =
            hs_factors_multiply(parts->pdata[place], &self->log_total, &(double){ INFINITY });
        hs_conditional_t proposal = hs_conditional(self->variables->pdata[place], table);
        bool drawn = draw_variable(&sample, place, &proposal);
        hs_conditional_clear(&proposal);
        if (!drawn) {
            return HS_UNSOLVED;
        }
    }
    count_draws(&sample);
    resample(&sample, self->variables->len);
    return HS_SOLVED;
}
