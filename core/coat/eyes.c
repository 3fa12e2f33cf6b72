#include "core/coat/eyes.h"

enum { BROWN = 0x24140C, MID_BLUE = 0x4686C8, RED = 0xB4131B, EYE_WHITE = 0xDCD8D2 };

/* An iris is two texels by two, so a sector is a set of these, as one faces the eye. */
enum { UL = 1, UR = 2, LL = 4, LR = 8, WHOLE_IRIS = 15, NUM_QUARTERS = 4, NUM_WEDGES = 12 };

typedef struct {
    const char *allele;
    uint32_t meaning;
} allele_t;

static const allele_t HUES[] = {
    { "Brn", BROWN },      { "Grn", 0x4C8A48 },   { "Gld", 0xC8901C },  { "DBl", 0x24488C },
    { "MBl", MID_BLUE },   { "LBl", 0x7CB4E0 },   { "Wht", 0xF0F0F0 },  { "Red", RED },
    { "Blk", 0x050505 },   { "green", 0x4E8B3C }, { "blue", 0x4A79C4 }, { "brown", 0x6B4A2A },
    { "hazel", 0x9A7B3F }, { "gold", 0xD9A62B },  { NULL, BROWN },
};

/* The first NUM_WEDGES are in the order of the game's wedges, of which four have no allele. */
static const allele_t SECTORS[] = {
    { "Top", UL | UR },
    { "Bot", LL | LR },
    { "Lf", UL | LL },
    { "Rt", UR | LR },
    { "UL", UL },
    { "UR", UR },
    { "LL", LL },
    { "LR", LR },
    { "", WHOLE_IRIS ^ UL },
    { "", WHOLE_IRIS ^ UR },
    { "", WHOLE_IRIS ^ LL },
    { "", WHOLE_IRIS ^ LR },
    { "URLL", UR | LL },
    { "ULLR", UL | LR },
    { NULL, 0 },
};

enum { RIGHT, LEFT, THIRD, NUM_EYES };

typedef struct {
    const char *iris, *sector, *sector_colour, *sclera, *iris_glow, *sclera_glow;
} loci_t;

static const loci_t LOCI[] = {
    [RIGHT] = { "eye_colour_right", "eye_sector_right", "eye_sector_colour_right",
                "eye_sclera_right", "eye_glow_iris_right", "eye_glow_sclera_right" },
    [LEFT] = { "eye_colour_left", "eye_sector_left", "eye_sector_colour_left", "eye_sclera_left",
               "eye_glow_iris_left", "eye_glow_sclera_left" },
};

static const char SECTORAL[] = "magic_sectoral_heterochromia";

typedef struct {
    hs_tint_t colour;
    bool invisible; /* the coat shows instead */
} spot_t;

typedef struct {
    spot_t iris[NUM_QUARTERS], sclera;
} eye_t;

bool
hs_eyes_draw(const hs_gene_t *gene)
{
    return hs_gene_is_as_built(gene) &&
           (gene->kind == HS_KIND_EYE || strcmp(gene->key, "tiger_eye") == 0 ||
            strcmp(gene->key, SECTORAL) == 0);
}

static uint32_t
meaning_of(const allele_t *table, const char *allele)
{
    while (table->allele != NULL && strcmp(table->allele, allele) != 0) {
        table++;
    }
    return table->meaning;
}

static spot_t
locus_colour(const hs_layer_t *horse, const char *key, uint32_t plain)
{
    g_auto(hs_layer_t) locus = hs_layer_of(horse, key, HS_SHOWN_COPY);
    if (!hs_layer_shows(&locus)) {
        return (spot_t){ hs_hex(plain), false };
    }
    const char *allele = hs_layer_allele(&locus, 0);
    return (spot_t){ strcmp(allele, "Cha") == 0 ? hs_layer_colour(&locus, "eye_chaos")
                                                : hs_hex(meaning_of(HUES, allele)),
                     strcmp(allele, "Inv") == 0 };
}

static void
fill(eye_t *eye, uint32_t quarters, spot_t spot)
{
    for (int quarter = 0; quarter < NUM_QUARTERS; quarter++) {
        if (quarters >> quarter & 1) {
            eye->iris[quarter] = spot;
        }
    }
}

static eye_t
natural_eye(const hs_layer_t *horse, const loci_t *loci)
{
    eye_t eye = { .sclera = locus_colour(horse, loci->sclera, EYE_WHITE) };
    fill(&eye, WHOLE_IRIS, locus_colour(horse, loci->iris, BROWN));
    g_auto(hs_layer_t) sector = hs_layer_of(horse, loci->sector, HS_SHOWN_COPY);
    if (hs_layer_shows(&sector)) {
        fill(&eye, meaning_of(SECTORS, hs_layer_allele(&sector, 0)),
             locus_colour(horse, loci->sector_colour, MID_BLUE));
    }
    return eye;
}

