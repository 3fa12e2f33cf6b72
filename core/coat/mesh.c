#include "core/coat/mesh.h"

#include <string.h>

#include "core/coat/noise.h"

enum { X, Y, Z, TEXELS_PER_UNIT = 2, HAIR_SEED = 0x4A18, MOTTLE_SEED = 0x9EA1 };

const hs_box_t hs_boxes[HS_NUM_BOXES] = {
    { HS_LEG, { 4, 11, 4 }, false, { 25.36F, 0, -5 }, { 29.36F, 11, -1 }, 0, 0 },
    { HS_LEG, { 4, 11, 4 }, false, { 25.36F, 0, 1 }, { 29.36F, 11, 5 }, 16, 0 },
    { HS_LEG, { 4, 11, 4 }, false, { 7.46F, 0, -5 }, { 11.46F, 11, -1 }, 32, 0 },
    { HS_LEG, { 4, 11, 4 }, false, { 7.46F, 0, 1 }, { 11.46F, 11, 5 }, 48, 0 },
    { HS_BODY, { 22, 10, 10 }, false, { 7.46F, 10.99F, -5 }, { 29.46F, 20.99F, 5 }, 0, 32 },
    { HS_NECK, { 7, 12, 4 }, true, { 22.13F, 13.79F, -1.95F }, { 34.2F, 27.69F, 2.05F }, 0, 33 },
    { HS_HEAD, { 7, 5, 6 }, true, { 28.13F, 24.19F, -3 }, { 36.7F, 32.02F, 3 }, 0, 17 },
    { HS_MUZZLE, { 5, 5, 4 }, true, { 34.2F, 21.69F, -2 }, { 41.03F, 28.52F, 2 }, 28, 19 },
    { HS_MANE, { 2, 16, 2 }, true, { 20.89F, 18.16F, -1 }, { 30.63F, 33.02F, 1 }, 56, 33 },
    { HS_TAIL, { 4, 14, 3 }, true, { 0, 5.87F, -1.5F }, { 10.46F, 19.99F, 1.5F }, 42, 33 },
    { HS_EAR, { 1, 3, 2 }, true, { 30.13F, 30.65F, -2.55F }, { 32.5F, 33.75F, -0.55F }, 48, 25 },
    { HS_EAR, { 1, 3, 2 }, true, { 30.13F, 30.65F, 0.55F }, { 32.5F, 33.75F, 2.55F }, 56, 25 },
};

/* How a face lies on its box: the corner at its top left on the sheet, as fractions of the box,
 * and the axes that its columns and rows run along, away from that corner. */
typedef struct {
    float corner[3];
    int across, down;
} unfolding_t;

static const unfolding_t UNFOLDINGS[HS_NUM_FACES] = {
    [HS_FACE_RIGHT] = { { 0, 1, 1 }, X, Y }, [HS_FACE_NOSE] = { { 1, 1, 1 }, Z, Y },
    [HS_FACE_LEFT] = { { 1, 1, 0 }, X, Y },  [HS_FACE_TAIL] = { { 0, 1, 0 }, Z, Y },
    [HS_FACE_TOP] = { { 0, 1, 1 }, Z, X },   [HS_FACE_BOTTOM] = { { 0, 0, 1 }, Z, X },
};

/* Turns a direction of the box by its tilt of 30 degrees, nose down. */
static hs_point_t
turn(const hs_box_t *box, const float direction[3])
{
    float cosine = box->tilted ? 0.8660254F : 1, sine = box->tilted ? 0.5F : 0;
    return (hs_point_t){ direction[X] * cosine + direction[Y] * sine,
                         direction[Y] * cosine - direction[X] * sine, direction[Z] };
}

static hs_point_t
on_bounds(const hs_box_t *box, const float fractions[3])
{
    return (hs_point_t){ hs_mix(box->low[X], box->high[X], fractions[X]),
                         hs_mix(box->low[Y], box->high[Y], fractions[Y]),
                         hs_mix(box->low[Z], box->high[Z], fractions[Z]) };
}

static hs_point_t
on_box(const hs_box_t *box, const float fractions[3])
{
    float from_centre[3];
    for (int axis = X; axis <= Z; axis++) {
        from_centre[axis] = (fractions[axis] - 0.5F) * (float) box->size[axis];
    }
    hs_point_t centre = on_bounds(box, (float[]){ 0.5F, 0.5F, 0.5F });
    hs_point_t offset = turn(box, from_centre);
    return (hs_point_t){ centre.x + offset.x, centre.y + offset.y, centre.z + offset.z };
}

/* The direction into the box from a face's corner. */
static hs_point_t
edge(const hs_box_t *box, const unfolding_t *unfolding, int axis, float length)
{
    float direction[3] = { 0 };
    direction[axis] = unfolding->corner[axis] > 0 ? -length : length;
    return turn(box, direction);
}

