/* A flat drawing made of straight lines, and how far a point is from it. */
#pragma once

#include "core/error.h"

typedef struct {
    float u, v;
} hs_flat_t;

typedef struct {
    hs_flat_t at;
    float along; /* the length of its subpath so far */
} hs_vertex_t;

typedef struct {
    guint first, count; /* of the outline's points */
    bool closed;
} hs_subpath_t;

typedef struct {
    GArray *points;   /* hs_vertex_t */
    GArray *subpaths; /* hs_subpath_t, each of two points or more */
    hs_flat_t low, high;
} hs_outline_t;

hs_outline_t *hs_outline_new(void);
void hs_outline_free(hs_outline_t *self);
/* Goes on with the subpath, or starts one. A point that repeats the last is dropped. */
void hs_outline_add(hs_outline_t *self, hs_flat_t point);
/* Ends the subpath, and drops it if it is a single point. */
void hs_outline_end(hs_outline_t *self, bool closed);

enum { HS_SPLINE_STEPS = 8 };

/* One subpath through the points: straight, or a Catmull-Rom spline. */
hs_outline_t *hs_outline_through(const hs_flat_t *points, int count, bool curved, bool closed);

enum { HS_BUTT_CAP, HS_ROUND_CAP, HS_SQUARE_CAP };

typedef struct {
    float half_width;
    int cap;
    float miter_limit; /* 0 for round joins */
    bool closes;       /* open subpaths too */
} hs_stroke_t;

typedef struct {
    float distance; /* from the line's middle; a stroke is solid up to the pen's half width */
    float along;    /* the length of its subpath up to the nearest place */
    int winding;
} hs_nearness_t;

/* A distance beyond `reach` may be given as infinite. */
hs_nearness_t hs_outline_nearness(const hs_outline_t *self, hs_flat_t point, const hs_stroke_t *pen,
                                  float reach);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_outline_t, hs_outline_free)
