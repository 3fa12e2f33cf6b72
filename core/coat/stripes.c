/* Dun with its primitive marks, brindle and zebra striping. */
#include "core/coat/layer.h"

typedef struct {
    bool dilutes; /* D, and not only d1 */
    bool chestnut, black;
    uint32_t seed;
    float dorsal_width;
    bool shoulder_bar, face_mask;
    float bars[HS_NUM_LEGS];
} dun_t;

static float
dorsal_stripe(const dun_t *dun, const hs_texel_t *texel)
{
    if (hs_is_long_hair(texel)) {
        return fabsf(texel->at.z) < 0.6F ? 1 : 0;
    }
    if (texel->part != HS_BODY || texel->side == HS_FACE_NOSE) {
        return 0;
    }
    return hs_fade(fabsf(texel->at.z), 0.3F * dun->dorsal_width, dun->dorsal_width) *
           hs_smooth((texel->fy - 0.45F) / 0.45F);
}

static float
leg_marks(const dun_t *dun, const hs_texel_t *texel)
{
    float point = hs_fade(texel->fy, 0.20F, 0.42F);
    if (!dun->dilutes || dun->bars[texel->leg] >= 0.82F) {
        return point;
    }
    float phase = texel->at.y / 1.6F + 0.9F * hs_noise(dun->seed, texel->at, 0.3F);
    return hs_max(point, 0.65F * hs_stripe(phase, 0.42F) * hs_hump(texel->fy, 0.56F, 0.45F));
}

/* How far the texel keeps its colour. */
static float
primitive_marks(const dun_t *dun, const hs_texel_t *texel)
{
    switch (texel->part) {
    case HS_LEG:
        return leg_marks(dun, texel);
    case HS_EAR:
        return 1;
    case HS_MUZZLE:
        /* A seal's tan muzzle is body colour; a bay's is spared as a black point. */
        return dun->chestnut ? 0.6F * texel->fx : dun->black ? 1 : 0;
    case HS_HEAD:
        return hs_max(dun->black ? 0.6F * texel->fx : 0,
                      dun->face_mask ? 0.45F * hs_face_mask(texel, 3.4F) : 0);
    case HS_BODY: {
        float bar = dun->shoulder_bar ? 0.9F * hs_hump(texel->fx, 0.68F, 0.06F) : 0;
        return hs_max(dorsal_stripe(dun, texel), bar * hs_smooth((texel->fy - 0.35F) / 0.6F));
    }
    case HS_NECK:
        return 0;
    default:
        /* Beside the stripe, mane and tail are only frosted. */
        return hs_mix(0.72F, 1, dorsal_stripe(dun, texel));
    }
}

void
hs_paint_dun(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    bool dilutes = hs_layer_is(layer, "dun");
    dun_t dun = { .dilutes = dilutes,
                  .chestnut = hs_layer_on_chestnut(layer),
                  .black = hs_layer_copies(layer, "agouti", "A") == 0,
                  .seed = hs_layer_seed(layer, "seed"),
                  .dorsal_width = 1.5F * hs_max(0.1F, hs_layer_value(layer, "dorsal_width")),
                  .shoulder_bar = dilutes && hs_layer_value(layer, "shoulder") < 0.55F,
                  .face_mask = dilutes && hs_layer_value(layer, "face") < 0.40F };
    hs_layer_legs(layer, "bar", dun.bars);
    float keep_red = dilutes ? 0.76F : 0.95F, keep_black = dilutes ? 0.42F : 1;
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        hs_pigment_t *pigment = &canvas->pigments[i];
        float marks = primitive_marks(&dun, texel);
        float thinned = 1 - hs_max(marks, pigment->black * (1 - pigment->red));
        if (dilutes) {
            hs_drop_buried_red(pigment);
        }
        hs_pigment_t pale = hs_dilute_neutral(*pigment, keep_red, keep_black);
        /* A little red makes a grullo mouse-coloured and not steel. */
        pale.red = hs_clamp(pale.red + 0.17F * (pigment->black - pale.black));
        hs_blend(pigment, pale.red, pale.black, thinned);
        if (texel->part == HS_BODY || texel->part == HS_LEG) {
            /* A mark the colour of the undiluted coat would not show without D. */
            pigment->black = hs_mix(pigment->black, 1, 0.30F * marks);
        }
    }
}

