#include "core/coat/parts.h"

#include "core/coat/noise.h"

enum { SIDES = 4 };

static const float TURN = 2 * (float) G_PI;

void
hs_parts_clear(hs_parts_t *self)
{
    g_clear_pointer(&self->triangles, g_array_unref);
}

hs_point_t
hs_perpendicular(hs_point_t a, hs_point_t b)
{
    return (hs_point_t){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

hs_point_t
hs_unit(hs_point_t direction)
{
    return hs_scaled(direction, 1 / hs_max(sqrtf(hs_dot(direction, direction)), 1e-6F));
}

static hs_point_t
place(const hs_pen_t *self, hs_point_t point)
{
    static const hs_point_t HEAD = { 32.415F, 28.105F, 0 }, FORWARD = { 0.866F, -0.5F, 0 },
                            UP = { 0.5F, 0.866F, 0 };
    hs_point_t placed =
        self->on_head ? hs_moved(hs_moved(HEAD, FORWARD, point.x), UP, point.y) : point;
    placed.z = point.z * self->side;
    return placed;
}

static void
add_triangle(const hs_pen_t *self, hs_point_t a, hs_point_t b, hs_point_t c, float along,
             float shade)
{
    bool at_tip = along > 0.7F, glows = at_tip ? self->tip_glows : self->base_glows;
    hs_tint_t tint = hs_tint_mix(self->base, self->tip, hs_smooth((along - 0.25F) / 0.5F));
    hs_triangle_t triangle = {
        { place(self, a), place(self, b), place(self, c) },
        hs_rgb(hs_tint_mix(glows ? hs_glowing(tint) : tint, hs_hex(0), shade)),
        (uint8_t) (at_tip ? 255 : 255 * (1 - self->clearness)),
        glows,
    };
    if (self->parts->triangles == NULL) {
        self->parts->triangles = g_array_new(false, false, sizeof(hs_triangle_t));
    }
    g_array_append_val(self->parts->triangles, triangle);
}

void
hs_pen_triangle(const hs_pen_t *self, hs_point_t a, hs_point_t b, hs_point_t c, float along)
{
    add_triangle(self, a, b, c, along, 0);
}

void
hs_pen_quad(const hs_pen_t *self, const hs_point_t corners[4], float along)
{
    hs_pen_triangle(self, corners[0], corners[1], corners[2], along);
    hs_pen_triangle(self, corners[0], corners[2], corners[3], along);
}

hs_point_t
hs_horn_at(const hs_horn_t *self, float along)
{
    float angle = TURN * self->coils * along, tightening = 1 - 0.4F * along;
    hs_point_t at = hs_moved(hs_moved(self->root, self->reach, along), self->bend, along * along);
    at = hs_moved(at, self->spoke, tightening * cosf(angle) - 1);
    return hs_moved(at, self->next_spoke, tightening * sinf(angle));
}

/* The corners of the horn's section. `across` is carried from ring to ring, to keep them in line.
 */
static void
ring_at(const hs_horn_t *horn, float along, hs_point_t *across, hs_point_t ring[SIDES])
{
    hs_point_t middle = hs_horn_at(horn, along);
    hs_point_t heading = hs_unit(hs_moved(hs_horn_at(horn, along + 0.01F), middle, -1));
    *across = hs_unit(hs_moved(*across, heading, -hs_dot(*across, heading)));
    hs_point_t other = hs_perpendicular(heading, *across);
    float radius = horn->radius * hs_mix(hs_mix(1, 0.2F, along), 1, horn->bluntness);
    for (int i = 0; i < SIDES; i++) {
        float angle = TURN * ((float) i / SIDES + horn->twists * along);
        ring[i] =
            hs_moved(hs_moved(middle, *across, radius * cosf(angle)), other, radius * sinf(angle));
    }
}

void
hs_pen_horn(const hs_pen_t *self, const hs_horn_t *horn)
{
    int steps = 6 + (int) (8 * horn->twists + 12 * horn->coils);
    hs_point_t across = { 0.6F, 0.1F, 0.8F }, from[SIDES], to[SIDES];
    ring_at(horn, 0, &across, to);
    for (int step = 1; step <= steps; step++) {
        float along = (float) step / (float) steps;
        memcpy(from, to, sizeof from);
        ring_at(horn, along, &across, to);
        for (int i = 0; step == steps && i < SIDES; i++) {
            to[i] = hs_horn_at(horn, 1);
        }
        for (int i = 0; i < SIDES; i++) {
            int next = (i + 1) % SIDES;
            float shade = horn->twists > 0 && i % 2 == 0 ? 0.16F : 0;
            add_triangle(self, from[i], from[next], to[next], along, shade);
            add_triangle(self, from[i], to[next], to[i], along, shade);
        }
    }
}

void
hs_pen_spike(const hs_pen_t *self, hs_point_t root, hs_point_t reach, float radius)
{
    hs_pen_horn(self, &(hs_horn_t){ root, reach, .radius = radius });
}

void
hs_pen_bead(const hs_pen_t *self, hs_point_t middle, float radius)
{
    for (int octant = 0; octant < 8; octant++) {
        hs_point_t x = middle, y = middle, z = middle;
        x.x += octant & 1 ? radius : -radius;
        y.y += octant & 2 ? radius : -radius;
        z.z += octant & 4 ? radius : -radius;
        hs_pen_triangle(self, x, y, z, 1);
    }
}
