/* Flaxen, sooty and grey. */
#include "core/coat/layer.h"

enum { FLAXEN_SEED = 0xF1A8 };

void
hs_paint_flaxen(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    float score = hs_layer_score(layer) + hs_layer_value(layer, "expression");
    float tail_offset = hs_layer_value(layer, "tail_offset");
    float root_depth = hs_layer_value(layer, "rootDepth");
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        if (!hs_is_long_hair(texel)) {
            continue;
        }
        bool tail = texel->part == HS_TAIL;
        float root = hs_smooth(tail ? (texel->fy - 0.7F) / 0.3F : (texel->fx - 0.5F) / 0.5F);
        float here = (score + (tail ? tail_offset : 0)) * (1 - 0.5F * root_depth * root) *
                     (1 - 0.34F * hs_noise(FLAXEN_SEED, texel->at, 1.6F));
        /* Each step of strength takes the same share of what is left, as the eye sees it. */
        canvas->pigments[i].red *= exp2f(-3.6F * hs_strength(here));
    }
}

static float
sooty_weight(const hs_texel_t *texel, bool chestnut)
{
    float up = hs_smooth((texel->fy - 0.26F) / 0.52F);
    switch (texel->part) {
    case HS_BODY: {
        float cape = hs_hump(texel->fx, 0.10F, 0.26F) + hs_hump(texel->fx, 0.86F, 0.26F);
        return hs_min(1, up * (1 + 0.3F * cape));
    }
    case HS_NECK:
        /* By height as drawn, so that the shade runs on from the withers without a seam. */
        return 0.9F * hs_smooth((texel->drawn.y - 14) / 8) * hs_mix(1, 0.6F, texel->fx);
    case HS_HEAD:
        return 0.34F;
    case HS_LEG:
        return chestnut ? 0.55F * hs_fade(texel->fy, 0, 0.55F) : 0;
    default:
        return 0;
    }
}

void
hs_paint_sooty(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    const float darkest = 0.92F;
    float strength = hs_strength(hs_layer_score(layer) + hs_layer_value(layer, "expression"));
    bool chestnut = hs_layer_on_chestnut(layer);
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        float *black = &canvas->pigments[i].black;
        if (*black < darkest) {
            float weight = sooty_weight(texel, chestnut) * (1 - 0.28F * texel->mottle);
            /* Our gradient is all but jet from 0.62 on, so the darkest soot is eased in. */
            float sooted = hs_mix(*black, darkest, strength * weight);
            float knee = hs_max(*black + 0.12F, 0.45F);
            *black = sooted > knee ? hs_mix(knee, sooted, 0.25F) : sooted;
        }
    }
}

/* Where a young grey stays dark. */
static float
retention_weight(const hs_texel_t *texel)
{
    switch (texel->part) {
    case HS_BODY:
    case HS_NECK:
        return 0;
    case HS_HEAD:
        return 0.5F;
    case HS_LEG:
        return hs_fade(texel->fy, 0.05F, 0.55F);
    default:
        return 1;
    }
}

void
hs_paint_grey(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    uint32_t seed = hs_layer_seed(layer, "dapple_seed");
    float progress =
        hs_clamp(hs_layer_value(layer, "progress") + 0.15F * (hs_layer_score(layer) - 2));
    float spacing = 0.7F * hs_max(1, hs_layer_value(layer, "dapple_spacing"));
    float contrast =
        hs_clamp(hs_layer_value(layer, "dapple_strength") * (1 - 1.4F * fabsf(progress - 0.5F)));
    float retention = 0.9F * hs_layer_value(layer, "point_retention") * (1 - progress);
    float hair_swing = 1 + hs_layer_value(layer, "hair_swing");
    float kept = hs_mix(0.42F, 0.05F, progress), kept_red = hs_mix(0.12F, 0.02F, progress);
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        hs_pigment_t *pigment = &canvas->pigments[i];
        float point = retention_weight(texel), keep = kept * (1 + retention * point);
        if (hs_is_long_hair(texel)) {
            keep *= hair_swing;
        } else if (point < 1) {
            float dapple = hs_fade(hs_cell(seed, texel, spacing).distance, 0.22F, 0.55F);
            keep *= 1 - 0.7F * contrast * dapple * (1 - point);
        }
        keep = hs_clamp(keep);
        pigment->black = hs_clamp(0.55F * pigment->red + 0.95F * pigment->black) * keep;
        pigment->red *= kept_red * keep;
    }
}
