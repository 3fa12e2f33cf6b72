/* Dilutions that thin the whole coat. Dun, which spares its stripes, is in stripes.c. */
#include "core/coat/layer.h"

typedef struct {
    float keep_red, keep_black, tint;
} strength_t;

typedef struct {
    strength_t ours;
    float keep_red_hair; /* of the red in mane and tail */
    strength_t games;    /* on its newest gradient */
} dilution_t;

static const dilution_t CREAM = { { 0.45F, 0.62F, 0.30F }, 0.07F, { 0.80F, 0.71F, 0.30F } };
static const dilution_t DOUBLE_DILUTE = { { 0.12F, 0.10F, 0.30F }, 0.06F, { 0.53F, 0.05F, 0.10F } };
static const dilution_t PEARL = { { 0.62F, 0.36F, 0.30F }, 0.62F, { 0.80F, 0.40F, 0.13F } };
static const dilution_t CHAMPAGNE = { { 0.55F, 0.42F, 0.30F }, 0.30F, { 0.69F, 0.20F, 0.30F } };
/* The game's numbers are not known. These lie between its pearl and its double dilute. */
static const dilution_t SUNSHINE = { { 0.36F, 0.26F, 0.32F }, 0.25F, { 0.67F, 0.23F, 0.12F } };
static const strength_t GAMES_SILVER = { 0.90F, 0.46F, 0.30F };
static const strength_t GAMES_SILVER_HAIR = { 0.30F, 0.10F, 0.28F };

static void
dilute_texel(hs_pigment_t *pigment, strength_t ours, strength_t games)
{
    hs_pigment_t in_game =
        hs_dilute(hs_in_game(*pigment), games.keep_red, games.keep_black, games.tint);
    hs_drop_buried_red(pigment);
    *pigment =
        hs_standing_for(hs_dilute(*pigment, ours.keep_red, ours.keep_black, ours.tint), in_game);
}

static void
dilute(hs_canvas_t *canvas, dilution_t dilution)
{
    for (size_t i = 0; i < canvas->count; i++) {
        hs_pigment_t *pigment = &canvas->pigments[i];
        /* Only a red mane pales further, which is what tells a palomino from a buckskin. */
        float red_hair = hs_is_long_hair(&canvas->texels[i]) ? 1 - pigment->black : 0;
        strength_t ours = dilution.ours;
        ours.keep_red = hs_mix(ours.keep_red, dilution.keep_red_hair, red_hair);
        dilute_texel(pigment, ours, dilution.games);
    }
}

void
hs_paint_matp(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    dilute(canvas, hs_layer_is(layer, "single-cream")    ? CREAM
                   : hs_layer_is(layer, "double-dilute") ? DOUBLE_DILUTE
                   : hs_layer_is(layer, "sunshine")      ? SUNSHINE
                                                         : PEARL);
}

void
hs_paint_champagne(hs_canvas_t *canvas, G_GNUC_UNUSED const hs_layer_t *layer)
{
    dilute(canvas, CHAMPAGNE);
}

void
hs_paint_silver(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    if (hs_layer_on_chestnut(layer)) {
        return;
    }
    uint32_t seed = hs_layer_seed(layer, "dappleSeed");
    float spacing = hs_max(1, hs_layer_value(layer, "dappleSpacing"));
    float depth = 0.16F * hs_clamp(hs_layer_value(layer, "dappleStrength"));
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        hs_pigment_t *pigment = &canvas->pigments[i];
        float black = pigment->black;
        if (hs_is_long_hair(texel)) {
            dilute_texel(pigment, (strength_t){ 0, 0.09F, 0.13F }, GAMES_SILVER_HAIR);
            continue;
        }
        dilute_texel(pigment, (strength_t){ 0.90F, hs_mix(0.95F, 0.52F, black), 0.30F },
                     GAMES_SILVER);
        if (texel->part == HS_BODY || texel->part == HS_NECK) {
            float dapple = hs_fade(hs_cell(seed, texel, spacing).distance, 0.2F, 0.5F);
            pigment->black *= 1 - 2 * depth * dapple * black;
        }
    }
}

void
hs_paint_mushroom(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    float reach = hs_layer_on_chestnut(layer) ? 1 : 0.15F;
    for (size_t i = 0; i < canvas->count; i++) {
        hs_pigment_t *pigment = &canvas->pigments[i];
        float gained = (hs_is_long_hair(&canvas->texels[i]) ? 0.14F : 0.33F) * pigment->red;
        hs_blend(pigment, 0.28F * pigment->red, hs_mix(pigment->black, 1, gained), reach);
    }
}
