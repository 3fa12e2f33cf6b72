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
iris_colour(const hs_catalogue_t *catalogue, const hs_horse_t *horse, int side)
{
    const hs_gene_t *gene = hs_catalogue_find(catalogue, IRIS_KEYS[side]);
    for (size_t i = 0; i < G_N_ELEMENTS(IRISES); i++) {
        int allele = hs_gene_allele(gene, IRISES[i].allele);
        if (horse->pairs[gene->index] == hs_pair(allele, allele)) {
            return IRISES[i].colour;
        }
    }
    return BROWN;
}

void
hs_paint_eyes(const hs_catalogue_t *catalogue, const hs_horse_t *horse, const hs_layer_t *layers,
              size_t num_layers, const hs_mesh_t *body, hs_coat_t *coat)
{
    eyes_t eyes = { { iris_colour(catalogue, horse, LEFT), iris_colour(catalogue, horse, RIGHT) },
                    EYE_WHITE };
    for (size_t i = 0; i < num_layers; i++) {
        if (strcmp(layers[i].gene->key, "dhampir") == 0) {
            eyes = (eyes_t){ { RED, RED }, GLOWING };
        }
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
