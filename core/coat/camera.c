#include "core/coat/camera.h"

#include "core/coat/noise.h"
#include "core/coat/raster.h"

enum { MARGIN = 4 };

static const hs_parts_t NO_PARTS = { 0 };

struct hs_camera {
    const hs_mesh_t *body; /* NULL for the flat sheet */
    hs_projection_t projection;
    /* The rest are a plain horse's. */
    hs_room_t room;
    hs_frame_t frame;
    hs_raster_t raster;
    hs_subpixel_t view[]; /* by pixel of the frame; the raster's samples follow it */
};

/* For each of a frame's columns or rows, the HS_FINE of a raster's that it shows. The raster starts
 * at pixel `start`, and has `count` of them, `density` to the pixel. */
static int *
map_axis(int pixels, float start, float density, int count)
{
    int *map = g_new0(int, HS_FINE *(size_t) pixels);
    for (int i = 0; i < pixels * HS_FINE; i++) {
        int sample = (int) ((((float) i + 0.5F) / HS_FINE - start) * density);
        map[i] = CLAMP(sample, 0, count - 1);
    }
    return map;
}

/* One source's colour, where a mixture would make the file larger. */
static hs_subpixel_t
merge(const hs_subpixel_t samples[HS_FINE * HS_FINE])
{
    int hits = 0, light = 0, opacity = 0;
    uint16_t source = 0;
    for (int i = 0; i < HS_FINE * HS_FINE; i++) {
        hits += samples[i].opacity > 0;
        light += samples[i].light;
        opacity += samples[i].opacity;
        source = samples[i].opacity > 0 ? samples[i].source : source;
    }
    return (hs_subpixel_t){ source, (uint8_t) (light / MAX(hits, 1)),
                            (uint8_t) (opacity / (HS_FINE * HS_FINE)) };
}

/* Fills in the view, by pixel of the frame, with the raster `zoom` times as large as it was made.
 */
static void
develop(const hs_raster_t *raster, float zoom, const hs_frame_t *frame, hs_subpixel_t *view)
{
    G_STATIC_ASSERT(HS_FINE == 2);
    float density = raster->density / zoom;
    g_autofree int *columns =
        map_axis(frame->width, frame->x + raster->left * zoom, density, raster->width);
    g_autofree int *rows =
        map_axis(frame->height, frame->y + raster->top * zoom, density, raster->height);
    for (int row = 0, width = frame->width; row < frame->height; row++) {
        const hs_subpixel_t *upper = &raster->samples[rows[2 * row] * raster->width];
        const hs_subpixel_t *lower = &raster->samples[rows[2 * row + 1] * raster->width];
        for (const int *pair = columns; pair < columns + 2 * width; pair += 2, view++) {
            hs_subpixel_t four[] = { upper[pair[0]], upper[pair[1]], lower[pair[0]],
                                     lower[pair[1]] };
            /* Most pixels lie within one texel, or off the horse. */
            bool even = memcmp(&four[0], &four[3], sizeof *four) == 0 &&
                        memcmp(&four[1], &four[2], sizeof *four) == 0 &&
                        memcmp(&four[0], &four[1], sizeof *four) == 0;
            *view = even ? four[0] : merge(four);
        }
    }
}

static hs_camera_t *
camera_new(hs_frame_t frame, hs_raster_t raster)
{
    size_t pixels = (size_t) frame.width * (size_t) frame.height;
    size_t samples = (size_t) raster.width * (size_t) raster.height;
    hs_camera_t *self = g_malloc0(sizeof *self + (pixels + samples) * sizeof(hs_subpixel_t));
    self->frame = frame;
    self->raster = raster;
    self->raster.samples = self->view + pixels;
    return self;
}

static hs_frame_t
frame_around(hs_room_t room, float zoom)
{
    return (hs_frame_t){ (int) ceilf((room.right - room.left) * zoom) + 2 * MARGIN,
                         (int) ceilf((room.bottom - room.top) * zoom) + 2 * MARGIN,
                         MARGIN - room.left * zoom, MARGIN - room.top * zoom, zoom };
}

static hs_camera_t *
camera_facing(const hs_mesh_t *body, hs_projection_t projection)
{
    hs_room_t room = hs_room_for(&projection, body, &NO_PARTS);
    hs_camera_t *self = camera_new(frame_around(room, 1), hs_raster_around(room));
    self->body = body;
    self->projection = projection;
    self->room = room;
    hs_raster_expose(&self->raster, &projection, body, &NO_PARTS);
    develop(&self->raster, 1, &self->frame, self->view);
    return self;
}

hs_camera_t *
hs_camera_portrait(const hs_mesh_t *body, int scale)
{
    return camera_facing(body, hs_projection((hs_point_t){ 0.42F, 0.36F, -0.83F }, scale, true));
}

hs_camera_t *
hs_camera_icon(const hs_mesh_t *body)
{
    return camera_facing(body,
                         hs_projection((hs_point_t){ 0.38F, 0.72F, -0.58F }, HS_ICON_SCALE, false));
}

hs_camera_t *
hs_camera_flat(const hs_mesh_t *body, int scale)
{
    hs_camera_t *self =
        camera_new((hs_frame_t){ HS_SHEET_SIDE * scale, HS_SHEET_SIDE * scale, .zoom = 1 },
                   (hs_raster_t){ HS_SHEET_SIDE, HS_SHEET_SIDE, .density = 1 / (float) scale });
    for (int i = 0; i < HS_NUM_TEXELS; i++) {
        self->raster.samples[body->texels[i].row * HS_SHEET_SIDE + body->texels[i].column] =
            (hs_subpixel_t){ (uint16_t) i, 255, 255 };
    }
    develop(&self->raster, 1, &self->frame, self->view);
    return self;
}