/* The first copy colours the iris and chooses the wedges, which the second colours. */
static void
split_iris(eye_t *eye, const hs_layer_t *horse, int side)
{
    uint32_t quarters = WHOLE_IRIS;
    for (int slot = 0; slot < 2; slot++) {
        g_auto(hs_layer_t) copy = hs_layer_of(horse, SECTORAL, slot);
        const char *allele = hs_layer_allele(&copy, slot);
        hs_tint_t colour = strcmp(allele, "chaos") == 0 ? hs_layer_colour(&copy, "chaos")
                                                        : hs_hex(meaning_of(HUES, allele));
        fill(eye, quarters, (spot_t){ colour, false });
        int step = side == LEFT ? 1 + hs_layer_category(&copy, "wedge_step") : 0;
        quarters = SECTORS[(hs_layer_category(&copy, "wedge") + step) % NUM_WEDGES].meaning;
    }
}

static spot_t
lit(spot_t spot, bool glows, float gilding)
{
    hs_tint_t colour = glows ? hs_glowing(spot.colour) : spot.colour;
    return (spot_t){ hs_tint_mix(colour, hs_hex(HS_GLOWING_GOLD), gilding),
                     spot.invisible && gilding == 0 };
}

static eye_t
side_eye(const hs_layer_t *horse, int side)
{
    eye_t eye = natural_eye(horse, &LOCI[side]);
    if (hs_layer_has(horse, "dhampir")) {
        fill(&eye, WHOLE_IRIS, (spot_t){ hs_hex(RED), false });
        eye.sclera = (spot_t){ hs_hex(0xFFFFFF), false };
    }
    if (hs_layer_has(horse, SECTORAL)) {
        split_iris(&eye, horse, side);
    }
    bool light = hs_layer_has(horse, "light") && hs_layer_copies(horse, "light", "Lteye") > 0;
    float gilding = hs_layer_has(horse, "shadowcreature") ? 0.94F : light ? 0.92F : 0;
    bool glows = hs_layer_has(horse, LOCI[side].iris_glow);
    for (int quarter = 0; quarter < NUM_QUARTERS; quarter++) {
        eye.iris[quarter] = lit(eye.iris[quarter], glows, gilding);
    }
    eye.sclera = lit(eye.sclera, hs_layer_has(horse, LOCI[side].sclera_glow), gilding);
    return eye;
}

/* A copy of one eye, half of each, or a plain one of its own. */
static eye_t
third_eye(const hs_layer_t *locus, const eye_t eyes[2])
{
    eye_t eye = eyes[hs_layer_is(locus, "third-eye-right") ? RIGHT : LEFT];
    if (hs_layer_is(locus, "third-eye-mix")) {
        eye.iris[0] = eyes[RIGHT].iris[0];
        eye.iris[2] = eyes[RIGHT].iris[2];
    } else if (hs_layer_is(locus, "third-eye-defined")) {
        fill(&eye, WHOLE_IRIS, (spot_t){ hs_hex(BROWN), false });
        eye.sclera = (spot_t){ hs_hex(EYE_WHITE), false };
    }
    return eye;
}

/* NULL off the eyes. The head is 14 texels long. */
static const spot_t *
spot_at(const hs_texel_t *texel, const eye_t eyes[NUM_EYES], bool has_third)
{
    float forward = texel->fx * 14;
    if (hs_is_eye(texel)) {
        bool left = texel->side == HS_FACE_LEFT;
        const eye_t *eye = &eyes[left ? LEFT : RIGHT];
        int quarter = ((forward > 10) != left) + 2 * (texel->fy < 0.7F);
        return texel->feature == HS_IRIS ? &eye->iris[quarter] : &eye->sclera;
    }
    if (!has_third || texel->part != HS_HEAD || texel->side != HS_FACE_TOP ||
        fabsf(forward - 11) > 1 || fabsf(texel->at.z) > 1.5F) {
        return NULL;
    }
    return fabsf(texel->at.z) < 0.5F ? &eyes[THIRD].iris[(texel->at.z < 0) + 2 * (forward > 11)]
                                     : &eyes[THIRD].sclera;
}

void
hs_paint_eyes(const hs_layer_t *horse, const hs_mesh_t *body, hs_coat_t *coat)
{
    eye_t eyes[NUM_EYES] = { side_eye(horse, RIGHT), side_eye(horse, LEFT) };
    g_auto(hs_layer_t) third = hs_layer_of(horse, "eye_third", HS_SHOWN_COPY);
    eyes[THIRD] = third_eye(&third, eyes);
    for (size_t i = 0; i < HS_NUM_TEXELS; i++) {
        const spot_t *spot = spot_at(&body->texels[i], eyes, hs_layer_shows(&third));
        if (spot != NULL && !spot->invisible) {
            coat->texels[i] = hs_rgb(spot->colour);
        }
    }
}
