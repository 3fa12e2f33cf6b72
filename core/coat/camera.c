#include "core/coat/camera.h"

#include "core/coat/noise.h"

/* Each pixel is looked at FINE x FINE times, to smooth the outline. */
enum { FINE = 2, MARGIN = 4, NUM_FACES = HS_NUM_BOXES * HS_NUM_FACES };

typedef struct {
    hs_point_t right, down, toward;
    float scale; /* samples to the unit */
    float left, top;
    bool lit;
} projection_t;

typedef struct {
    float nearness;
    uint16_t texel;
    uint8_t light; /* 0 where there is no horse */
} sample_t;

typedef struct {
    int width, height;
    sample_t *samples;
} raster_t;

static float
dot(hs_point_t a, hs_point_t b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static projection_t
projection_new(hs_point_t toward, int scale, bool lit)
{
    float shrink = 1 / sqrtf(dot(toward, toward));
    toward = hs_stretch(toward, shrink, shrink, shrink);
    float level = hs_length(toward.x, toward.z);
    return (projection_t){
        .right = { toward.z / level, 0, -toward.x / level },
        .down = { toward.x * toward.y / level, -level, toward.z * toward.y / level },
        .toward = toward,
        .scale = (float) (scale * FINE),
        .lit = lit,
    };
}

/* In samples across and down, and units toward the camera. */
static hs_point_t
project(const projection_t *projection, hs_point_t point)
{
    return (hs_point_t){ dot(point, projection->right) * projection->scale,
                         dot(point, projection->down) * projection->scale,
                         dot(point, projection->toward) };
}

typedef struct {
    float left, top, right, bottom;
} extent_t;

static extent_t
extent_of(const projection_t *projection, const hs_face_t *face)
{
    hs_point_t corner = project(projection, face->corner);
    hs_point_t across = project(projection, face->across), down = project(projection, face->down);
    return (extent_t){ corner.x + hs_min(across.x, 0) + hs_min(down.x, 0),
                       corner.y + hs_min(across.y, 0) + hs_min(down.y, 0),
                       corner.x + hs_max(across.x, 0) + hs_max(down.x, 0),
                       corner.y + hs_max(across.y, 0) + hs_max(down.y, 0) };
}

/* Points the camera so that the horse fills a raster of the size returned. */
static raster_t
frame(projection_t *projection, const hs_mesh_t *body)
{
    extent_t all = extent_of(projection, &body->faces[0]);
    for (int f = 1; f < NUM_FACES; f++) {
        extent_t one = extent_of(projection, &body->faces[f]);
        all = (extent_t){ hs_min(all.left, one.left), hs_min(all.top, one.top),
                          hs_max(all.right, one.right), hs_max(all.bottom, one.bottom) };
    }
    projection->left = all.left - MARGIN * FINE;
    projection->top = all.top - MARGIN * FINE;
    return (raster_t){ .width = ((int) ceilf((all.right - all.left) / FINE) + 2 * MARGIN) * FINE,
                       .height = ((int) ceilf((all.bottom - all.top) / FINE) + 2 * MARGIN) * FINE };
}

/* The flank and back keep their true colours; faces that look forward or down are in shade. */
static uint8_t
light_on(const projection_t *projection, const hs_face_t *face)
{
    float facing = dot(face->normal, (hs_point_t){ 0.3F, 0.85F, -0.85F });
    return projection->lit ? (uint8_t) (255 * hs_clamp(0.72F + 0.31F * facing)) : 255;
}

static void
rasterise(raster_t *raster, const projection_t *projection, const hs_mesh_t *body,
          const hs_face_t *face)
{
    hs_point_t corner = project(projection, face->corner);
    hs_point_t across = project(projection, face->across), down = project(projection, face->down);
    float per_area = 1 / (across.x * down.y - across.y * down.x);
    extent_t extent = extent_of(projection, face);
    uint8_t light = light_on(projection, face);
    for (int y = (int) (extent.top - projection->top); y <= (int) (extent.bottom - projection->top);
         y++) {
        float dy = (float) y + 0.5F + projection->top - corner.y;
        int last = (int) (extent.right - projection->left);
        for (int x = (int) (extent.left - projection->left); x <= last; x++) {
            float dx = (float) x + 0.5F + projection->left - corner.x;
            float u = (dx * down.y - dy * down.x) * per_area;
            float v = (dy * across.x - dx * across.y) * per_area;
            float nearness = corner.z + u * across.z + v * down.z;
            sample_t *sample = &raster->samples[y * raster->width + x];
            if (u < 0 || u >= 1 || v < 0 || v >= 1 ||
                (sample->light > 0 && sample->nearness >= nearness)) {
                continue;
            }
            int row = face->row + MIN((int) (v * (float) face->height), face->height - 1);
            int column = face->column + MIN((int) (u * (float) face->width), face->width - 1);
            *sample = (sample_t){ nearness, (uint16_t) body->on_sheet[row][column], light };
        }
    }
}

/* Whether the sample is at the rim of a part. A darker rim sets a white horse off from the page,
 * and a near leg from a far one. */
static bool
on_rim(const raster_t *raster, const sample_t *sample)
{
    const int steps[] = { -FINE, FINE, -FINE * raster->width, FINE * raster->width };
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        const sample_t *beside = sample + steps[i];
        if (beside->light == 0 || beside->nearness < sample->nearness - 1.5F) {
            return true;
        }
    }
    return false;
}

