#include "core/coat/raster.h"

#include "core/coat/noise.h"

enum { NUM_FACES = HS_NUM_BOXES * HS_NUM_FACES, BORDER = 2 };

/* Between the four hooves. A horse of another size is scaled about it. */
static const hs_point_t GROUND = { 18.41F, 0, 0 };

hs_projection_t
hs_projection(hs_point_t toward, int scale, bool lit)
{
    toward = hs_unit(toward);
    float level = hs_length(toward.x, toward.z);
    return (hs_projection_t){
        .right = { toward.z / level, 0, -toward.x / level },
        .down = { toward.x * toward.y / level, -level, toward.z * toward.y / level },
        .toward = toward,
        .scale = (float) scale,
        .lit = lit,
    };
}

/* A face or a triangle in pixels across and down, and in units toward the camera. */
typedef struct {
    hs_point_t corner, across, down;
    bool triangle;
} outline_t;

static hs_point_t
project(const hs_projection_t *projection, hs_point_t direction)
{
    return (hs_point_t){ hs_dot(direction, projection->right) * projection->scale,
                         hs_dot(direction, projection->down) * projection->scale,
                         hs_dot(direction, projection->toward) };
}

static outline_t
outline_of(const hs_projection_t *projection, const hs_face_t *face, bool triangle)
{
    return (outline_t){ project(projection, hs_moved(face->corner, GROUND, -1)),
                        project(projection, face->across), project(projection, face->down),
                        triangle };
}

static hs_face_t
face_of(const hs_triangle_t *triangle)
{
    const hs_point_t *corners = triangle->corners;
    hs_point_t across = hs_moved(corners[1], corners[0], -1);
    hs_point_t down = hs_moved(corners[2], corners[0], -1);
    return (hs_face_t){ corners[0], across,     down, hs_unit(hs_perpendicular(across, down)),
                        .width = 1, .height = 1 };
}

hs_room_t
hs_room_union(hs_room_t a, hs_room_t b)
{
    return (hs_room_t){ hs_min(a.left, b.left), hs_min(a.top, b.top), hs_max(a.right, b.right),
                        hs_max(a.bottom, b.bottom) };
}

static hs_room_t
bounds_of(outline_t outline)
{
    hs_point_t second = hs_moved(outline.corner, outline.across, 1);
    hs_point_t third = hs_moved(outline.corner, outline.down, 1);
    hs_point_t corners[] = { outline.corner, second, third,
                             outline.triangle ? third : hs_moved(third, outline.across, 1) };
    hs_room_t bounds = { INFINITY, INFINITY, -INFINITY, -INFINITY };
    HS_FOR_EACH_OF (const hs_point_t, at, corners, G_N_ELEMENTS(corners)) {
        bounds = hs_room_union(bounds, (hs_room_t){ at->x, at->y, at->x, at->y });
    }
    return bounds;
}

static size_t
count_triangles(const hs_parts_t *parts)
{
    return parts->triangles != NULL ? parts->triangles->len : 0;
}

hs_room_t
hs_room_for(const hs_projection_t *projection, const hs_mesh_t *body, const hs_parts_t *parts)
{
    hs_room_t all = { 0 };
    HS_FOR_EACH_OF (const hs_face_t, face, body->faces, NUM_FACES) {
        all = hs_room_union(all, bounds_of(outline_of(projection, face, false)));
    }
    for (size_t i = 0; i < count_triangles(parts); i++) {
        hs_face_t face = face_of(&g_array_index(parts->triangles, hs_triangle_t, i));
        all = hs_room_union(all, bounds_of(outline_of(projection, &face, true)));
    }
    return all;
}

hs_raster_t
hs_raster_around(hs_room_t room)
{
    return (hs_raster_t){ ((int) ceilf(room.right - room.left) + 2 * BORDER) * HS_FINE,
                          ((int) ceilf(room.bottom - room.top) + 2 * BORDER) * HS_FINE,
                          room.left - BORDER, room.top - BORDER, .density = HS_FINE };
}

typedef struct {
    hs_raster_t *raster;
    const hs_projection_t *projection;
    const hs_mesh_t *body;
    bool bones_only;
    float *nearness; /* by sample */
} exposure_t;

/* The flank and back keep their true colours; faces that look forward or down are in shade. */
static uint8_t
light_on(const hs_projection_t *projection, const hs_face_t *face)
{
    float facing = hs_dot(face->normal, (hs_point_t){ 0.3F, 0.85F, -0.85F });
    facing = hs_dot(face->normal, projection->toward) < 0 ? -facing : facing;
    return projection->lit ? (uint8_t) (255 * hs_clamp(0.72F + 0.31F * facing)) : 255;
}

