#include "core/layers/outline.h"

#include "core/coat/noise.h"

hs_outline_t *
hs_outline_new(void)
{
    hs_outline_t *self = g_new(hs_outline_t, 1);
    *self = (hs_outline_t){ g_array_new(false, false, sizeof(hs_vertex_t)),
                            g_array_new(false, false, sizeof(hs_subpath_t)),
                            { INFINITY, INFINITY },
                            { -INFINITY, -INFINITY } };
    return self;
}

void
hs_outline_free(hs_outline_t *self)
{
    if (self != NULL) {
        g_array_unref(self->points);
        g_array_unref(self->subpaths);
        g_free(self);
    }
}

static hs_vertex_t *
vertex_at(const hs_outline_t *self, guint index)
{
    return &g_array_index(self->points, hs_vertex_t, index);
}

static guint
unended_from(const hs_outline_t *self)
{
    if (self->subpaths->len == 0) {
        return 0;
    }
    hs_subpath_t last = g_array_index(self->subpaths, hs_subpath_t, self->subpaths->len - 1);
    return last.first + last.count;
}

static float
apart(hs_flat_t a, hs_flat_t b)
{
    return hs_length(a.u - b.u, a.v - b.v);
}

void
hs_outline_add(hs_outline_t *self, hs_flat_t point)
{
    hs_vertex_t vertex = { point, 0 };
    if (self->points->len > unended_from(self)) {
        const hs_vertex_t *last = vertex_at(self, self->points->len - 1);
        if (apart(last->at, point) == 0) {
            return;
        }
        vertex.along = last->along + apart(last->at, point);
    }
    g_array_append_val(self->points, vertex);
}

void
hs_outline_end(hs_outline_t *self, bool closed)
{
    guint first = unended_from(self), count = self->points->len - first;
    count -= closed && count >= 3 &&
             apart(vertex_at(self, first)->at, vertex_at(self, first + count - 1)->at) == 0;
    g_array_set_size(self->points, count < 2 ? first : first + count);
    g_array_append_vals(self->subpaths, &(hs_subpath_t){ first, count, closed }, count >= 2);
    for (guint i = first; i < self->points->len; i++) {
        hs_flat_t at = vertex_at(self, i)->at;
        self->low = (hs_flat_t){ hs_min(self->low.u, at.u), hs_min(self->low.v, at.v) };
        self->high = (hs_flat_t){ hs_max(self->high.u, at.u), hs_max(self->high.v, at.v) };
    }
}

static float
catmull_rom(float a, float b, float c, float d, float t)
{
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

hs_outline_t *
hs_outline_through(const hs_flat_t *points, int count, bool curved, bool closed)
{
    hs_outline_t *self = hs_outline_new();
    for (int span = 0; span < count; span++) {
        hs_flat_t near[4];
        for (int i = 0; i < 4; i++) {
            int place = span + i - 1;
            near[i] = points[closed ? (place + count) % count : CLAMP(place, 0, count - 1)];
        }
        int steps = curved && (closed || span + 1 < count) ? HS_SPLINE_STEPS : 1;
        for (int step = 0; step < steps; step++) {
            float t = (float) step / HS_SPLINE_STEPS;
            hs_outline_add(
                self, (hs_flat_t){ catmull_rom(near[0].u, near[1].u, near[2].u, near[3].u, t),
                                   catmull_rom(near[0].v, near[1].v, near[2].v, near[3].v, t) });
        }
    }
    hs_outline_end(self, closed);
    return self;
}

/* A point as a line sees it. */
typedef struct {
    float ahead, aside; /* from the line's start; aside is to its left */
    float length;
    hs_flat_t heading;
} bearing_t;

static bearing_t
bearing(hs_flat_t start, hs_flat_t end, hs_flat_t point)
{
    float length = apart(start, end), u = point.u - start.u, v = point.v - start.v;
    hs_flat_t heading = { (end.u - start.u) / length, (end.v - start.v) / length };
    return (bearing_t){ u * heading.u + v * heading.v, v * heading.u - u * heading.v, length,
                        heading };
}

static float
beyond_cap(const hs_stroke_t *pen, float beyond, float aside)
{
    return pen->cap == HS_ROUND_CAP
               ? hs_length(beyond, aside)
               : hs_max(fabsf(aside), beyond + (pen->cap == HS_BUTT_CAP ? pen->half_width : 0));
}

/* For a point past the end of `line`. */
static float
beyond_join(const hs_stroke_t *pen, bearing_t line, bearing_t next)
{
    float cosine = line.heading.u * next.heading.u + line.heading.v * next.heading.v;
    bool mitred = next.ahead < 0 && pen->miter_limit * pen->miter_limit * (1 + cosine) >= 2;
    return mitred ? hs_max(fabsf(line.aside), fabsf(next.aside))
                  : hs_length(line.ahead - line.length, line.aside);
}

static void
approach(const hs_vertex_t *vertices, guint count, bool closed, hs_flat_t point,
         const hs_stroke_t *pen, float reach, hs_nearness_t *nearest)
{
    for (guint i = 0; i + !closed < count; i++) {
        guint after = i + 1 < count ? i + 1 : 0;
        hs_flat_t start = vertices[i].at, end = vertices[after].at;
        if (point.v < hs_min(start.v, end.v) - reach || point.v > hs_max(start.v, end.v) + reach) {
            continue;
        }
        bearing_t line = bearing(start, end, point);
        if ((start.v <= point.v) != (end.v <= point.v) && (line.aside > 0) == (end.v > start.v)) {
            nearest->winding += end.v > start.v ? 1 : -1;
        }
        float distance = fabsf(line.aside);
        if (line.ahead < 0) {
            distance = !closed && i == 0 ? beyond_cap(pen, -line.ahead, line.aside)
                                         : hs_length(line.ahead, line.aside);
        } else if (line.ahead > line.length && !closed && i + 2 == count) {
            distance = beyond_cap(pen, line.ahead - line.length, line.aside);
        } else if (line.ahead > line.length) {
            distance =
                beyond_join(pen, line, bearing(end, vertices[(after + 1) % count].at, point));
        }
        if (distance < nearest->distance) {
            nearest->distance = distance;
            nearest->along = vertices[i].along + CLAMP(line.ahead, 0, line.length);
        }
    }
}

hs_nearness_t
hs_outline_nearness(const hs_outline_t *self, hs_flat_t point, const hs_stroke_t *pen, float reach)
{
    hs_nearness_t nearest = { INFINITY, 0, 0 };
    /* A miter's tip, or a square cap's corner, lies further out than its distance says. */
    reach *= hs_max(pen->miter_limit, pen->cap == HS_ROUND_CAP ? 1 : 2);
    if (point.u >= self->low.u - reach && point.u <= self->high.u + reach &&
        point.v >= self->low.v - reach && point.v <= self->high.v + reach) {
        HS_FOR_EACH (const hs_subpath_t, subpath, self->subpaths) {
            approach(vertex_at(self, subpath->first), subpath->count,
                     subpath->closed || pen->closes, point, pen, reach, &nearest);
        }
    }
    return nearest;
}
