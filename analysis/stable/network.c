#include "analysis/stable/component.h"

#include "analysis/stable/sets.h"

#include <math.h>
#include <string.h>

enum {
    WORK_FOR_A_ROW = 10,   /* so that a pedigree without loops is summed even if it is large */
    MOST_WORK = 10000000,  /* since its rows are all held at once */
    WORK_OF_A_FACTOR = 50, /* its upkeep, in rows */
    FEWEST_DRAWS = 500,
    FULLY_DRAWN_VARIABLES = 400 /* a larger component gets fewer draws */
};

static void
variable_free(void *data)
{
    hs_variable_t *self = data;
    g_free(self->place);
    g_free(self->chances);
    g_free(self);
}

static void
component_free(void *data)
{
    hs_component_t *self = data;
    g_ptr_array_unref(self->variables);
    g_ptr_array_unref(self->factors);
    g_clear_pointer(&self->conditionals, g_array_unref);
    g_clear_pointer(&self->conditional_of, g_hash_table_unref);
    g_free(self->draws);
    g_free(self);
}

hs_network_t *
hs_network_new(void)
{
    hs_network_t *self = g_new(hs_network_t, 1);
    *self = (hs_network_t){ g_ptr_array_new_with_free_func(variable_free), hs_factors_new(),
                            g_ptr_array_new_with_free_func(component_free),
                            g_hash_table_new(NULL, NULL), .draws = INFINITY };
    return self;
}

void
hs_network_free(hs_network_t *self)
{
    if (self != NULL) {
        g_ptr_array_unref(self->variables);
        g_ptr_array_unref(self->factors);
        g_ptr_array_unref(self->components);
        g_hash_table_unref(self->imported);
        g_free(self);
    }
}

hs_variable_t *
hs_network_variable(hs_network_t *self, size_t size)
{
    hs_variable_t *variable = g_new(hs_variable_t, 1);
    *variable =
        (hs_variable_t){ self->variables->len, size, size, .place = g_new0(uint16_t, size) };
    g_ptr_array_add(self->variables, variable);
    return variable;
}

hs_factor_rows_t
hs_network_factor(hs_network_t *self, hs_variable_t *a, hs_variable_t *b, hs_variable_t *c)
{
    hs_scope_t scope = hs_scope_without(&(hs_scope_t){ 3, { a, b, c } }, NULL);
    hs_factor_rows_t rows = { { a, b, c }, hs_factor_new(&scope) };
    g_ptr_array_add(self->factors, rows.factor);
    return rows;
}

void
hs_factor_rows_add(const hs_factor_rows_t *self, size_t a, size_t b, size_t c, double weight)
{
    const size_t given[] = { a, b, c };
    uint16_t *values = weight > 0 ? hs_factor_add(self->factor, weight) : NULL;
    for (size_t i = 0; values != NULL && i < 3; i++) {
        if (self->variables[i] != NULL) {
            *values++ = (uint16_t) given[i];
        }
    }
}

/* Drops the rows with a value that is ruled out, then rules out the values without a row. */
static void
prune_factor(hs_factor_t *factor, bool *seen, bool *changed)
{
    const hs_scope_t *scope = &factor->scope;
    size_t kept = 0;
    for (size_t row = 0; row < factor->num_rows; row++) {
        const uint16_t *values = hs_factor_row(factor, row);
        size_t i = 0;
        while (i < scope->width && scope->variables[i]->place[values[i]] != HS_RULED_OUT) {
            i++;
        }
        if (i == scope->width && kept++ < row) {
            memcpy(hs_factor_row(factor, kept - 1), values, scope->width * sizeof(*values));
            factor->weights[kept - 1] = factor->weights[row];
        }
    }
    factor->num_rows = kept;
    for (size_t i = 0; i < scope->width; i++) {
        hs_variable_t *variable = scope->variables[i];
        memset(seen, 0, variable->size);
        for (size_t row = 0; row < kept; row++) {
            seen[hs_factor_row(factor, row)[i]] = true;
        }
        for (size_t value = 0; value < variable->size; value++) {
            if (!seen[value] && variable->place[value] != HS_RULED_OUT) {
                variable->place[value] = HS_RULED_OUT;
                variable->count--;
                *changed = true;
            }
        }
    }
}

/* Arc consistency, which geneticists call genotype elimination. False if a factor is left empty. */
static bool
prune(hs_network_t *self)
{
    g_autofree bool *seen = g_new(bool, HS_RULED_OUT);
    size_t count = self->factors->len;
    for (bool changed = true, backwards = true; changed; backwards = !backwards) {
        changed = false;
        for (size_t i = 0; i < count; i++) {
            hs_factor_t *factor = self->factors->pdata[backwards ? count - 1 - i : i];
            prune_factor(factor, seen, &changed);
            if (factor->num_rows == 0) {
                return false;
            }
        }
    }
    HS_FOR_EACH_POINTER (hs_variable_t, variable, self->variables) {
        variable->chances = g_new0(double, variable->size);
        for (size_t value = 0, place = 0; value < variable->size; value++) {
            if (variable->place[value] != HS_RULED_OUT) {
                variable->place[value] = (uint16_t) place++;
                variable->chances[value] = variable->count == 1;
            }
        }
    }
    return true;
}

