/* Painted horses for the suites about coats. Use the setup and teardown for the whole group. */
#pragma once

#include "core/coat/icon.h"
#include "tests/support/support.h"

/* Its state is an hs_painter_t. */
int hs_test_painter_setup(void **state);
int hs_test_painter_teardown(void **state);

/* `epigenome` is a code, or NULL. Free with g_free. */
hs_coat_t *hs_test_coat(const hs_painter_t *painter, const char *code, const char *epigenome,
                        uint64_t seed);

/* A stretch of one part, by fx and fy. */
typedef struct {
    hs_region_t part;
    float rear, front, bottom, top;
} hs_patch_t;

bool hs_test_in_patch(const hs_texel_t *texel, hs_patch_t patch);
hs_tint_t hs_test_mean(const hs_painter_t *painter, const hs_coat_t *coat, hs_patch_t patch);
/* The share of the patch that looks white. */
double hs_test_white_share(const hs_painter_t *painter, const hs_coat_t *coat, hs_patch_t patch);

#define WHOLE(part) ((hs_patch_t){ part, 0, 1, 0, 1 })

static inline double
hs_test_lightness(hs_tint_t tint)
{
    return 0.299 * tint.red + 0.587 * tint.green + 0.114 * tint.blue;
}
