#include "analysis/stable/factor.h"

#include <math.h>
#include <string.h>

/* An unused key costs this much of the time of a row. */
static const double KEY_WORK = 0.125;

size_t
hs_scope_find(const hs_scope_t *self, const hs_variable_t *variable)
{
    size_t column = 0;
    while (column < self->width && self->variables[column] != variable) {
        column++;
    }
    return column;
}

bool
hs_scope_merge(hs_scope_t *self, const hs_scope_t *other)
{
    for (size_t i = 0; i < other->width; i++) {
        if (hs_scope_find(self, other->variables[i]) < self->width) {
            continue;
        }
        if (self->width == HS_MAX_SCOPE) {
            return false;
        }
        self->variables[self->width++] = other->variables[i];
    }
    return true;
}

hs_scope_t
hs_scope_without(const hs_scope_t *self, const hs_variable_t *variable)
{
    hs_scope_t rest = { 0 };
    for (size_t i = 0; i < self->width; i++) {
        if (self->variables[i] != variable) {
            rest.variables[rest.width++] = self->variables[i];
        }
    }
    return rest;
}

double
hs_scope_keys(const hs_scope_t *self)
{
    double keys = 1;
    for (size_t i = 0; i < self->width; i++) {
        keys *= (double) self->variables[i]->count;
    }
    return keys;
}

hs_factor_t *
hs_factor_new(const hs_scope_t *scope)
{
    hs_factor_t *self = g_new0(hs_factor_t, 1);
    self->scope = *scope;
    return self;
}

hs_factor_t *
hs_factor_copy(const hs_factor_t *self)
{
    hs_factor_t *copy = hs_factor_new(&self->scope);
    for (size_t row = 0; row < self->num_rows; row++) {
        memcpy(hs_factor_add(copy, self->weights[row]), hs_factor_row(self, row),
               self->scope.width * sizeof(*self->values));
    }
    return copy;
}

void
hs_factor_free(hs_factor_t *self)
{
    if (self != NULL) {
        g_free(self->values);
        g_free(self->weights);
        g_free(self);
    }
}

GPtrArray *
hs_factors_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify) hs_factor_free);
}

uint16_t *
hs_factor_add(hs_factor_t *self, double weight)
{
    if (self->weights == NULL || self->num_rows == self->capacity) {
        self->capacity = MAX(2 * self->capacity, 16);
        self->values = g_renew(uint16_t, self->values, self->capacity * self->scope.width + 1);
        self->weights = g_renew(double, self->weights, self->capacity);
    }
    self->weights[self->num_rows] = weight;
    return hs_factor_row(self, self->num_rows++);
}

/* Each row's key in `part`. Free with g_free. */
static uint32_t *
row_keys(const hs_factor_t *self, const hs_scope_t *part)
{
    uint32_t *keys = g_new0(uint32_t, self->num_rows + 1);
    for (size_t i = 0; i < part->width; i++) {
        const hs_variable_t *variable = part->variables[i];
        size_t column = hs_scope_find(&self->scope, variable);
        for (size_t row = 0; row < self->num_rows; row++) {
            keys[row] = keys[row] * (uint32_t) variable->count +
                        variable->place[hs_factor_row(self, row)[column]];
        }
    }
    return keys;
}

hs_factor_t *
hs_factor_sum(const hs_factor_t *self, const hs_scope_t *kept)
{
    hs_factor_t *sum = hs_factor_new(kept);
    g_autofree uint32_t *keys = row_keys(self, kept);
    g_autofree uint32_t *row_after = g_new0(uint32_t, (size_t) hs_scope_keys(kept));
    size_t columns[HS_MAX_SCOPE] = { 0 };
    for (size_t i = 0; i < kept->width; i++) {
        columns[i] = hs_scope_find(&self->scope, kept->variables[i]);
    }
    for (size_t row = 0; row < self->num_rows; row++) {
        if (row_after[keys[row]] == 0) {
            uint16_t *values = hs_factor_add(sum, self->weights[row]);
            for (size_t i = 0; i < kept->width; i++) {
                values[i] = hs_factor_row(self, row)[columns[i]];
            }
            row_after[keys[row]] = (uint32_t) sum->num_rows;
        } else if (sum->weights != NULL) {
            sum->weights[row_after[keys[row]] - 1] += self->weights[row];
        }
    }
    return sum;
}