hs_frame_t
hs_camera_frame(const hs_camera_t *self)
{
    return self->frame;
}

void
hs_camera_make_room(const hs_camera_t *self, const hs_parts_t *parts, float size, hs_room_t *room)
{
    hs_room_t own = self->body != NULL && parts->triangles != NULL
                        ? hs_room_for(&self->projection, self->body, parts)
                        : self->room;
    own = (hs_room_t){ own.left * size, own.top * size, own.right * size, own.bottom * size };
    *room = hs_room_union(hs_room_union(*room, self->room), own);
}

hs_frame_t
hs_camera_fit(const hs_camera_t *self, hs_room_t room, float growth)
{
    if (self->body == NULL) {
        return self->frame;
    }
    hs_room_t plain = self->room;
    float fit = hs_min((plain.right - plain.left) / (room.right - room.left),
                       (plain.bottom - plain.top) / (room.bottom - room.top));
    return frame_around(room, hs_min(1, growth * fit));
}

/* One channel, lit, with the share `showing` of 255 of what is behind it. */
static uint8_t
shade(int channel, int light, int behind, int showing)
{
    return (uint8_t) ((channel * light * (255 - showing) + behind * 255 * showing) / (255 * 255));
}

static hs_pixel_t
paint_over(hs_pixel_t pixel, hs_subpixel_t sample, hs_figure_t figure)
{
    const GArray *triangles = figure.parts->triangles;
    hs_rgb_t own =
        triangles != NULL && sample.source >= HS_NUM_TEXELS
            ? g_array_index(triangles, hs_triangle_t, sample.source - HS_NUM_TEXELS).colour
            : figure.coat->texels[sample.source];
    if (sample.opacity == 255) {
        return (hs_pixel_t){ { shade(own.red, sample.light, 0, 0),
                               shade(own.green, sample.light, 0, 0),
                               shade(own.blue, sample.light, 0, 0) },
                             255 };
    }
    int showing = pixel.opacity > 0 ? 255 - sample.opacity : 0;
    return (hs_pixel_t){ { shade(own.red, sample.light, pixel.colour.red, showing),
                           shade(own.green, sample.light, pixel.colour.green, showing),
                           shade(own.blue, sample.light, pixel.colour.blue, showing) },
                         MAX(pixel.opacity, sample.opacity) };
}

static bool
is_bare(const hs_parts_t *parts)
{
    return parts->triangles == NULL && !parts->bones_only;
}

/* What each pixel of the frame shows of a horse that is not the camera's plain one. */
static hs_subpixel_t *
look_afresh(const hs_camera_t *self, const hs_frame_t *frame, const hs_parts_t *parts, float zoom)
{
    hs_subpixel_t *view = g_new0(hs_subpixel_t, (size_t) frame->width * (size_t) frame->height);
    if (is_bare(parts)) {
        develop(&self->raster, zoom, frame, view);
        return view;
    }
    hs_projection_t projection = self->projection;
    projection.scale *= zoom;
    hs_raster_t raster = hs_raster_around(hs_room_for(&projection, self->body, parts));
    raster.samples = g_new0(hs_subpixel_t, (size_t) raster.width * (size_t) raster.height);
    hs_raster_expose(&raster, &projection, self->body, parts);
    develop(&raster, 1, frame, view);
    g_free(raster.samples);
    return view;
}

void
hs_camera_draw(const hs_camera_t *self, const hs_frame_t *frame, hs_figure_t figure,
               hs_image_t *image, int x, int y)
{
    float zoom = frame->zoom * figure.size;
    bool plain =
        self->body == NULL || (zoom == 1 && is_bare(figure.parts) && frame->x == self->frame.x &&
                               frame->y == self->frame.y && frame->width == self->frame.width &&
                               frame->height == self->frame.height);
    g_autofree hs_subpixel_t *own = plain ? NULL : look_afresh(self, frame, figure.parts, zoom);
    const hs_subpixel_t *seen = plain ? self->view : own;
    for (int row = 0, width = frame->width; row < frame->height; row++) {
        hs_pixel_t *pixel = hs_image_at(image, x, y + row);
        for (int column = 0; column < width; column++, seen++, pixel++) {
            if (seen->opacity > 0) {
                *pixel = paint_over(*pixel, *seen, figure);
            }
        }
    }
}

GBytes *
hs_camera_png(const hs_camera_t *self, const hs_coat_t *coat, const hs_parts_t *parts)
{
    hs_figure_t figure = { coat, parts != NULL ? parts : &NO_PARTS, 1 };
    hs_room_t room = { 0 };
    hs_camera_make_room(self, figure.parts, 1, &room);
    hs_frame_t fitted = hs_camera_fit(self, room, 1), frame = self->frame;
    /* In the middle, and on the ground. */
    frame.x = fitted.x + (float) (frame.width - fitted.width) / 2;
    frame.y = fitted.y + (float) (frame.height - fitted.height);
    frame.zoom = fitted.zoom;
    g_autofree hs_image_t *image = hs_image_new(frame.width, frame.height, (hs_pixel_t){ 0 });
    hs_camera_draw(self, &frame, figure, image, 0, 0);
    return hs_image_png(image);
}
