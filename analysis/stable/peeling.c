/* Each step sums out the variable whose neighbours have the fewest combinations. What it divides
 * out is that variable's distribution given them, so a pass back gives every marginal. */
#include "analysis/stable/component.h"

#include <math.h>

/* A sparse message may have this many keys for each row that the work allows. */
enum { KEYS_FOR_A_ROW = 4 };

typedef struct {
    GPtrArray *factors; /* those left that have the variable; NULL once it is summed out */
    double cost;        /* 0 until it is worked out again */
} bucket_t;

typedef struct {
    hs_component_t *component;
    bucket_t *buckets; /* by place */
    GPtrArray *messages;
    bool total_only;
    double work; /* that is left */
} peeling_t;

static void
enter(peeling_t *self, hs_factor_t *factor)
{
    for (size_t i = 0; i < factor->scope.width; i++) {
        bucket_t *bucket =
            &self->buckets[hs_component_place(self->component, factor->scope.variables[i])];
        g_ptr_array_add(bucket->factors, factor);
        bucket->cost = 0;
    }
}

static double
cost_of(bucket_t *bucket, const hs_variable_t *variable)
{
    if (bucket->cost == 0) {
        hs_scope_t scope = { 0 };
        bool fits = true;
        for (size_t i = 0; fits && i < bucket->factors->len; i++) {
            fits = hs_scope_merge(&scope, &((hs_factor_t *) bucket->factors->pdata[i])->scope);
        }
        bucket->cost = fits ? hs_scope_keys(&scope) / (double) variable->count : INFINITY;
    }
    return bucket->cost;
}

static hs_solution_t
sum_out(peeling_t *self, size_t place)
{
    hs_component_t *component = self->component;
    hs_variable_t *variable = component->variables->pdata[place];
    g_autoptr(GPtrArray) factors = g_steal_pointer(&self->buckets[place].factors);
    g_autoptr(hs_factor_t) table = hs_factors_multiply(factors, &component->log_total, &self->work);
    if (table == NULL || isinf(component->log_total)) {
        return table == NULL ? HS_UNSOLVED : HS_CONTRADICTORY;
    }
    hs_scope_t given = hs_scope_without(&table->scope, variable);
    for (size_t i = 0; i < given.width; i++) {
        bucket_t *bucket = &self->buckets[hs_component_place(component, given.variables[i])];
        for (size_t f = 0; f < factors->len; f++) {
            g_ptr_array_remove_fast(bucket->factors, factors->pdata[f]);
        }
    }
    hs_factor_t *message = hs_factor_sum(table, &given);
    g_ptr_array_add(self->messages, message);
    if (!self->total_only) {
        hs_factor_divide(table, message);
        hs_conditional_t conditional = hs_conditional(variable, g_steal_pointer(&table));
        g_array_append_val(component->conditionals, conditional);
    }
    if (given.width == 0) {
        component->log_total += log(message->weights[0]);
    }
    enter(self, message);
    return HS_SOLVED;
}

static hs_solution_t
sum_all_out(peeling_t *self)
{
    const GPtrArray *variables = self->component->variables;
    hs_solution_t solution = HS_SOLVED;
    double limit = 0;
    for (size_t left = variables->len; left > 0 && solution == HS_SOLVED;) {
        double least = INFINITY;
        size_t before = left;
        for (size_t place = variables->len; place-- > 0 && solution == HS_SOLVED;) {
            bucket_t *bucket = &self->buckets[place];
            double cost =
                bucket->factors != NULL ? cost_of(bucket, variables->pdata[place]) : INFINITY;
            least = MIN(least, cost);
            if (cost <= limit) {
                solution = sum_out(self, place);
                left--;
            }
        }
        if (left == before && least > KEYS_FOR_A_ROW * self->work) {
            return HS_UNSOLVED;
        }
        limit = left == before ? least : limit;
    }
    return solution;
}

/* All that a variable is given is in the table of the first of them to be summed out. */
static void
find_chances(hs_component_t *self)
{
    hs_conditional_t *first = &g_array_index(self->conditionals, hs_conditional_t, 0);
    g_autoptr(GPtrArray) joints = hs_factors_new();
    g_ptr_array_set_size(joints, (int) self->conditionals->len);
    self->conditional_of = g_hash_table_new(NULL, NULL);
    for (size_t step = self->conditionals->len; step-- > 0;) {
        hs_conditional_t *own = first + step;
        size_t next = SIZE_MAX;
        for (size_t i = 0; i < own->given.width; i++) {
            const hs_conditional_t *other =
                g_hash_table_lookup(self->conditional_of, own->given.variables[i]);
            next = MIN(next, (size_t) (other - first));
        }
        g_hash_table_insert(self->conditional_of, own->variable, own);
        hs_factor_t *joint = NULL;
        if (next == SIZE_MAX) {
            joint = hs_factor_copy(own->table);
        } else {
            g_autoptr(hs_factor_t) given = hs_factor_sum(joints->pdata[next], &own->given);
            joint = hs_factor_multiply(own->table, given, &(double){ INFINITY });
        }
        joints->pdata[step] = joint;
        for (size_t row = 0; row < joint->num_rows; row++) {
            own->variable->chances[hs_factor_row(joint, row)[own->column]] += joint->weights[row];
        }
    }
}

hs_solution_t
hs_component_peel(hs_component_t *self, bool total_only, double *work)
{
    size_t count = self->variables->len;
    g_autofree bucket_t *buckets = g_new0(bucket_t, count);
    g_autoptr(GPtrArray) messages = hs_factors_new();
    peeling_t peeling = { self, buckets, messages, total_only, *work };
    for (size_t place = 0; place < count; place++) {
        buckets[place].factors = g_ptr_array_new();
    }
    HS_FOR_EACH_POINTER (hs_factor_t, factor, self->factors) {
        enter(&peeling, factor);
    }
    self->conditionals = hs_owning_array(hs_conditional_t, (GDestroyNotify) hs_conditional_clear);
    hs_solution_t solution = sum_all_out(&peeling);
    *work = peeling.work;
    for (size_t place = 0; place < count; place++) {
        g_clear_pointer(&buckets[place].factors, g_ptr_array_unref);
    }
    if (solution != HS_SOLVED) {
        g_clear_pointer(&self->conditionals, g_array_unref);
        self->log_total = 0;
    } else if (!total_only) {
        find_chances(self);
    }
    return solution;
}