void
hs_factor_divide(hs_factor_t *self, const hs_factor_t *divisor)
{
    g_autofree uint32_t *keys = row_keys(self, &divisor->scope);
    g_auto(hs_row_index_t) index = hs_factor_index(divisor, &divisor->scope);
    for (size_t row = 0; row < self->num_rows; row++) {
        double total = divisor->weights[index.rows[index.starts[keys[row]]]];
        self->weights[row] = total > 0 ? self->weights[row] / total : 0;
    }
}

hs_row_index_t
hs_factor_index(const hs_factor_t *self, const hs_scope_t *part)
{
    size_t num_keys = (size_t) hs_scope_keys(part);
    hs_row_index_t index = { g_new0(uint32_t, num_keys + 1), g_new0(uint32_t, self->num_rows + 1) };
    g_autofree uint32_t *keys = row_keys(self, part);
    for (size_t row = 0; row < self->num_rows; row++) {
        index.starts[keys[row]]++;
    }
    for (size_t key = 0; key < num_keys; key++) {
        index.starts[key + 1] += index.starts[key];
    }
    for (size_t row = self->num_rows; row-- > 0;) {
        index.rows[--index.starts[keys[row]]] = (uint32_t) row;
    }
    return index;
}

void
hs_row_index_clear(hs_row_index_t *self)
{
    g_free(self->starts);
    g_free(self->rows);
}

hs_factor_t *
hs_factor_multiply(const hs_factor_t *self, const hs_factor_t *other, double *work)
{
    hs_scope_t scope = self->scope, shared = { 0 };
    size_t own = scope.width, added[HS_MAX_SCOPE] = { 0 }, num_added = 0;
    for (size_t i = 0; i < other->scope.width; i++) {
        if (hs_scope_find(&scope, other->scope.variables[i]) < own) {
            shared.variables[shared.width++] = other->scope.variables[i];
        } else {
            added[num_added++] = i;
        }
    }
    *work -= KEY_WORK * hs_scope_keys(&shared);
    if (*work < 0 || !hs_scope_merge(&scope, &other->scope)) {
        return NULL;
    }
    g_auto(hs_row_index_t) index = hs_factor_index(other, &shared);
    g_autofree uint32_t *keys = row_keys(self, &shared);
    for (size_t row = 0; row < self->num_rows; row++) {
        *work -= index.starts[keys[row] + 1] - index.starts[keys[row]];
    }
    if (*work < 0) {
        return NULL;
    }
    hs_factor_t *product = hs_factor_new(&scope);
    for (size_t row = 0; row < self->num_rows; row++) {
        for (size_t i = index.starts[keys[row]]; i < index.starts[keys[row] + 1]; i++) {
            size_t match = index.rows[i];
            uint16_t *values = hs_factor_add(product, self->weights[row] * other->weights[match]);
            memcpy(values, hs_factor_row(self, row), own * sizeof(*values));
            for (size_t k = 0; k < num_added; k++) {
                values[own + k] = hs_factor_row(other, match)[added[k]];
            }
        }
    }
    return product;
}

static int
fewest_rows_first(const void *one, const void *other)
{
    const hs_factor_t *a = *(hs_factor_t *const *) one, *b = *(hs_factor_t *const *) other;
    return (a->num_rows > b->num_rows) - (a->num_rows < b->num_rows);
}

static void
rescale(hs_factor_t *self, double *log_scale)
{
    double largest = 0;
    for (size_t row = 0; row < self->num_rows; row++) {
        largest = MAX(largest, self->weights[row]);
    }
    for (size_t row = 0; row < self->num_rows && largest > 0; row++) {
        self->weights[row] /= largest;
    }
    *log_scale += log(largest);
}

hs_factor_t *
hs_factors_multiply(GPtrArray *factors, double *log_scale, double *work)
{
    g_ptr_array_sort(factors, fewest_rows_first);
    hs_factor_t *product = hs_factor_new(&(hs_scope_t){ 0 });
    hs_factor_add(product, 1);
    for (size_t i = 0; product != NULL && i < factors->len; i++) {
        g_autoptr(hs_factor_t) before = product;
        product = hs_factor_multiply(before, factors->pdata[i], work);
        if (product != NULL) {
            rescale(product, log_scale);
        }
    }
    return product;
}
