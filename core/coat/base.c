/* Chestnut and the four bays. A horse that neither paints is black. */
#include "core/coat/layer.h"
#include "core/horse/values.h"

static const float BODY_BLACK_LIGHT = 0.10F, BODY_BLACK_MIDDLE = 0.32F, BODY_BLACK_DARK = 0.82F;
static const float SOLID_PORTION = 0.3F, HOOF_FRACTION = 0.12F;
static const float SOFT_START = 0.62F, SOFT_FULL = 0.95F, SOFT_BLACK = 0.28F;
static const float MUZZLE_BACK = 0.45F, SOFT_EYE_REACH = 2.6F;
static const float INNER_LEG = 0.70F, INNER_LEG_REACH = 0.55F;

void
hs_paint_extension(hs_canvas_t *canvas, G_GNUC_UNUSED const hs_layer_t *layer)
{
    for (size_t i = 0; i < canvas->count; i++) {
        canvas->pigments[i].black = 0;
    }
}

bool
hs_layer_on_chestnut(const hs_layer_t *self)
{
    return hs_layer_copies(self, "extension", "e") == 2;
}

hs_bay_t
hs_bay(float spread)
{
    /* The curve is whatever puts the middle spread on the middle black. */
    float range = BODY_BLACK_DARK - BODY_BLACK_LIGHT;
    float curve = log2f(range / (BODY_BLACK_MIDDLE - BODY_BLACK_LIGHT));
    return (hs_bay_t){
        .body_black = BODY_BLACK_LIGHT + range * powf(spread, curve),
        .leg_height = 0.15F + 0.80F * spread,
        .face_height = 0.04F + 0.62F * spread * spread,
        .soft_points = hs_smooth((spread - SOFT_START) / (SOFT_FULL - SOFT_START)),
    };
}

/* How far the texel is a black point. */
static float
point_weight(const hs_texel_t *texel, hs_bay_t bay, const float jitters[HS_NUM_LEGS])
{
    switch (texel->part) {
    case HS_LEG: {
        float height = bay.leg_height * jitters[texel->leg];
        float solid = hs_max(HOOF_FRACTION, SOLID_PORTION * height);
        return hs_fade(texel->fy, solid, hs_max(height, solid));
    }
    case HS_HEAD:
        return hs_fade(1 - texel->fx, SOLID_PORTION * bay.face_height, bay.face_height);
    case HS_BODY:
    case HS_NECK:
        return 0;
    default:
        return 1;
    }
}

/* Where a seal keeps its tan. */
static float
soft_weight(const hs_texel_t *texel)
{
    switch (texel->part) {
    case HS_MUZZLE:
        return hs_mix(MUZZLE_BACK, 1, texel->fx);
    case HS_HEAD:
        return hs_face_mask(texel, SOFT_EYE_REACH);
    case HS_BODY: {
        float elbow = hs_length((texel->fx - 0.80F) / 0.28F, (texel->fy - 0.08F) / 0.48F);
        float stifle = hs_length((texel->fx - 0.20F) / 0.30F, (texel->fy - 0.10F) / 0.46F);
        /* Our gradient is steep here, so the game's own curve would leave two orange spots. */
        return 0.75F * sqrtf(1 - hs_smooth(hs_min(elbow, stifle)));
    }
    case HS_LEG:
        return INNER_LEG * texel->medial *
               hs_smooth((texel->fy - (1 - INNER_LEG_REACH)) / INNER_LEG_REACH);
    default:
        return 0;
    }
}

void
hs_paint_agouti(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    double score = (double) hs_layer_score(layer) + hs_layer_value(layer, "shade");
    hs_bay_t bay = hs_bay((float) hs_spread(hs_score_range(layer->gene), score));
    float jitters[HS_NUM_LEGS];
    hs_layer_legs(layer, "leg_jitter", jitters);
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        hs_pigment_t *pigment = &canvas->pigments[i];
        float point = point_weight(texel, bay, jitters);
        pigment->black = hs_mix(bay.body_black, 1, point);
        /* Red goes only once black covers it, or the fade would cross the gradient's gold. */
        pigment->red *= hs_fade(point, 0.5F, 1);
        if (bay.soft_points > 0) {
            hs_blend(pigment, 1, SOFT_BLACK, bay.soft_points * soft_weight(texel));
        }
    }
}
