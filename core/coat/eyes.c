#include "core/coat/eyes.h"

enum {
    BROWN = 0x24140C,
    GREEN = 0x4C8A48,
    GOLD = 0xC8901C,
    MID_BLUE = 0x4686C8,
    LIGHT_BLUE = 0x7CB4E0,
    RED = 0xB4131B,
    EYE_WHITE = 0xDCD8D2,
    GLOWING = 0xFFFFFF
};

static const struct {
    const char *allele;
    uint32_t colour;
} IRISES[] = {
    { "Grn", GREEN },      { "Gld", GOLD },     { "DBl", 0x24488C }, { "MBl", MID_BLUE },
    { "LBl", LIGHT_BLUE }, { "Wht", 0xF0F0F0 }, { "Red", RED },      { "Blk", 0x050505 }
};

enum { LEFT, RIGHT };

static const char *const IRIS_KEYS[] = { "eye_colour_left", "eye_colour_right" };

typedef struct {
    uint32_t irises[2], white;
} eyes_t;

bool
hs_eyes_draw(const hs_gene_t *gene)
{
    return strcmp(gene->key, "tiger_eye") == 0 || strcmp(gene->key, IRIS_KEYS[LEFT]) == 0 ||
           strcmp(gene->key, IRIS_KEYS[RIGHT]) == 0;
}

static uint32_t
inherited_iris(const hs_catalogue_t *catalogue, const hs_horse_t *horse, int side)
{
    if (hs_horse_outcome(horse, hs_catalogue_find(catalogue, "tiger_eye"))->shows) {
        return GOLD;
    }
    const hs_gene_t *gene = hs_catalogue_find(catalogue, IRIS_KEYS[side]);
    for (size_t i = 0; i < G_N_ELEMENTS(IRISES); i++) {
        int allele = hs_gene_allele(gene, IRISES[i].allele);
        if (horse->pairs[gene->index] == hs_pair(allele, allele)) {
            return IRISES[i].colour;
        }
    }
    return BROWN;
}

/* The iris that a dilution or Dhampir asks for, or 0. */
static uint32_t
forced_iris(const hs_layer_t *layer)
{
    if (hs_layer_is(layer, "double-dilute") || hs_layer_is(layer, "classic-pearl")) {
        bool mixed = hs_layer_copies(layer, "matp", "Cr") && hs_layer_copies(layer, "matp", "prl");
        return mixed ? GREEN : LIGHT_BLUE;
    }
    if (hs_layer_is(layer, "champagne")) {
        float value = hs_layer_value(layer, "eye");
        return value < 0.40F ? GOLD : value < 0.92F ? BROWN : GREEN;
    }
    return hs_layer_is(layer, "sunshine")             ? GOLD
           : strcmp(layer->gene->key, "dhampir") == 0 ? RED
                                                      : 0;
}

/* Frame and splash always bring blue eyes; KIT does when the horse has enough white. */
static void
turn_blue(eyes_t *eyes, const hs_layer_t *layer, float white_score)
{
    if (hs_gene_value(layer->gene, "eye_spread") < 0 ||
        (layer->brush == hs_paint_kit && hs_white_score(layer) < 0.55F && white_score < 0.62F)) {
        return;
    }
    int first = hs_layer_value(layer, "eye_first") < 0.5F ? RIGHT : LEFT;
    eyes->irises[first] = MID_BLUE;
    if (hs_layer_value(layer, "eye_spread") < 0.62F) {
        eyes->irises[1 - first] = MID_BLUE;
    }
}

void
hs_paint_eyes(const hs_catalogue_t *catalogue, const hs_horse_t *horse, const hs_layer_t *layers,
              size_t num_layers, const hs_mesh_t *body, hs_coat_t *coat)
{
    eyes_t eyes = { { inherited_iris(catalogue, horse, LEFT),
                      inherited_iris(catalogue, horse, RIGHT) },
                    EYE_WHITE };
    float white_score = 0;
    for (size_t i = 0; i < num_layers; i++) {
        white_score += hs_white_score(&layers[i]);
    }
    for (size_t i = 0; i < num_layers; i++) {
        uint32_t iris = forced_iris(&layers[i]);
        if (iris != 0) {
            eyes = (eyes_t){ { iris, iris }, iris == RED ? GLOWING : EYE_WHITE };
        }
        turn_blue(&eyes, &layers[i], white_score);
    }
    const hs_texel_t *texels = body->texels;
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        if (hs_is_eye(&texels[i])) {
            uint32_t hex = texels[i].feature == HS_EYE_WHITE
                               ? eyes.white
                               : eyes.irises[texels[i].side == HS_FACE_LEFT ? LEFT : RIGHT];
            coat->texels[i] =
                (hs_rgb_t){ (uint8_t) (hex >> 16), (uint8_t) (hex >> 8), (uint8_t) hex };
        }
    }
}