/* Takes the variables that have one value left out of the factor. */
static hs_factor_t *
settle(hs_factor_t *factor)
{
    hs_scope_t open = { 0 };
    for (size_t i = 0; i < factor->scope.width; i++) {
        open.variables[open.width] = factor->scope.variables[i];
        open.width += factor->scope.variables[i]->count > 1;
    }
    if (open.width == factor->scope.width && open.width > 0) {
        return factor;
    }
    g_autoptr(hs_factor_t) before = factor;
    return hs_factor_sum(before, &open);
}

static void
find_components(hs_network_t *self)
{
    g_autofree size_t *sets = hs_sets_new(self->variables->len);
    for (size_t f = 0; f < self->factors->len; f++) {
        const hs_factor_t *factor = self->factors->pdata[f] = settle(self->factors->pdata[f]);
        for (size_t i = 1; i < factor->scope.width; i++) {
            hs_sets_join(sets, factor->scope.variables[0]->index,
                         factor->scope.variables[i]->index);
        }
    }
    HS_FOR_EACH_POINTER (hs_variable_t, variable, self->variables) {
        if (variable->count == 1) {
            continue;
        }
        hs_variable_t *first = self->variables->pdata[hs_sets_find(sets, variable->index)];
        if (first == variable) {
            first->component = g_new0(hs_component_t, 1);
            first->component->variables = g_ptr_array_new();
            first->component->factors = g_ptr_array_new();
            g_ptr_array_add(self->components, first->component);
        }
        variable->component = first->component;
        g_ptr_array_add(first->component->variables, variable);
    }
    HS_FOR_EACH_POINTER (hs_factor_t, factor, self->factors) {
        if (factor->scope.width == 0) {
            self->log_total += log(factor->weights[0]);
        } else {
            g_ptr_array_add(factor->scope.variables[0]->component->factors, factor);
        }
    }
}

static hs_solution_t
solve_component(hs_network_t *self, hs_component_t *component, const hs_effort_t *effort)
{
    double allowed = effort->work;
    HS_FOR_EACH_POINTER (const hs_factor_t, factor, component->factors) {
        allowed += WORK_FOR_A_ROW * (double) factor->num_rows;
        self->work += WORK_OF_A_FACTOR + (double) factor->num_rows;
    }
    allowed = MIN(allowed, MOST_WORK);
    double left = allowed;
    hs_solution_t solution = hs_component_peel(component, effort->total_only, &left);
    self->work += allowed - MAX(left, 0);
    if (solution == HS_UNSOLVED && effort->draws > 0) {
        size_t size = MAX(component->variables->len, FULLY_DRAWN_VARIABLES);
        size_t draws = MAX(effort->draws * FULLY_DRAWN_VARIABLES / size, FEWEST_DRAWS);
        solution = hs_component_sample(component, draws, effort->random);
        self->draws = MIN(self->draws, component->worth);
        /* The total varies as the weights that the first draws have come to. */
        self->log_variance += MAX(1 / component->worth - 1 / (double) draws, 0);
    }
    self->log_total += component->log_total;
    return solution;
}

hs_solution_t
hs_network_solve(hs_network_t *self, const hs_effort_t *effort)
{
    hs_solution_t solution = prune(self) ? HS_SOLVED : HS_CONTRADICTORY;
    if (solution == HS_SOLVED) {
        find_components(self);
    }
    for (size_t i = 0; solution == HS_SOLVED && i < self->components->len; i++) {
        solution = solve_component(self, self->components->pdata[i], effort);
    }
    g_ptr_array_set_size(self->factors, 0);
    self->log_total = solution == HS_SOLVED ? self->log_total : -INFINITY;
    return solution;
}

bool
hs_variable_is_exact(const hs_variable_t *self)
{
    return self->component == NULL || self->component->draws == NULL;
}

void
hs_network_draw(const hs_network_t *self, hs_random_t *random, uint16_t *values)
{
    HS_FOR_EACH_POINTER (const hs_component_t, component, self->components) {
        if (component->draws != NULL) {
            size_t at = (size_t) hs_random_below(random, component->num_draws);
            HS_FOR_EACH_POINTER (const hs_variable_t, variable, component->variables) {
                values[variable->index] = component->draws[at];
                at += component->num_draws;
            }
            continue;
        }
        for (size_t step = component->conditionals->len; step-- > 0;) {
            const hs_conditional_t *own =
                &g_array_index(component->conditionals, hs_conditional_t, step);
            size_t key = 0;
            for (size_t i = 0; i < own->given.width; i++) {
                const hs_variable_t *given = own->given.variables[i];
                key = key * given->count + given->place[values[given->index]];
            }
            hs_conditional_draw(own, key, random, &values[own->variable->index]);
        }
    }
}

hs_variable_t *
hs_network_import(hs_network_t *self, const hs_variable_t *variable)
{
    hs_variable_t *copy = g_hash_table_lookup(self->imported, variable);
    if (copy != NULL) {
        return copy;
    }
    const hs_conditional_t *own =
        g_hash_table_lookup(variable->component->conditional_of, variable);
    const hs_factor_t *table = own->table;
    hs_scope_t scope = table->scope;
    for (size_t i = 0; i < scope.width; i++) {
        scope.variables[i] = i != own->column ? hs_network_import(self, scope.variables[i]) : NULL;
    }
    copy = scope.variables[own->column] = hs_network_variable(self, variable->size);
    g_hash_table_insert(self->imported, (void *) variable, copy);
    hs_factor_t *factor = hs_factor_copy(table);
    factor->scope = scope;
    g_ptr_array_add(self->factors, factor);
    return copy;
}
