/* White hairs among coloured ones: roan and rabicano. */
#include "core/coat/layer.h"

/* Head, mane, tail and lower legs stay dark. */
static float
roan_weight(const hs_texel_t *texel)
{
    switch (texel->part) {
    case HS_BODY:
        return hs_mix(1, 0.85F, texel->fx);
    case HS_NECK:
        return 0.85F * hs_fade(texel->fy, 0.45F, 1.25F);
    case HS_LEG:
        return 0.9F * hs_smooth((texel->fy - 0.45F) / 0.5F);
    default:
        return 0;
    }
}

void
hs_paint_roan(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    uint32_t seed = hs_layer_seed(layer, "seed"), corn_seed = hs_layer_seed(layer, "cornSeed");
    float density = 0.36F + hs_layer_value(layer, "density");
    float corn_marks = 0.5F * (hs_layer_value(layer, "corn") - 0.6F);
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        float weight = roan_weight(texel);
        if (weight <= 0) {
            continue;
        }
        if (corn_marks > 0) {
            hs_cell_t cell = hs_cell(corn_seed, texel, 3);
            weight *= cell.lot < corn_marks && cell.distance < 0.16F ? 0.25F : 1;
        }
        hs_whiten(&canvas->pigments[i],
                  weight * (density + 0.26F * (hs_grain(seed, texel) - 0.5F)));
    }
}

/* The flank and belly, in bars along the ribs when it is strong. */
static float
ticking_weight(const hs_texel_t *texel, float amount, uint32_t seed)
{
    float weight = hs_hump(texel->fx, 0.33F, 0.3F + 0.3F * amount) *
                   hs_fade(texel->fy, 0.35F, 0.75F + 0.4F * amount);
    if (amount > 0.45F && weight > 0) {
        float phase = texel->at.x / 2 + 0.8F * hs_noise(seed, texel->at, 0.25F);
        weight *= hs_mix(0.5F, 1.1F, hs_stripe(phase, 0.5F));
    }
    return weight;
}

void
hs_paint_rabicano(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    uint32_t seed = hs_layer_seed(layer, "seed");
    float expression = hs_layer_value(layer, "expression");
    float amount =
        hs_layer_is(layer, "strong-rabicano") ? hs_mix(0.24F, 1, expression) : 0.78F * expression;
    float tail = hs_layer_value(layer, "tail_emphasis"), bias = hs_layer_value(layer, "side_bias");
    for (size_t i = 0; i < canvas->count && amount > 0.02F; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        float white = 0;
        if (texel->part == HS_BODY) {
            float grain = hs_grain(seed, texel);
            white = amount * ticking_weight(texel, amount, seed) * (1 + bias * texel->at.z / 5) *
                    hs_mix(0.25F, 1, grain * grain);
        } else if (texel->part == HS_TAIL) {
            white = hs_clamp(2.5F * amount) * tail * hs_stripe(texel->fy * 9, 0.6F) *
                    hs_smooth((texel->fy - 0.7F + 0.2F * amount) / 0.15F);
        }
        hs_whiten(&canvas->pigments[i], white);
    }
}
