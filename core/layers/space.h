/* Where a texel lies, and the curves and fields that masks and ops share. */
#pragma once

#include "core/layers/language.h"

static inline float *
hs_component(hs_point_t *point, int axis)
{
    return axis == HS_X ? &point->x : axis == HS_Y ? &point->y : &point->z;
}

static inline float
hs_along(hs_point_t point, int axis)
{
    return *hs_component(&point, axis);
}

static inline hs_point_t
hs_shrink(hs_point_t point, float scale)
{
    return hs_stretch(point, 1 / scale, 1 / scale, 1 / scale);
}

/* A smooth step from 0 at `from` to 1 at `to`. */
static inline float
hs_step(float from, float to, float t)
{
    return to > from ? hs_smooth((t - from) / (to - from)) : t < from ? 0 : 1;
}

/* 1 up to `solid`, and 0 from `softness` beyond it. */
static inline float
hs_edge(float solid, float softness, float distance)
{
    return 1 - hs_step(solid, solid + softness, distance);
}

/* 1 from `from` to `to`, fading outside. */
static inline float
hs_band(float from, float to, float softness, float t)
{
    return hs_step(from - softness, from, t) * hs_edge(to, softness, t);
}

static inline float
hs_fraction(float t)
{
    return t - floorf(t);
}

/* The angle of (u, v) in whole turns, from -0.5 to 0.5. */
static inline float
hs_turns(float u, float v)
{
    return atan2f(v, u) / (2 * (float) G_PI);
}

/* The axis that the texel's face looks along. */
int hs_facing_axis(const hs_texel_t *texel);
/* To the nearer end of its part's bounds on that axis, in units. */
float hs_to_border(const hs_texel_t *texel, int axis);
float hs_coordinate(const hs_texel_t *texel, int axis, int space);
/* How many units make 1 in the space. */
float hs_space_extent(const hs_texel_t *texel, int axis, int space);

/* A point as the mask's `plane` sees it. */
hs_flat_t hs_project(const hs_arguments_t *given, hs_point_t point);
/* A position in the mask's `plane` and `space`, in units. */
hs_flat_t hs_flat_units(const hs_arguments_t *given, hs_flat_t position);

/* Value noise on the unit lattice. Each `field` of a seed is unrelated to the others. */
float hs_field(uint32_t seed, uint32_t field, hs_point_t point);

/* The nearest centres of a lattice that has one in each unit cube. */
typedef struct {
    float distances[3];
    hs_point_t offset;     /* from the nearest */
    float pick, lot, turn; /* its three draws, from 0 to 1 */
} hs_solid_cell_t;

hs_solid_cell_t hs_solid_cell(uint32_t seed, hs_point_t point);

/* 0 at a cell's centre, and 1 about its far corners. */
static inline float
hs_off_centre(const hs_solid_cell_t *cell)
{
    return hs_min(1, cell->distances[0] / 0.9F);
}
