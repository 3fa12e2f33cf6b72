/* The right antler, in its five forms. */
#include "core/coat/growth.h"

enum { IVORY = 0xEFE6D2, UMBER = 0x4B3524 };

static const uint32_t GEMS[] = { 0xE8F4FF, 0xB28CE6, 0xF2A7C3, 0xF2C94C,
                                 0x5CCB8A, 0x5B8DEF, 0xE0525C };
static const uint32_t GROWTHS[] = { 0x4F9A3A, 0x7A8F3A, 0xF3B6CF };

typedef struct {
    hs_pen_t pen;
    const hs_pen_t *bloom; /* or NULL */
    hs_horn_t beam;
    float length, tines;
    uint32_t seed;
} antler_t;

static void
branch(const antler_t *self, const hs_horn_t *horn)
{
    hs_pen_horn(&self->pen, horn);
    if (self->bloom != NULL) {
        hs_pen_bead(self->bloom, hs_horn_at(horn, 0.6F), 1);
    }
}

/* From a place on the beam, and as long as a share of it. Returns its middle. */
static hs_point_t
tine(const antler_t *self, float along, hs_point_t direction, float share)
{
    float length = share * self->length;
    hs_horn_t horn = { hs_horn_at(&self->beam, along),
                       hs_scaled(hs_unit(direction), length),
                       { -0.15F * length, 0.25F * length, 0 },
                       .radius = self->beam.radius * hs_mix(0.8F, 0.55F, along) };
    branch(self, &horn);
    return hs_horn_at(&horn, 0.7F);
}

/* Evenly from `first` to near the tip. */
static void
fork_beam(const antler_t *self, float first)
{
    for (int i = 0; hs_grown(self->tines, i) > 0; i++) {
        float along = hs_mix(first, 0.9F, (float) i / ceilf(self->tines));
        hs_point_t direction = { i % 2 == 0 ? 0.9F : -0.9F, i % 2 == 0 ? 0.5F : -0.1F,
                                 0.2F + 0.3F * hs_jitter(self->seed, i) };
        tine(self, along, direction,
             hs_grown(self->tines, i) * (0.36F + 0.08F * hs_jitter(~self->seed, i)));
    }
}

static void
crown_beam(const antler_t *self)
{
    for (int i = 0; hs_grown(self->tines + 2, i) > 0; i++) {
        float angle = 2 * (float) G_PI * (float) i / (self->tines + 2) + hs_jitter(self->seed, 0);
        tine(self, 0.75F, (hs_point_t){ cosf(angle) - 0.3F, 0.5F, sinf(angle) },
             0.3F * hs_grown(self->tines + 2, i));
    }
}

static void
palm_beam(const antler_t *self)
{
    const float wrist = 0.3F;
    hs_point_t last = hs_horn_at(&self->beam, 0.8F);
    for (int i = 0; hs_grown(self->tines + 2, i) > 0; i++) {
        float angle = 1.7F - 1.6F * (float) i / (self->tines + 2);
        hs_point_t next = tine(self, wrist, (hs_point_t){ cosf(angle), sinf(angle), 0.6F },
                               0.6F + 0.06F * hs_jitter(self->seed, i));
        hs_pen_triangle(&self->pen, hs_horn_at(&self->beam, wrist), last, next, 0);
        last = next;
    }
}

static hs_pen_t
antler_pen(hs_pen_t pen, const hs_layer_t *layer)
{
    g_auto(hs_layer_t) crystal = hs_layer_of(layer, "antler_crystal", HS_SHOWN_COPY);
    pen.base = hs_tint_mix(hs_hex(IVORY), hs_hex(UMBER), hs_layer_value(layer, "tint"));
    if (hs_layer_shows(&crystal)) {
        pen.base = hs_hex(GEMS[hs_layer_category(&crystal, "gem")]);
        pen.clearness = 0.25F;
    }
    pen.tip = pen.base;
    pen.tip_glows = hs_layer_has(layer, "antler_glow");
    return pen;
}

void
hs_grow_antler(hs_pen_t pen, const hs_layer_t *layer)
{
    g_auto(hs_layer_t) form = hs_layer_of(layer, "antler_form", HS_SHOWN_COPY);
    g_auto(hs_layer_t) bloom = hs_layer_of(layer, "antler_bloom", HS_SHOWN_COPY);
    float size = hs_layer_value(layer, "size"), spread = hs_layer_value(layer, "reach");
    float stunting = pen.side < 0 ? 0.6F * hs_layer_value(layer, "asymmetry") : 0;
    float length = 5 * powf(5.4F, size) * (1 - stunting);
    antler_t antler = {
        antler_pen(pen, layer),
        hs_layer_shows(&bloom) ? &pen : NULL,
        { { -1.4F, 2.3F, 1.5F },
          hs_scaled((hs_point_t){ -0.7F, 0.45F, 0.6F * spread }, length),
          hs_scaled((hs_point_t){ 0.15F, 0.3F, -0.2F }, length),
          .radius = hs_layer_value(layer, "girth") * hs_mix(0.65F, 1.2F, size) },
        length,
        hs_layer_value(layer, "tines"),
        hs_layer_seed(layer, "rack"),
    };
    if (antler.bloom != NULL) {
        pen.tip = hs_hex(GROWTHS[hs_layer_category(&bloom, "growth")]);
    }
    branch(&antler, &antler.beam);
    if (hs_layer_is(&form, "antler-palmate")) {
        palm_beam(&antler);
    } else if (hs_layer_is(&form, "antler-crowned")) {
        crown_beam(&antler);
    } else if (hs_layer_is(&form, "antler-brow")) {
        tine(&antler, 0.1F, (hs_point_t){ 1, 0, -0.1F }, 0.55F);
        fork_beam(&antler, 0.6F);
    } else if (hs_layer_is(&form, "antler-forked")) {
        fork_beam(&antler, 0.2F);
    } else if (size >= 0.4F) {
        tine(&antler, 0.55F, (hs_point_t){ 0.8F, 0.6F, 0 }, 0.3F);
    }
}
