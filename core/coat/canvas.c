#include "core/coat/canvas.h"

#include <glib.h>
#include <gsl/gsl_statistics_float.h>

enum {
    OPAQUE = 255,
    /* Paint darker than this thins, by up to THINNING, so that the hair shows on a black horse. */
    THIN_BELOW = 48,
    THINNING = 34,
    SHADOW_FLOOR = 21,
    WHITE_FROM = 238
};

void
hs_canvas_reset(hs_canvas_t *self, const hs_mesh_t *body, size_t count)
{
    self->body = body;
    self->texels = body->texels;
    self->count = count;
    self->resolved = false;
    self->white_is_final = false;
    for (size_t i = 0; i < count; i++) {
        self->pigments[i] = (hs_pigment_t){ .red = 1, .black = 1 };
    }
}

void
hs_canvas_copy(hs_canvas_t *self, const hs_canvas_t *other)
{
    memcpy(self, other, offsetof(hs_canvas_t, pigments) + other->count * sizeof(hs_pigment_t));
    if (other->resolved) {
        memcpy(self->paints, other->paints, other->count * sizeof(hs_paint_t));
    }
}

static int
brightest(hs_paint_t paint)
{
    return MAX(paint.red, MAX(paint.green, paint.blue));
}

static hs_paint_t
opaque_paint(hs_tint_t tint, bool enchanted)
{
    return (hs_paint_t){ (int16_t) (tint.red + 0.5F), (int16_t) (tint.green + 0.5F),
                         (int16_t) (tint.blue + 0.5F), OPAQUE, enchanted };
}

static bool
is_natural_white(hs_pigment_t pigment)
{
    return hs_max(pigment.red, pigment.black) * (1 - pigment.white) <= 0.001F;
}

static hs_paint_t
resolve(hs_pigment_t pigment)
{
    if (is_natural_white(pigment)) {
        return (hs_paint_t){ 0 };
    }
    hs_paint_t paint = opaque_paint(hs_gradient(pigment.red, pigment.black), false);
    int level = brightest(paint);
    if (level < THIN_BELOW) {
        paint.opacity = (int16_t) (OPAQUE - THINNING * (THIN_BELOW - level) / THIN_BELOW);
    }
    if (pigment.white > 0) {
        return opaque_paint(hs_tint_mix(hs_visible(paint), hs_hex(0xFFFFFF), pigment.white), false);
    }
    return paint;
}

void
hs_canvas_resolve(hs_canvas_t *self)
{
    if (self->resolved) {
        return;
    }
    const hs_pigment_t *pigments = self->pigments;
    for (size_t i = 0; i < self->count; i++) {
        /* Most of a coat is runs of one pigment. */
        bool repeats = i > 0 && hs_same_pigment(pigments[i], pigments[i - 1]);
        self->paints[i] = repeats ? self->paints[i - 1] : resolve(pigments[i]);
    }
    self->resolved = true;
}

hs_tint_t
hs_visible(hs_paint_t paint)
{
    float opacity = (float) CLAMP(paint.opacity, 0, 255) / OPAQUE;
    return (hs_tint_t){ hs_mix(255, (float) CLAMP(paint.red, 0, 255), opacity),
                        hs_mix(255, (float) CLAMP(paint.green, 0, 255), opacity),
                        hs_mix(255, (float) CLAMP(paint.blue, 0, 255), opacity) };
}

/* Magical black is lifted just enough for the hair to show in it. */
static hs_paint_t
lift_shadow(hs_paint_t paint)
{
    int level = brightest(paint);
    if (!paint.enchanted || paint.opacity <= 0 || level >= SHADOW_FLOOR) {
        return paint;
    }
    int16_t *channels[] = { &paint.red, &paint.green, &paint.blue };
    for (size_t i = 0; i < 3; i++) {
        *channels[i] = (int16_t) (level > 0 ? *channels[i] * SHADOW_FLOOR / level : SHADOW_FLOOR);
    }
    return paint;
}

hs_rgb_t
hs_canvas_finish(const hs_canvas_t *self, size_t texel)
{
    hs_tint_t seen = hs_visible(self->resolved ? lift_shadow(self->paints[texel])
                                               : resolve(self->pigments[texel]));
    float shading = self->texels[texel].shading;
    return (hs_rgb_t){ (uint8_t) (seen.red * shading + 0.5F),
                       (uint8_t) (seen.green * shading + 0.5F),
                       (uint8_t) (seen.blue * shading + 0.5F) };
}

/* This and hs_canvas_level read only the sample, so a quick look paints its texels exactly as the
 * whole coat does. */
float
hs_canvas_white_share(const hs_canvas_t *self)
{
    int white = 0;
    for (size_t i = 0; i < HS_SAMPLE_TEXELS; i++) {
        white += is_natural_white(self->pigments[i]);
    }
    return (float) white / HS_SAMPLE_TEXELS;
}

float
hs_canvas_level(const hs_canvas_t *self, float share)
{
    float sample[HS_SAMPLE_TEXELS];
    memcpy(sample, self->field, sizeof sample);
    size_t rank = (size_t) (hs_clamp(1 - share) * (HS_SAMPLE_TEXELS - 1));
    return gsl_stats_float_select(sample, 1, HS_SAMPLE_TEXELS, rank);
}

bool
hs_is_white(hs_paint_t paint)
{
    return paint.opacity == 0 ||
           (paint.red >= WHITE_FROM && paint.green >= WHITE_FROM && paint.blue >= WHITE_FROM);
}

void
hs_canvas_toward(hs_canvas_t *self, size_t texel, hs_tint_t target, float share)
{
    hs_paint_t *paint = &self->paints[texel];
    if (share > 0 && !(self->white_is_final && hs_is_white(*paint))) {
        *paint = opaque_paint(hs_tint_mix(hs_visible(*paint), target, hs_clamp(share)), true);
    }
}