static hs_pixel_source_t
downsample(const raster_t *raster, const projection_t *projection, int x, int y)
{
    int hits = 0, light = 0;
    uint16_t texel = 0;
    for (int i = 0; i < FINE * FINE; i++) {
        const sample_t *sample =
            &raster->samples[(y * FINE + i / FINE) * raster->width + x * FINE + i % FINE];
        if (sample->light > 0) {
            hits++;
            texel = sample->texel;
            light +=
                projection->lit && on_rim(raster, sample) ? sample->light * 2 / 3 : sample->light;
        }
    }
    return (hs_pixel_source_t){ texel, (uint8_t) (light / MAX(hits, 1)),
                                (uint8_t) (255 * hits / (FINE * FINE)) };
}

static hs_camera_t *
camera_new(int width, int height)
{
    hs_camera_t *self =
        g_malloc(sizeof *self + (size_t) width * height * sizeof(hs_pixel_source_t));
    self->width = width;
    self->height = height;
    return self;
}

static hs_camera_t *
render(const hs_mesh_t *body, projection_t projection)
{
    raster_t raster = frame(&projection, body);
    raster.samples = g_new0(sample_t, (size_t) raster.width * raster.height);
    for (int f = 0; f < NUM_FACES; f++) {
        if (dot(body->faces[f].normal, projection.toward) > 0) {
            rasterise(&raster, &projection, body, &body->faces[f]);
        }
    }
    hs_camera_t *self = camera_new(raster.width / FINE, raster.height / FINE);
    for (int y = 0; y < self->height; y++) {
        for (int x = 0; x < self->width; x++) {
            self->sources[y * self->width + x] = downsample(&raster, &projection, x, y);
        }
    }
    g_free(raster.samples);
    return self;
}

hs_camera_t *
hs_camera_portrait(const hs_mesh_t *body, int scale)
{
    return render(body, projection_new((hs_point_t){ 0.42F, 0.36F, -0.83F }, scale, true));
}

hs_camera_t *
hs_camera_icon(const hs_mesh_t *body)
{
    return render(body, projection_new((hs_point_t){ 0.38F, 0.72F, -0.58F }, HS_ICON_SCALE, false));
}

hs_camera_t *
hs_camera_sheet(const hs_mesh_t *body, int scale)
{
    int side = HS_SHEET_SIDE * scale;
    hs_camera_t *self = camera_new(side, side);
    for (int i = 0; i < side * side; i++) {
        int texel = body->on_sheet[i / side / scale][i % side / scale];
        self->sources[i] =
            (hs_pixel_source_t){ (uint16_t) MAX(texel, 0), 255, texel < 0 ? 0 : 255 };
    }
    return self;
}

/* One channel, lit, with the share `showing` of 255 of what is behind it. */
static uint8_t
shade(int channel, int light, int behind, int showing)
{
    return (uint8_t) ((channel * light * (255 - showing) + behind * 255 * showing) / (255 * 255));
}

void
hs_camera_draw(const hs_camera_t *self, const hs_coat_t *coat, hs_image_t *image, int x, int y)
{
    const hs_pixel_source_t *source = self->sources;
    for (int row = 0; row < self->height; row++) {
        hs_pixel_t *pixel = hs_image_at(image, x, y + row);
        for (int column = 0; column < self->width; column++, source++, pixel++) {
            if (source->opacity == 0) {
                continue;
            }
            hs_rgb_t own = coat->texels[source->texel], behind = pixel->colour;
            int showing = pixel->opacity > 0 ? 255 - source->opacity : 0;
            *pixel = (hs_pixel_t){ { shade(own.red, source->light, behind.red, showing),
                                     shade(own.green, source->light, behind.green, showing),
                                     shade(own.blue, source->light, behind.blue, showing) },
                                   MAX(pixel->opacity, source->opacity) };
        }
    }
}

GBytes *
hs_camera_png(const hs_camera_t *self, const hs_coat_t *coat)
{
    g_autofree hs_image_t *image = hs_image_new(self->width, self->height, (hs_pixel_t){ 0 });
    hs_camera_draw(self, coat, image, 0, 0);
    return hs_image_png(image);
}