/* False where a skeleton has a gap. */
static bool
find_texel(const exposure_t *self, const hs_face_t *face, float u, float v, uint16_t *texel)
{
    int row = face->row + MIN((int) (v * (float) face->height), face->height - 1);
    int column = face->column + MIN((int) (u * (float) face->width), face->width - 1);
    *texel = (uint16_t) self->body->on_sheet[row][column];
    return !self->bones_only || hs_is_bone(&self->body->texels[*texel]);
}

/* A box's face fills in the texel of `paint`. */
static void
rasterise(const exposure_t *self, const hs_face_t *face, hs_subpixel_t paint)
{
    const hs_raster_t *raster = self->raster;
    outline_t outline = outline_of(self->projection, face, paint.source >= HS_NUM_TEXELS);
    hs_point_t corner = outline.corner, across = outline.across, down = outline.down;
    float area = across.x * down.y - across.y * down.x;
    if (fabsf(area) < 1e-6F) {
        return;
    }
    float per_area = 1 / area;
    hs_room_t bounds = bounds_of(outline);
    int last_row = (int) ((bounds.bottom - raster->top) * HS_FINE);
    int last_column = (int) ((bounds.right - raster->left) * HS_FINE);
    for (int y = (int) ((bounds.top - raster->top) * HS_FINE); y <= last_row; y++) {
        float dy = ((float) y + 0.5F) / HS_FINE + raster->top - corner.y;
        for (int x = (int) ((bounds.left - raster->left) * HS_FINE); x <= last_column; x++) {
            float dx = ((float) x + 0.5F) / HS_FINE + raster->left - corner.x;
            float u = (dx * down.y - dy * down.x) * per_area;
            float v = (dy * across.x - dx * across.y) * per_area;
            float nearness = corner.z + u * across.z + v * down.z;
            int at = y * raster->width + x;
            hs_subpixel_t behind = raster->samples[at];
            if (u < 0 || u >= 1 || v < 0 || v >= 1 ||
                (behind.opacity > 0 && self->nearness[at] >= nearness) ||
                (outline.triangle ? u + v > 1 : !find_texel(self, face, u, v, &paint.source))) {
                continue;
            }
            /* A sample has one colour, so only the background shows through what is clear. */
            raster->samples[at] =
                (hs_subpixel_t){ paint.source, paint.light, MAX(paint.opacity, behind.opacity) };
            self->nearness[at] = nearness;
        }
    }
}

/* A darker rim sets a white horse off from the page, and a near leg from a far one. */
static void
darken_rims(const exposure_t *self)
{
    hs_subpixel_t *samples = self->raster->samples;
    int width = self->raster->width, count = width * self->raster->height;
    const int steps[] = { -HS_FINE, HS_FINE, -HS_FINE * width, HS_FINE * width };
    for (int at = 0; at < count; at++) {
        for (size_t i = 0; samples[at].opacity > 0 && i < G_N_ELEMENTS(steps); i++) {
            int beside = at + steps[i];
            if (samples[beside].opacity == 0 ||
                self->nearness[beside] < self->nearness[at] - 1.5F) {
                samples[at].light = (uint8_t) (samples[at].light * 2 / 3);
                break;
            }
        }
    }
}

void
hs_raster_expose(hs_raster_t *self, const hs_projection_t *projection, const hs_mesh_t *body,
                 const hs_parts_t *parts)
{
    g_autofree float *nearness = g_new0(float, (size_t) self->width *(size_t) self->height);
    exposure_t exposure = { self, projection, body, parts->bones_only, nearness };
    HS_FOR_EACH_OF (const hs_face_t, face, body->faces, NUM_FACES) {
        if (parts->bones_only || hs_dot(face->normal, projection->toward) > 0) {
            rasterise(&exposure, face, (hs_subpixel_t){ 0, light_on(projection, face), 255 });
        }
    }
    for (size_t i = 0; i < MIN(count_triangles(parts), UINT16_MAX - HS_NUM_TEXELS); i++) {
        const hs_triangle_t *triangle = &g_array_index(parts->triangles, hs_triangle_t, i);
        hs_face_t face = face_of(triangle);
        rasterise(&exposure, &face,
                  (hs_subpixel_t){ (uint16_t) (HS_NUM_TEXELS + i),
                                   triangle->glows ? 255 : light_on(projection, &face),
                                   triangle->opacity });
    }
    if (projection->lit) {
        darken_rims(&exposure);
    }
}