/* The four walls make a strip, with the top and bottom above it. */
static hs_face_t
unfold(const hs_box_t *box, hs_horse_side_t side)
{
    const unfolding_t *unfolding = &UNFOLDINGS[side];
    int length = box->size[X], width = box->size[Z];
    int columns[HS_NUM_FACES] = { 0,      length,        length + width, 2 * length + width,
                                  length, length + width };
    int across = unfolding->across, down = unfolding->down;
    return (hs_face_t){
        .corner = on_box(box, unfolding->corner),
        .across = edge(box, unfolding, across, (float) box->size[across]),
        .down = edge(box, unfolding, down, (float) box->size[down]),
        .normal = edge(box, unfolding, X + Y + Z - across - down, -1),
        .column = (box->column + columns[side]) * TEXELS_PER_UNIT,
        .row = (box->row + (down == Y ? length : 0)) * TEXELS_PER_UNIT,
        .width = box->size[across] * TEXELS_PER_UNIT,
        .height = box->size[down] * TEXELS_PER_UNIT,
    };
}

static bool
between(float value, float low, float high)
{
    return value > low && value < high;
}

static hs_tissue_t
feature_of(const hs_texel_t *texel)
{
    bool cheek = texel->side == HS_FACE_LEFT || texel->side == HS_FACE_RIGHT;
    if (texel->part == HS_HEAD && cheek && between(texel->fy, 0.6F, 0.8F) &&
        between(texel->fx * 14, 7, 11)) {
        return texel->fx * 14 > 9 ? HS_IRIS : HS_EYE_WHITE;
    }
    if (texel->part == HS_MUZZLE && texel->side == HS_FACE_NOSE && between(texel->fy, 0.6F, 0.8F) &&
        between(fabsf(texel->at.z), 0.5F, 1.5F)) {
        return HS_NOSTRIL;
    }
    return texel->part == HS_LEG && texel->fy < 0.09F ? HS_HOOF : HS_HAIR;
}

/* Long hair falls in strands; the short coat has only a faint lie. */
static float
shading_of(const hs_texel_t *texel)
{
    if (texel->feature == HS_HOOF || texel->feature == HS_NOSTRIL) {
        return texel->feature == HS_HOOF ? 0.68F : 0.5F;
    }
    bool long_hair = hs_is_long_hair(texel);
    float column = texel->column, row = texel->row;
    hs_point_t strand = texel->part == HS_MANE ? (hs_point_t){ column / 4, row, 0 }
                        : long_hair            ? (hs_point_t){ column, row / 7, 0 }
                                               : (hs_point_t){ column / 3, row / 2, 0 };
    /* A few distinct tones keep the pictures small. */
    float tone = (float) (int) (hs_noise(HAIR_SEED, strand, 1) * 3);
    return 0.96F - tone * (long_hair ? 0.075F : 0.018F);
}

static float
medial_of(const hs_box_t *box, hs_horse_side_t side)
{
    if (box->part != HS_LEG) {
        return 0;
    }
    if (side != HS_FACE_LEFT && side != HS_FACE_RIGHT) {
        return 0.5F;
    }
    return (side == HS_FACE_LEFT) == (box->low[Z] > 0) ? 1 : 0;
}

static hs_texel_t
make_texel(const hs_box_t *box, hs_horse_side_t side, const hs_face_t *face, int column, int row)
{
    const unfolding_t *unfolding = &UNFOLDINGS[side];
    float fractions[3];
    memcpy(fractions, unfolding->corner, sizeof fractions);
    float *across = &fractions[unfolding->across], *down = &fractions[unfolding->down];
    *across = fabsf(*across - ((float) column + 0.5F) / (float) face->width);
    *down = fabsf(*down - ((float) row + 0.5F) / (float) face->height);
    hs_texel_t texel = {
        .at = on_bounds(box, fractions),
        .drawn = on_box(box, fractions),
        .fx = fractions[X],
        .fy = fractions[Y],
        .medial = medial_of(box, side),
        .part = (uint8_t) box->part,
        .box = (uint8_t) (box - hs_boxes),
        .side = (uint8_t) side,
        .leg = (uint8_t) (box->part == HS_LEG ? box - hs_boxes : 0),
        .column = (uint8_t) (face->column + column),
        .row = (uint8_t) (face->row + row),
    };
    texel.feature = (uint8_t) feature_of(&texel);
    texel.shading = shading_of(&texel);
    texel.mottle = hs_noise(MOTTLE_SEED, texel.at, 0.38F);
    return texel;
}

void
hs_mesh_init(hs_mesh_t *self)
{
    /* Near the golden section of the texels and prime to their number, so it picks evenly. */
    enum { STRIDE = 7357 };
    memset(self->on_sheet, -1, sizeof self->on_sheet);
    int made = 0, sampled = 0, others = HS_SAMPLE_TEXELS;
    for (int f = 0; f < HS_NUM_BOXES * HS_NUM_FACES; f++) {
        const hs_box_t *box = &hs_boxes[f / HS_NUM_FACES];
        hs_horse_side_t side = f % HS_NUM_FACES;
        hs_face_t face = self->faces[f] = unfold(box, side);
        for (int i = 0; i < face.width * face.height; i++) {
            int index = made++ * STRIDE % HS_NUM_TEXELS < HS_SAMPLE_TEXELS ? sampled++ : others++;
            hs_texel_t texel = make_texel(box, side, &face, i % face.width, i / face.width);
            self->texels[index] = texel;
            self->on_sheet[texel.row][texel.column] = (int16_t) index;
        }
    }
}

float
hs_face_mask(const hs_texel_t *texel, float reach)
{
    if (texel->part != HS_HEAD) {
        return 0;
    }
    float distance = hs_length(hs_length(texel->at.x - 34.13F, texel->at.y - 30.3F), texel->at.z);
    return 1 - hs_smooth(distance / reach);
}
