/* What a horse has beyond its twelve boxes, such as horns and spines, as coloured triangles. */
#pragma once

#include "core/arrays.h"
#include "core/coat/gradient.h"
#include "core/coat/mesh.h"

typedef struct {
    hs_point_t corners[3];
    hs_rgb_t colour;
    uint8_t opacity;
    bool glows;
} hs_triangle_t;

typedef struct {
    GArray *triangles; /* hs_triangle_t; NULL for none */
    bool bones_only;   /* the boxes are cut away but for hs_is_bone */
} hs_parts_t;

void hs_parts_clear(hs_parts_t *self);

/* Whether a skeleton keeps the texel. */
bool hs_is_bone(const hs_texel_t *texel);

/* Adds triangles to a horse. */
typedef struct {
    hs_parts_t *parts;
    /* Points are from the middle of the head, with x along the face and y out of the forehead. */
    bool on_head;
    float side; /* 1, or -1 to mirror what is drawn onto the horse's left */
    hs_tint_t base, tip;
    float clearness; /* of all but the tip, from 0 to 1 */
    bool base_glows, tip_glows;
} hs_pen_t;

/* `along` is 0 for the base's colour and 1 for the tip's. */
void hs_pen_triangle(const hs_pen_t *self, hs_point_t a, hs_point_t b, hs_point_t c, float along);
void hs_pen_quad(const hs_pen_t *self, const hs_point_t corners[4], float along);

/* Anything that tapers from a root to a point. */
typedef struct {
    hs_point_t root;
    hs_point_t reach; /* to where the tip would be if it ran straight */
    hs_point_t bend;  /* and from there to the tip */
    float radius;
    float bluntness; /* 0 for a cone, up to 1 for a prism with a point */
    float twists;    /* turns of its own edges, which also band it */
    /* It may also coil: from `spoke`, which runs from the coil's middle to the root, toward
     * `next_spoke`, a quarter turn on. */
    hs_point_t spoke, next_spoke;
    float coils;
} hs_horn_t;

/* The middle of the horn, at a share of the way to its tip. */
hs_point_t hs_horn_at(const hs_horn_t *self, float along);
void hs_pen_horn(const hs_pen_t *self, const hs_horn_t *horn);
void hs_pen_spike(const hs_pen_t *self, hs_point_t root, hs_point_t reach, float radius);
/* A diamond in the tip's colour. */
void hs_pen_bead(const hs_pen_t *self, hs_point_t middle, float radius);

static inline hs_point_t
hs_scaled(hs_point_t point, float factor)
{
    return (hs_point_t){ point.x * factor, point.y * factor, point.z * factor };
}

static inline hs_point_t
hs_moved(hs_point_t point, hs_point_t direction, float distance)
{
    return (hs_point_t){ point.x + direction.x * distance, point.y + direction.y * distance,
                         point.z + direction.z * distance };
}

static inline float
hs_dot(hs_point_t a, hs_point_t b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The cross product. */
hs_point_t hs_perpendicular(hs_point_t a, hs_point_t b);
/* Of length 1, unless it has none. */
hs_point_t hs_unit(hs_point_t direction);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_parts_t, hs_parts_clear)
