/* The founders that were drawn, tested against their pool's exact table. */
#pragma once

#include "sim/model/model.h"

/* A sound engine fails the self-test this seldom. */
#define HS_SELF_TEST_ALPHA 1e-6

typedef struct {
    size_t num_pairs; /* that were tested; 0 for founders that are listed, or have a `catch` */
    uint64_t founders;
    double p_value; /* of them all together */
    /* The pair that fits worst. */
    const char *label;
    uint64_t count;
    double share;
} hs_self_test_t;

hs_self_test_t hs_self_test(const hs_model_t *model, hs_totals_t totals, size_t herd);

/* What to tell the user if it fails. Free with g_free. */
char *hs_self_test_text(const hs_self_test_t *self);
