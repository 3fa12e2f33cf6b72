/* The game's horse: twelve boxes whose faces are laid out on a sheet of texels. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    HS_SHEET_SIDE = 128,
    HS_NUM_TEXELS = 11904,
    /* The first texels are spread evenly over the horse, so they can stand for the whole. */
    HS_SAMPLE_TEXELS = 744,
    HS_NUM_LEGS = 4
};

typedef enum { HS_BODY, HS_NECK, HS_HEAD, HS_MUZZLE, HS_MANE, HS_TAIL, HS_EAR, HS_LEG } hs_region_t;

/* The legs come first, in the game's order. */
enum {
    HS_LEFT_FRONT_BOX,
    HS_RIGHT_FRONT_BOX,
    HS_LEFT_HIND_BOX,
    HS_RIGHT_HIND_BOX,
    HS_BODY_BOX,
    HS_NECK_BOX,
    HS_HEAD_BOX,
    HS_MUZZLE_BOX,
    HS_MANE_BOX,
    HS_TAIL_BOX,
    HS_LEFT_EAR_BOX,
    HS_RIGHT_EAR_BOX,
    HS_NUM_BOXES
};

typedef struct {
    hs_region_t part;
    int size[3];
    bool tilted;
    float low[3], high[3]; /* the upright bounds */
    int column, row;       /* on the sheet, in units */
} hs_box_t;

extern const hs_box_t hs_boxes[HS_NUM_BOXES];

static inline float
hs_box_middle(const hs_box_t *self, int axis)
{
    return (self->low[axis] + self->high[axis]) / 2;
}

typedef enum {
    HS_FACE_RIGHT,
    HS_FACE_NOSE,
    HS_FACE_LEFT,
    HS_FACE_TAIL,
    HS_FACE_TOP,
    HS_FACE_BOTTOM,
    HS_NUM_FACES
} hs_horse_side_t;

typedef enum { HS_HAIR, HS_HOOF, HS_NOSTRIL, HS_IRIS, HS_EYE_WHITE } hs_tissue_t;

/* In units of two texels: x from tail to nose, y up from the soles, z to the horse's right. */
typedef struct {
    float x, y, z;
} hs_point_t;

typedef struct {
    hs_point_t at;    /* on the part's upright bounds, where the game's formulas read it */
    hs_point_t drawn; /* on the tilted box, so that a patch runs unbroken from part to part */
    float fx, fy;     /* 0 to 1 within the part, rear to front and bottom to top */
    float medial;     /* 1 on the inside of a leg, 0 on its outside and off the legs */
    float shading;    /* the white horse that shows through the paint, 0 to 1 */
    float mottle;     /* a soft noise from 0 to 1, the same on every horse */
    uint8_t part;     /* hs_region_t */
    uint8_t box;      /* its place in hs_boxes */
    uint8_t side;     /* hs_horse_side_t */
    uint8_t feature;  /* hs_tissue_t */
    uint8_t leg;      /* left front, right front, left hind, right hind */
    uint8_t column, row;
} hs_texel_t;

/* A rectangle of the sheet and where it is drawn. */
typedef struct {
    hs_point_t corner, across, down, normal;
    int column, row, width, height;
} hs_face_t;

typedef struct {
    hs_texel_t texels[HS_NUM_TEXELS];
    int16_t on_sheet[HS_SHEET_SIDE][HS_SHEET_SIDE]; /* by row and column: a texel, or -1 */
    hs_face_t faces[HS_NUM_BOXES * HS_NUM_FACES];
} hs_mesh_t;

void hs_mesh_init(hs_mesh_t *self);

static inline bool
hs_is_long_hair(const hs_texel_t *texel)
{
    return texel->part == HS_MANE || texel->part == HS_TAIL;
}

static inline bool
hs_is_face(const hs_texel_t *texel)
{
    return texel->part == HS_HEAD || texel->part == HS_MUZZLE;
}

static inline bool
hs_is_eye(const hs_texel_t *texel)
{
    return texel->feature == HS_IRIS || texel->feature == HS_EYE_WHITE;
}

/* 1 on the forehead, falling to 0 at `reach` units from it and off the head. */
float hs_face_mask(const hs_texel_t *texel, float reach);
