/* The zombie's hide and the skeleton's bones. Neither spares white, even where that is final. */
#include "core/coat/layer.h"
#include "core/coat/parts.h"

enum { ROT = 0x39503A, WOUND = 0x24201C, BONE = 0xDAD8CE, GAP = 0x151515 };
enum { HIDE_SEED = 0x20B1 };

static void
replace(hs_canvas_t *canvas, size_t texel, hs_tint_t colour)
{
    canvas->paints[texel] = (hs_paint_t){ .opacity = 255 }; /* black, which is never final */
    hs_canvas_toward(canvas, texel, colour, 1);
}

/* Ribs are a unit wide, and two apart. */
static bool
on_rib(const hs_texel_t *texel)
{
    return texel->fx > 0.3F && texel->fx < 0.76F && (int) (texel->fx * 22) % 2 == 1;
}

void
hs_paint_zombie(hs_canvas_t *canvas, G_GNUC_UNUSED const hs_layer_t *layer)
{
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        float rot = hs_is_long_hair(texel) ? 1 : hs_smooth((texel->mottle - 0.4F) / 0.4F);
        hs_tint_t colour = hs_tint_mix(hs_hex(HS_ZOMBIE_HIDE), hs_hex(ROT), rot);
        float tear = hs_length((texel->fx - 0.52F) / 0.17F, (texel->fy - 0.5F) / 0.22F);
        if (texel->part == HS_BODY && tear + 0.6F * hs_noise(HIDE_SEED, texel->at, 0.8F) < 1.3F) {
            colour = hs_hex(on_rib(texel) ? BONE : WOUND);
        }
        /* No marking or black is left for a magical gene to work on. */
        canvas->pigments[i] = (hs_pigment_t){ .red = 0.5F, .black = 0.5F };
        replace(canvas, i, colour);
    }
}

static bool
in_trunk(const hs_texel_t *texel)
{
    if (texel->side == HS_FACE_BOTTOM) {
        return false;
    }
    float hip = hs_length((texel->fx - 0.06F) / 0.16F, (texel->fy - 0.85F) / 0.4F);
    bool limb = (texel->fx > 0.09F && texel->fx < 0.18F) || texel->fx > 0.9F;
    bool spine = texel->side == HS_FACE_TOP && fabsf(texel->at.z) < 1;
    bool end = texel->side == HS_FACE_NOSE || texel->side == HS_FACE_TAIL;
    return end ? texel->fy > 0.8F || (texel->fx > 0.5F && fabsf(texel->at.z) > 3.5F)
               : spine || hip < 1 || limb || (on_rib(texel) && texel->fy > 0.2F);
}

bool
hs_is_bone(const hs_texel_t *texel)
{
    switch (texel->part) {
    case HS_BODY:
        return in_trunk(texel);
    case HS_LEG: {
        /* The shank is the leg's front outer corner, under the bones of the shoulder or hip. */
        float across = (5 - fabsf(texel->at.z)) / 4;
        float width = texel->fy < 0.09F ? 1 : fabsf(texel->fy - 0.5F) < 0.06F ? 0.62F : 0.4F;
        return texel->fx >= 1 - width && across <= width;
    }
    case HS_NECK:
        return texel->fx < ((int) (texel->fy * 12) % 2 == 0 ? 0.3F : 0.5F);
    case HS_MUZZLE:
        return texel->fy < 0.2F || texel->fy > 0.4F || (int) (texel->fx * 10) % 2 == 0;
    case HS_TAIL:
        return texel->fx < 0.3F && texel->fy > 0.2F;
    default:
        return texel->part == HS_HEAD;
    }
}

void
hs_paint_skeleton(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    float opacity = hs_layer_value(layer, "coat_opacity");
    float shading = 0.25F * hs_layer_value(layer, "shade_strength");
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        hs_tint_t bone = hs_tint_mix(hs_hex(BONE), hs_visible(canvas->paints[i]), opacity);
        bone = hs_tint_mix(bone, hs_hex(0), shading * texel->mottle);
        /* A portrait cuts the gaps out, and a flat sheet or an icon shows them dark. */
        replace(canvas, i, hs_is_bone(texel) ? bone : hs_hex(GAP));
    }
}
