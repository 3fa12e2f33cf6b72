/* White on the face and legs, which the white patterns share with the markings gene. */
#include "core/coat/layer.h"

/* In units. `along` runs from the poll, at 0, to the nose. */
static const float HEAD_LENGTH = 7, FACE_LENGTH = 12, FACE_DEPTH = 5, STAR_AT = 4.2F;

typedef struct {
    uint32_t seed;
    float offset;
    float star, snip; /* radii; -1 for none */
    float width, end; /* of the stripe, blaze or bald face; 0 for none */
} face_t;

static face_t
face_of(const hs_layer_t *layer, float amount)
{
    face_t face = { .seed = hs_layer_seed(layer, "face_seed"),
                    .star = -1,
                    .snip = -1,
                    .offset = 0.8F * (hs_layer_value(layer, "face_offset") - 0.5F) };
    if (hs_layer_value(layer, "star") < 0.45F + 2 * amount) {
        face.star = 0.8F + 0.7F * hs_layer_value(layer, "star_size");
    }
    if (hs_layer_value(layer, "snip") < 0.1F + amount) {
        face.snip = 0.6F + 0.6F * hs_layer_value(layer, "snip_size");
    }
    if (hs_layer_value(layer, "stripe") < 2.8F * amount - 0.2F) {
        float bald = hs_smooth((amount - 0.55F) / 0.45F);
        face.width = (0.3F + 2 * amount + 3.2F * bald) *
                     hs_mix(0.8F, 1.2F, hs_layer_value(layer, "face_width"));
        face.end = 7 + 11 * amount + 4 * hs_layer_value(layer, "face_reach");
    }
    return face;
}

static bool
face_is_white(const face_t *face, const hs_texel_t *texel)
{
    bool muzzle = texel->part == HS_MUZZLE;
    float along = muzzle ? hs_mix(HEAD_LENGTH, FACE_LENGTH, texel->fx) : HEAD_LENGTH * texel->fx;
    float aside = fabsf(texel->at.z - face->offset), below = (1 - texel->fy) * FACE_DEPTH;
    /* A marking runs over the edge of the box: down the cheeks, and on over the lips. */
    if (muzzle && texel->side == HS_FACE_NOSE) {
        along += below;
    } else {
        aside += below;
    }
    float stray = 0.9F * (hs_noise(face->seed, texel->drawn, 0.7F) - 0.5F);
    float taper = hs_smooth((along - 1.2F) / 3.5F) * hs_smooth((face->end - along) / 2);
    return hs_length((along - STAR_AT) / 1.3F, aside) + stray < face->star ||
           hs_length(along - FACE_LENGTH, aside) + stray < face->snip ||
           (taper * face->width > 0.1F && aside + stray < taper * face->width);
}

void
hs_paint_face_white(hs_canvas_t *canvas, const hs_layer_t *layer, float amount)
{
    face_t face = face_of(layer, amount);
    for (size_t i = 0; i < canvas->count; i++) {
        if (hs_is_face(&canvas->texels[i]) && face_is_white(&face, &canvas->texels[i])) {
            canvas->pigments[i].white = 1;
        }
    }
}

void
hs_paint_socks(hs_canvas_t *canvas, const float heights[HS_NUM_LEGS], float ragged, uint32_t seed)
{
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        float height = heights[texel->leg];
        if (texel->part != HS_LEG || height <= 0 || texel->at.y > height + ragged) {
            continue;
        }
        float stray = 2 * hs_noise(seed, hs_stretch(texel->at, 1, 0.3F, 1), 0.6F) - 1;
        if (texel->at.y < height + ragged * stray) {
            canvas->pigments[i].white = 1;
        }
    }
}

void
hs_paint_markings(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    float amount = (hs_layer_score(layer) + hs_layer_value(layer, "expression")) / 4;
    float heights[HS_NUM_LEGS];
    hs_layer_legs(layer, "leg", heights);
    for (int leg = 0; leg < HS_NUM_LEGS; leg++) {
        /* Hind legs take white more readily than forelegs. */
        float excess = amount + (leg >= 2 ? 0.15F : -0.05F) - heights[leg];
        heights[leg] = excess > 0 ? 1.6F + 5.5F * excess : 0;
    }
    hs_paint_socks(canvas, heights, 0.6F, hs_layer_seed(layer, "face_seed"));
    hs_paint_face_white(canvas, layer, 0.55F * amount);
}
