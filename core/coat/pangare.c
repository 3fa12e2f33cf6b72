/* Pangare and Hued Pangare: one region map, washed out to cream or painted in a hue. */
#include "core/coat/layer.h"

static const float MUZZLE = 1.00F, EYE_RING = 0.90F, JAW = 0.72F, BELLY = 0.92F, ELBOW = 0.74F,
                   FLANK = 0.70F, LOWER_NECK = 0.30F, INNER_LEG = 0.70F, OUTER_LEG = 0.12F;

static float
region_weight(const hs_texel_t *texel)
{
    float low = hs_fade(texel->fy, 0, 0.46F);
    switch (texel->part) {
    case HS_MUZZLE:
        return MUZZLE;
    case HS_HEAD:
        return hs_max(EYE_RING * hs_face_mask(texel, 2.4F), JAW * low);
    case HS_BODY: {
        float humps = hs_max(ELBOW * hs_hump(texel->fx, 0.84F, 0.28F),
                             FLANK * hs_hump(texel->fx, 0.16F, 0.28F));
        return hs_max(BELLY * low, humps * hs_fade(texel->fy, 0.46F, 0.92F));
    }
    case HS_NECK:
        return LOWER_NECK * low;
    case HS_LEG:
        return hs_mix(OUTER_LEG, INNER_LEG, texel->medial) * hs_smooth((texel->fy - 0.38F) / 0.62F);
    default:
        return 0;
    }
}

float
hs_mealy_coverage(const hs_texel_t *texel)
{
    return region_weight(texel) * (1 - 0.26F * texel->mottle);
}

void
hs_paint_pangare(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    const float mealy_red = 0.26F;
    float strength = hs_strength(hs_layer_score(layer) + hs_layer_value(layer, "expression"));
    for (size_t i = 0; i < canvas->count; i++) {
        hs_pigment_t *pigment = &canvas->pigments[i];
        /* Red under solid black cannot be seen, so there is nothing to wash out. */
        if (pigment->red > mealy_red && pigment->black < 1) {
            pigment->red =
                hs_mix(pigment->red, mealy_red, strength * hs_mealy_coverage(&canvas->texels[i]));
        }
    }
}

void
hs_paint_hued_pangare(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    float dosage = 2 * (float) hs_layer_copies(layer, layer->gene->key, "Hpa");
    float strength = 0.86F * hs_strength(dosage + hs_layer_value(layer, "expression"));
    hs_tint_t target = hs_hsl(hs_layer_value(layer, "hue"), 0.78F, 0.58F);
    for (size_t i = 0; i < canvas->count; i++) {
        hs_canvas_toward(canvas, i, target, strength * hs_mealy_coverage(&canvas->texels[i]));
    }
}
