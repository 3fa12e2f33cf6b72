/* How long a model's generations take, for the estimate and the progress bar. */
#pragma once

#include "sim/model/model.h"

/* In nanoseconds for one replicate, on one core of a recent x86-64 processor. */
typedef struct {
    GArray *before; /* double: all before each of the first generations */
    double later;   /* each generation after those */
    double whole;
    double retries; /* a count, not a time */
} hs_cost_model_t;

/* `retries` is from hs_pilot, or NULL to reckon as if every horse were kept. */
void hs_cost_model_init(hs_cost_model_t *self, const hs_model_t *model, const GArray *retries);
void hs_cost_model_clear(hs_cost_model_t *self);

double hs_cost_model_before(const hs_cost_model_t *self, uint32_t generation);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_cost_model_t, hs_cost_model_clear)
