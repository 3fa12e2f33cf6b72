/* The leopard complex and manchado. */
#include "core/coat/layer.h"

typedef struct {
    const char *outcome;
    float roaning;
    float blanket;         /* how far forward the white reaches, as a share of the horse */
    float spacing, radius; /* of the coloured spots on it, in units and in spacings */
    float spotted;         /* the share of cells that have one */
} pattern_t;

static const pattern_t PATTERNS[] = {
    { "mottled", 0.22F, 0, 3, 0, 0 },
    { "varnish-roan", 0.72F, 0, 3, 0, 0 },
    { "leopard", 0, 2, 3.2F, 0.36F, 0.92F },
    { "fewspot", 0, 2, 5.6F, 0.14F, 0.3F },
    { "blanket", 0.1F, 0.44F, 2.6F, 0.30F, 0.85F },
    { "snowcap", 0.15F, 0.46F, 3, 0, 0 },
    { "semi-leopard", 0.25F, 0.68F, 3.0F, 0.32F, 0.9F },
};

static pattern_t
pattern_of(const hs_layer_t *layer)
{
    pattern_t pattern = PATTERNS[0];
    for (size_t i = 1; i < G_N_ELEMENTS(PATTERNS); i++) {
        pattern = hs_layer_is(layer, PATTERNS[i].outcome) ? PATTERNS[i] : pattern;
    }
    pattern.roaning *= hs_layer_value(layer, "varnish_density");
    pattern.blanket += pattern.blanket > 0 ? hs_layer_value(layer, "blanket_cover") : 0;
    pattern.spacing /= hs_max(0.3F, hs_layer_value(layer, "spot_density"));
    pattern.radius *= hs_layer_value(layer, "spot_size");
    return pattern;
}

/* Varnish stays dark over the bones: the face, the point of the hip, the elbow and lower legs. */
static float
bone_weight(const hs_texel_t *texel)
{
    switch (texel->part) {
    case HS_BODY:
        return hs_max(hs_fade(hs_length((texel->fx - 0.24F) * 2.2F, texel->fy - 0.68F), 0, 0.26F),
                      hs_fade(hs_length((texel->fx - 0.82F) * 2.2F, texel->fy - 0.1F), 0, 0.4F));
    case HS_NECK:
        return 0.2F;
    case HS_HEAD:
        return 0.2F + 0.8F * hs_fade(texel->fy, 0.1F, 0.6F);
    case HS_LEG:
        return hs_fade(texel->fy, 0.45F, 1);
    default:
        return hs_is_long_hair(texel) ? 0.7F : 1;
    }
}

/* A blanket spreads from the croup, forward and down. */
static float
blanket_white(const hs_texel_t *texel, float reach, uint32_t seed)
{
    if (reach > 1) {
        return 1;
    }
    float length = 41 * reach - 8;
    float distance =
        hs_length((texel->drawn.x - 10) / length, (texel->drawn.y - 21) / (2 + 0.62F * length));
    if (reach <= 0 || distance > 1.5F || hs_is_long_hair(texel)) {
        return 0;
    }
    distance += 0.5F * (hs_ragged_noise(seed, texel->drawn, 0.4F, 0.45F) - 0.5F) +
                0.14F * (hs_grain(seed, texel) - 0.5F);
    return hs_fade(distance, 0.92F, 1.1F);
}

static bool
on_spot(const pattern_t *pattern, const hs_texel_t *texel, uint32_t seed)
{
    /* Spots are smaller on the head and legs. */
    float spacing = pattern->spacing * (hs_is_face(texel) || texel->part == HS_LEG ? 0.72F : 1);
    hs_cell_t cell = hs_cell(seed, texel, spacing);
    return cell.lot < pattern->spotted &&
           cell.distance < pattern->radius * hs_mix(1.15F, 0.55F, cell.lot / pattern->spotted);
}

/* Uneven roaning, heaviest behind, with a scatter of white flecks. */
static float
varnish_white(const hs_texel_t *texel, float roaning, float mark, uint32_t seed)
{
    float grain = hs_grain(seed, texel), open = 1 - mark * bone_weight(texel);
    if (grain > 0.975F && open > 0.7F) {
        return hs_min(0.9F, 2.6F * roaning);
    }
    float uneven = 0.45F + 0.7F * hs_noise(~seed, texel->drawn, 0.3F) + 0.25F * grain;
    return hs_min(0.9F, roaning * open * uneven * hs_mix(1.2F, 0.6F, texel->drawn.x / 41));
}

void
hs_paint_leopard(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    pattern_t pattern = pattern_of(layer);
    uint32_t seed = hs_layer_seed(layer, "seed");
    float mark = hs_layer_value(layer, "varnish_mark");
    float asymmetry = hs_layer_value(layer, "varnish_asymmetry");
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        float white = blanket_white(texel, pattern.blanket, seed);
        if (texel->feature == HS_HOOF) {
            white = texel->column % 3 == 0 ? 0 : 0.7F;
        } else if (white > 0 && pattern.spotted > 0 && on_spot(&pattern, texel, seed)) {
            white = 0;
        } else if (white < 1) {
            float roaning = pattern.roaning * (1 + asymmetry * texel->at.z / 5);
            white = hs_max(white, varnish_white(texel, roaning, mark, seed));
        }
        hs_whiten(&canvas->pigments[i], white);
    }
}

/* White along the top of the horse, holding round islands of colour. */
void
hs_paint_manchado(hs_canvas_t *canvas, const hs_layer_t *layer)
{
    uint32_t field = hs_layer_seed(layer, "field"), island = hs_layer_seed(layer, "island");
    for (size_t i = 0; i < canvas->count; i++) {
        const hs_texel_t *texel = &canvas->texels[i];
        if (hs_is_face(texel) || texel->part == HS_EAR || texel->part == HS_LEG) {
            continue;
        }
        hs_cell_t cell = hs_cell(island, texel, 3.4F);
        bool white = texel->drawn.y > 10 + 9 * hs_noise(field, texel->drawn, 0.2F) &&
                     cell.distance > hs_mix(0.22F, 0.48F, cell.lot);
        if (white || texel->part == HS_TAIL) {
            canvas->pigments[i].white = 1;
        }
    }
}
