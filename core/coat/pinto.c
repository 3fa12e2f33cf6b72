/* Patches of white: tobiano, frame, the KIT series and splash. */
#include "core/coat/layer.h"

/* A field value that no level reaches. */
static const float NEVER = -100;

static const float HORSE_HEIGHT = 33.75F, LEG_HEIGHT = 11;

/* Whitens the share of the horse where the field is highest. The edge is crisp, or roaned over
 * `fringe` of the field. */
static void
whiten_highest(hs_canvas_t *canvas, float share, float fringe)
{
    float level = hs_max(hs_canvas_level(canvas, share), NEVER / 2);
    for (size_t i = 0; i < canvas->count; i++) {
        float above = canvas->field[i] - level;
        hs_whiten(&canvas->pigments[i], above > 0 ? 1 : fringe > 0 ? 0.6F + above / fringe : 0);
    }
}

static void
whiten_all(hs_canvas_t *canvas)
{
    for (size_t i = 0; i < canvas->count; i++) {
        canvas->pigments[i].white = 1;
    }
}

/* White legs, and white over the back; colour on the head, the chest and the flank. */
static float
tobiano_bias(const hs_texel_t *texel)
{
    hs_point_t point = texel->drawn;
    float legs = texel->part == HS_LEG ? 0.9F * hs_fade(point.y, 4, 12) : 0;
    float chest = hs_fade(hs_length(point.x - 30, point.y - 16), 1, 7);
    float flank = hs_fade(hs_length(point.x - 13, point.y - 14), 1, 6);
    float poll = hs_smooth((point.y - 24) / 6) + (texel->part == HS_TAIL ? 1 - texel->fy : 0);
    return legs + 0.14F * hs_smooth((point.y - 14) / 7) - 0.3F * (chest + flank) - 0.4F * poll;
}

void
hs_paint_tobiano(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    uint32_t seed = hs_layer_seed(layer, "seed");
    float frequency = hs_layer_value(layer, "patches") / 22;
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        /* Patches are drawn out downward, and much the same on both sides. */
        hs_point_t point = hs_stretch(texel->drawn, 1, 0.5F, 0.35F);
        canvas->field[i] =
            hs_is_face(texel) || texel->part == HS_EAR
                ? NEVER
                : hs_ragged_noise(seed, point, frequency, 0.14F) + tobiano_bias(texel);
    }
    whiten_highest(canvas, 0.14F + 0.68F * hs_layer_value(layer, "cover"), 0);
}

void
hs_paint_frame(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    if (layer->outcome->masks) {
        whiten_all(canvas);
        return;
    }
    uint32_t seed = hs_layer_seed(layer, "seed");
    float centre = hs_layer_value(layer, "band_center"), skew = hs_layer_value(layer, "side_lean");
    float neck_centre = hs_layer_value(layer, "neck_center") + 0.2F;
    float reach = 0.5F * hs_max(0.1F, hs_layer_value(layer, "band_reach"));
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        bool neck = texel->part == HS_NECK;
        /* The white lies on the sides, and colour frames it: it never crosses the back. */
        canvas->field[i] = NEVER;
        if ((neck || texel->part == HS_BODY) &&
            (texel->side == HS_FACE_LEFT || texel->side == HS_FACE_RIGHT)) {
            float high = (neck ? texel->fx - neck_centre : texel->fy - centre + 0.05F) / reach;
            float far = 2 * (neck ? texel->fy - 0.05F : texel->fx) - 1;
            canvas->field[i] =
                hs_ragged_noise(seed, hs_stretch(texel->drawn, 0.85F, 1, 1), 0.32F, 0.32F) -
                0.3F * high * high - 0.25F * far * far * far * far + 0.012F * skew * texel->at.z;
        }
    }
    whiten_highest(canvas, 0.035F + 0.26F * hs_layer_value(layer, "cover"), 0);
    float coronets[HS_NUM_LEGS];
    hs_layer_legs(layer, "coronet", coronets);
    for (int leg = 0; leg < HS_NUM_LEGS; leg++) {
        coronets[leg] = coronets[leg] < 0.2F ? 1.8F : 0;
    }
    hs_paint_socks(canvas, coronets, 0.4F, seed);
    hs_paint_face_white(canvas, layer, hs_layer_value(layer, "face"));
}

/* Sabino white climbs from the legs and belly, and leaves the ears and topline till last. */
static void
paint_sabino_body(hs_canvas_t *canvas, const hs_layer_t *layer, float score)
{
    uint32_t seed = hs_layer_seed(layer, "seed");
    float speckle = hs_layer_is(layer, "speckled-white") ? 0.5F : 0.16F;
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        float climb = texel->part == HS_TAIL ? 20 : hs_min(texel->drawn.y, 15 + texel->drawn.y / 4);
        climb -= texel->part == HS_BODY ? 5 * hs_hump(texel->fx, 0.5F, 0.4F) : 0;
        canvas->field[i] =
            texel->part == HS_EAR
                ? NEVER
                : hs_ragged_noise(seed, hs_stretch(texel->drawn, 1, 0.6F, 1), 0.3F, 0.4F) +
                      speckle * hs_grain(seed, texel) - climb / 13;
    }
    float belly = 0.1F * (hs_layer_value(layer, "belly") - 0.5F) * (1 - score);
    whiten_highest(canvas, hs_min(0.97F, 0.25F + 1.37F * (score - 0.42F) + belly), 0.16F);
}

void
hs_paint_kit(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    if (layer->outcome->masks) {
        whiten_all(canvas);
        return;
    }
    float score = hs_clamp(hs_white_score(layer) + 0.35F * hs_canvas_white_share(canvas));
    float heights[HS_NUM_LEGS];
    hs_layer_legs(layer, "leg", heights);
    for (int leg = 0; leg < HS_NUM_LEGS; leg++) {
        float height = 1.05F * score * LEG_HEIGHT * (0.3F + 1.6F * heights[leg]);
        heights[leg] = height > 1.4F ? height : 0;
    }
    hs_paint_socks(canvas, heights, 0.5F + 3 * score, hs_layer_seed(layer, "seed"));
    hs_paint_face_white(canvas, layer, hs_min(1, 1.35F * score));
    if (score > 0.41F) {
        paint_sabino_body(canvas, layer, score);
    }
}

/* As if the horse had been dipped in white paint, head down. */
void
hs_paint_splash(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    uint32_t seed = hs_layer_seed(layer, "seed");
    float score = hs_clamp(hs_white_score(layer) + 0.55F * hs_canvas_white_share(canvas));
    float depth = score * hs_mix(0.78F, 0.96F, hs_layer_value(layer, "level"));
    /* The least splash stops at the knee. */
    float waterline = HORSE_HEIGHT * depth * (score < 0.3F ? 0.65F : 0.92F);
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];

        if (texel->part == HS_EAR || texel->drawn.y > 1.3F * waterline) {
            continue;
        }
        float wave = hs_ragged_noise(seed, hs_stretch(texel->drawn, 1, 0.3F, 0.6F), 0.24F, 0.15F);
        if (texel->drawn.y < waterline * (0.7F + 0.6F * wave)) {
            canvas->pigments[i].white = 1;
        }
    }
    hs_paint_face_white(canvas, layer, hs_min(1.15F, 0.1F + 1.5F * score));
}
