/* Masks that are cut from smooth noise. */
#include "core/layers/space.h"

static float
above_threshold(const hs_arguments_t *given, float level)
{
    return hs_step(given->threshold - given->softness, given->threshold + given->softness, level);
}

float
hs_mask_noise(const hs_arguments_t *given, const hs_site_t *site)
{
    float level = hs_field(given->seed, 0, hs_shrink(site->texel->at, given->scale));
    return hs_clamp(hs_mix(given->low, given->high, level));
}

float
hs_mask_patches(const hs_arguments_t *given, const hs_site_t *site)
{
    return above_threshold(given,
                           hs_field(given->seed, 0, hs_shrink(site->texel->at, given->scale)));
}

float
hs_mask_fractal(const hs_arguments_t *given, const hs_site_t *site)
{
    enum { WARP_FIELDS = 8 };
    hs_point_t point = hs_shrink(site->texel->at, given->scale), unwarped = hs_shrink(point, 2);
    for (int axis = HS_X; given->warp != 0 && axis <= HS_Z; axis++) {
        *hs_component(&point, axis) += 2 * given->warp / given->scale *
                                       (hs_field(given->seed, WARP_FIELDS + axis, unwarped) - 0.5F);
    }
    float sum = 0, squares = 0, weight = 1;
    for (uint32_t octave = 0; (float) octave + 0.5F <= given->octaves; octave++) {
        sum += weight * (hs_field(given->seed, octave, point) - 0.5F);
        squares += weight * weight;
        weight *= given->gain;
        point = hs_stretch(point, given->lacunarity, given->lacunarity, given->lacunarity);
    }
    float level = hs_clamp(0.5F + sum / sqrtf(squares)), folded = fabsf(2 * level - 1);
    return above_threshold(given, given->shape == HS_FBM      ? level
                                  : given->shape == HS_BILLOW ? folded
                                                              : 1 - folded);
}

/* Lines where a stretched noise crosses its middle; its slope turns that into a distance. */
float
hs_mask_strokes(const hs_arguments_t *given, const hs_site_t *site)
{
    const float nudge = 0.25F;
    hs_point_t point = site->texel->at;
    float wander =
        (hs_field(given->seed, 1, hs_shrink(point, 4 * given->spacing)) - 0.5F) * given->curl;
    for (int axis = HS_X; axis <= HS_Z; axis++) {
        float *at = hs_component(&point, axis);
        *at = axis == given->axis ? *at / given->length : *at / given->spacing + wander;
    }
    float level = hs_field(given->seed, 0, point), squares = 0;
    for (int axis = HS_X; axis <= HS_Z; axis++) {
        hs_point_t beside = point;
        *hs_component(&beside, axis) += nudge;
        float slope = (hs_field(given->seed, 0, beside) - level) / nudge;
        squares += slope * slope;
    }
    return hs_edge(given->width / 2, given->softness,
                   given->spacing * fabsf(level - 0.5F) / hs_max(sqrtf(squares), 1e-4F));
}

float
hs_mask_stripes(const hs_arguments_t *given, const hs_site_t *site)
{
    hs_point_t at = site->texel->at;
    float bend = 2 * given->warp * (hs_field(given->seed, 0, hs_shrink(at, 9)) - 0.5F);
    float phase = (at.x + 0.35F * fabsf(at.z) + bend) / given->spacing;
    float duty = given->duty * (0.75F + 0.5F * hs_field(given->seed, 1, hs_shrink(at, 1 / 0.26F)));
    return hs_edge(duty - 0.1F, 0.2F, fabsf(2 * hs_fraction(phase) - 1));
}
