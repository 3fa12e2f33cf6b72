/* Sparse tables of weights over a few discrete variables: what a network (network.h) is made of. */
#pragma once

#include "core/arrays.h"

#include <stdbool.h>
#include <stdint.h>

enum { HS_MAX_SCOPE = 24, HS_RULED_OUT = UINT16_MAX };

typedef struct {
    size_t index;    /* in its network, where causes come before their effects */
    size_t size;     /* its values are the numbers below this */
    size_t count;    /* of those that are not ruled out */
    uint16_t *place; /* by value: its place among those, or HS_RULED_OUT */
    /* Once the network is solved. */
    double *chances; /* by value */
    double worth;    /* the independent draws that those are worth, if they are sampled */
    struct hs_component *component; /* NULL if one value is left */
} hs_variable_t;

typedef struct {
    size_t width;
    hs_variable_t *variables[HS_MAX_SCOPE];
} hs_scope_t;

/* Values that no row has weigh 0. */
typedef struct {
    hs_scope_t scope;
    size_t num_rows, capacity;
    uint16_t *values; /* by row, then column */
    double *weights;
} hs_factor_t;

/* The variable's column, or the width if it has none. */
size_t hs_scope_find(const hs_scope_t *self, const hs_variable_t *variable);
/* Adds the variables that it lacks. False if there is no room. */
bool hs_scope_merge(hs_scope_t *self, const hs_scope_t *other);
hs_scope_t hs_scope_without(const hs_scope_t *self, const hs_variable_t *variable);
/* How many combinations of values it has. A key is the number of one of them. */
double hs_scope_keys(const hs_scope_t *self);

hs_factor_t *hs_factor_new(const hs_scope_t *scope);
hs_factor_t *hs_factor_copy(const hs_factor_t *self);
void hs_factor_free(hs_factor_t *self);
/* An empty list that owns its factors. */
GPtrArray *hs_factors_new(void);

static inline uint16_t *
hs_factor_row(const hs_factor_t *self, size_t row)
{
    return self->values + row * self->scope.width;
}

/* Returns the new row's values, to be filled in. */
uint16_t *hs_factor_add(hs_factor_t *self, double weight);

/* The sum over the variables that are not `kept`. */
hs_factor_t *hs_factor_sum(const hs_factor_t *self, const hs_scope_t *kept);
/* By a factor on some of its variables, which has a row for each of its own. */
void hs_factor_divide(hs_factor_t *self, const hs_factor_t *divisor);
/* The product, or NULL if that takes more than `work` rows. Takes what it uses from `work`. */
hs_factor_t *hs_factor_multiply(const hs_factor_t *self, const hs_factor_t *other, double *work);
/* The same for one or more factors, which it sorts. Lest it round to 0, the product is divided by
 * its largest weight, whose logarithm is added to `log_scale`. */
hs_factor_t *hs_factors_multiply(GPtrArray *factors, double *log_scale, double *work);

/* A factor's rows by their key in part of its scope: rows[starts[key]] to rows[starts[key + 1]]. */
typedef struct {
    uint32_t *starts, *rows;
} hs_row_index_t;

hs_row_index_t hs_factor_index(const hs_factor_t *self, const hs_scope_t *part);
void hs_row_index_clear(hs_row_index_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_factor_t, hs_factor_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_row_index_t, hs_row_index_clear)