void
hs_paint_brindle(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    uint32_t seed = hs_layer_seed(layer, "seed");
    float spacing = hs_max(1, hs_layer_value(layer, "spacing"));
    float duty = hs_layer_value(layer, "duty"), warp = hs_layer_value(layer, "warp");
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        if (texel->part != HS_BODY && texel->part != HS_NECK) {
            continue;
        }
        hs_point_t streaked = hs_stretch(texel->drawn, 1, 0.3F, 0.5F);
        float phase = texel->drawn.x / spacing + 1.6F * warp * hs_noise(seed, streaked, 0.7F);
        float streak = hs_stripe(phase, duty) * hs_mix(0.3F, 1, hs_noise(~seed, streaked, 0.9F));
        hs_pigment_t *pigment = &canvas->pigments[i];
        /* Dark streaks on a red coat, and rusty ones on a black. */
        hs_blend(pigment, pigment->red, pigment->black > 0.7F ? 0.35F : 0.9F, streak);
    }
}

/* Counts stripes: upright on the barrel, across the neck and face, and level on the legs. */
static float
zebra_phase(const hs_texel_t *texel, float bend)
{
    hs_point_t point = texel->drawn;
    switch (texel->part) {
    case HS_LEG:
    case HS_TAIL:
        return 1.4F * point.y;
    case HS_BODY: {
        float haunch = hs_smooth((0.45F - texel->fx) / 0.45F);
        return point.x - bend * haunch * (point.y - 11) + bend * 0.4F * fabsf(point.z);
    }
    case HS_NECK:
    case HS_MANE:
        return 0.5F * point.x + 0.866F * point.y;
    default:
        return 1.4F * (0.866F * point.x - 0.5F * point.y);
    }
}

/* 1 on the dark stripes that both zebra genes draw. */
static float
zebra_stripe(const hs_texel_t *texel, uint32_t seed, float spacing, float duty, float bend)
{
    float phase = zebra_phase(texel, bend) / spacing + 0.6F * hs_noise(seed, texel->drawn, 0.25F);
    return hs_stripe(phase, duty);
}

void
hs_paint_zebra(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    uint32_t seed = hs_layer_seed(layer, "seed");
    float spacing = hs_max(1, hs_layer_value(layer, "spacing"));
    float duty = hs_layer_value(layer, "duty"), bend = hs_layer_value(layer, "bend");
    float bare_leg = 1 - hs_layer_value(layer, "leg_reach");
    float depth = hs_layer_is(layer, "zebra-striped") ? 0.94F : 0.16F;
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        if (texel->part == HS_MUZZLE || (texel->part == HS_LEG && texel->fy < bare_leg)) {
            continue;
        }
        hs_whiten(&canvas->pigments[i],
                  depth * (1 - zebra_stripe(texel, seed, spacing, duty, bend)));
    }
}

void
hs_paint_magic_zebra(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    /* The game's black shows on a black coat. Our coat is darker, so ours needs a cast. */
    enum { BLUE_BLACK = 0x0C0C15 };
    uint32_t seed = hs_layer_seed(layer, "seed");
    float spacing = hs_max(1, hs_layer_value(layer, "spacing"));
    float width = hs_layer_value(layer, "width"), bend = hs_layer_value(layer, "bend");
    float bare_leg = 1 - hs_layer_value(layer, "reach");
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        float black = zebra_stripe(texel, seed, spacing, width, bend);
        if (texel->part == HS_BODY) {
            bool spine = texel->side == HS_FACE_TOP && fabsf(texel->at.z) < 0.6F;
            black = spine ? 1 : black * hs_smooth(texel->fy / 0.2F);
        } else if (texel->part == HS_LEG && texel->fy < bare_leg) {
            black = 0;
        }
        hs_canvas_toward(canvas, i, hs_hex(BLUE_BLACK), texel->part == HS_MUZZLE ? 1 : black);
    }
}
