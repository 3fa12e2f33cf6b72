/* Magical colour on the hair, hooves and head, and the other palettes. */
#include "core/coat/layer.h"

enum { HEALING_RED = 0xE01B24, SHADOW = 0x07070B };

/* Bands run across the hair, so along the neck and down the tail. */
static void
dye_hair(hs_canvas_t *canvas, const hs_layer_t *copy, hs_region_t part, bool striped)
{
    uint32_t seed = hs_layer_seed(copy, "band_seed");
    float spacing = hs_max(1, hs_layer_value(copy, "spacing")), duty = hs_layer_value(copy, "duty");
    hs_tint_t colour = hs_layer_colour(copy, "hair");
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        if (texel->part == part) {
            float phase = texel->at.y / spacing + 0.7F * hs_noise(seed, texel->at, 0.3F);
            hs_canvas_toward(canvas, i, colour, 0.88F * (striped ? hs_stripe(phase, duty) : 1));
        }
    }
}

static void
paint_hair(hs_canvas_t *canvas, const hs_layer_t *layer, hs_region_t part)
{
    dye_hair(canvas, layer, part, hs_layer_is(layer, "striped"));
    if (hs_layer_is(layer, "solid-striped")) {
        g_auto(hs_layer_t) second = hs_layer_of(layer, layer->gene->key, 1);
        dye_hair(canvas, &second, part, true);
    }
}

void
hs_paint_mane(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    paint_hair(canvas, layer, HS_MANE);
}

void
hs_paint_tail(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    paint_hair(canvas, layer, HS_TAIL);
}

void
hs_paint_healer(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    float opacity = hs_layer_value(layer, "opacity");
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        if (texel->part == HS_MANE &&
            hs_min(fabsf(texel->at.z), 2 * fabsf(texel->fx - 0.5F)) < 0.5F) {
            hs_canvas_toward(canvas, i, hs_hex(HEALING_RED), opacity);
        }
    }
}

void
hs_paint_light(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    float hooves = hs_layer_copies(layer, "light", "Lthf") > 0 ? 0.88F : 0;
    float mane = hs_layer_copies(layer, "light", "Ltmn") > 0 ? 0.90F : 0;
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        hs_canvas_toward(canvas, i, hs_hex(HS_GLOWING_GOLD),
                         texel->part == HS_MANE                       ? mane
                         : texel->part == HS_LEG && texel->fy < 0.16F ? hooves
                                                                      : 0);
    }
}

void
hs_paint_shadowcreature(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    uint32_t seed = hs_layer_seed(layer, "tentacleSeed");
    float reach = hs_max(0.01F, hs_layer_value(layer, "reach"));
    float spacing = hs_max(1, hs_layer_value(layer, "spacing"));
    float duty = hs_layer_value(layer, "width") / spacing;
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        float share = hs_is_face(texel) || texel->part == HS_EAR || texel->part == HS_NECK;
        float out = (1 - texel->fx) / reach;
        if (texel->part == HS_BODY && out < 1) {
            float phase = (texel->at.y + fabsf(texel->at.z)) / spacing +
                          1.5F * hs_noise(seed, texel->at, 0.25F);
            share = hs_max(hs_fade(out, 0.05F, 0.25F),
                           hs_stripe(phase, 1.6F * duty * (1 - out)) * hs_fade(out, 0.85F, 1));
        }
        hs_canvas_toward(canvas, i, hs_hex(SHADOW), share);
    }
}

/* The game's charts are pictures that we lack. In ours red is pink, and black is blue or green. */
void
hs_paint_palette(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    hs_tint_t white = hs_hex(0xFFFFFF), red = hs_hex(0xE8609F);
    hs_tint_t black = hs_hex(hs_layer_is(layer, "bluepink") ? 0x1F3C96 : 0x17683A);
    for (size_t i = 0; i < canvas->count; i++) {
        hs_pigment_t pigment = canvas->pigments[i];
        hs_tint_t hair =
            hs_tint_mix(hs_tint_mix(white, red, sqrtf(pigment.red)), black, pigment.black);
        hs_canvas_toward(canvas, i, hs_tint_mix(hair, white, pigment.white),
                         canvas->paints[i].opacity > 0 ? 1 : 0);
    }
}
