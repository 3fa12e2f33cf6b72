#include "analysis/stable/component.h"

size_t
hs_component_place(const hs_component_t *self, const hs_variable_t *variable)
{
    size_t low = 0, high = self->variables->len;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        const hs_variable_t *there = self->variables->pdata[middle];
        *(there->index <= variable->index ? &low : &high) = middle;
    }
    return low;
}

hs_conditional_t
hs_conditional(hs_variable_t *variable, hs_factor_t *table)
{
    hs_scope_t given = hs_scope_without(&table->scope, variable);
    return (hs_conditional_t){ variable, given, table, hs_scope_find(&table->scope, variable),
                               hs_factor_index(table, &given) };
}

void
hs_conditional_clear(hs_conditional_t *self)
{
    hs_factor_free(self->table);
    hs_row_index_clear(&self->index);
}

double
hs_conditional_draw(const hs_conditional_t *self, size_t key, hs_random_t *random, uint16_t *value)
{
    const uint32_t *rows = self->index.rows + self->index.starts[key];
    size_t count = self->index.starts[key + 1] - self->index.starts[key], chosen = 0;
    const double *weights = self->table->weights;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += weights[rows[i]];
    }
    double left = count > 1 ? hs_random_uniform(random) * total : 0;
    while (chosen + 1 < count && left >= weights[rows[chosen]]) {
        left -= weights[rows[chosen++]];
    }
    *value = hs_factor_row(self->table, count > 0 ? rows[chosen] : 0)[self->column];
    return total;
}
