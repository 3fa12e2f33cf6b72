/* The masks and ops of the game's gene files: language.c has the one table of their parameters,
 * which the reader checks against and the painter fills. */
#pragma once

#include "core/catalogue/gene.h"
#include "core/coat/canvas.h"
#include "core/layers/outline.h"

/* What a parameter's words stand for. */
enum { HS_X, HS_Y, HS_Z, HS_BY_NOISE, HS_BY_CELL, HS_BY_CELL_ID };
enum { HS_PART_SPACE, HS_LOCAL_SPACE, HS_BODY_SPACE, HS_UNITS_SPACE };
enum { HS_SIDE_PLANE, HS_TOP_PLANE, HS_FRONT_PLANE };
enum { HS_ROUND_SPOT, HS_HEART_SPOT };
enum { HS_FBM, HS_RIDGED, HS_BILLOW };
enum { HS_SINE, HS_TRIANGLE, HS_SAW };
enum { HS_FROM_WALL, HS_FROM_CENTROID };
enum { HS_MEET, HS_SLICE, HS_STRETCH };
enum { HS_NONZERO, HS_EVEN_ODD };
enum { HS_MITER_JOIN, HS_ROUND_JOIN, HS_BEVEL_JOIN };
enum { HS_DARKNESS, HS_RED_PIGMENT, HS_BLACK_PIGMENT, HS_TOTAL_PIGMENT };
enum { HS_REDNESS, HS_GREENNESS, HS_BLUENESS, HS_DARK, HS_LIGHT, HS_WHITENESS, HS_SATURATION };
enum { HS_FROM_ANY, HS_FROM_ABOVE, HS_FROM_BELOW, HS_FROM_AHEAD, HS_FROM_BEHIND };

/* One mask's or op's parameters on one horse, under the game's names. A flag is 0 or 1. */
typedef struct {
    float amount, amplitude, angle, arc, black, blackTint, blue, bulb, chance, clumpScale, clumping,
        curl, dash, dashOffset, density, drop, duty, edge0, edge1, from, gain, gap, green,
        halfWidth, high, hue, hueSpan, hueSpread, inner, is, keepBlack, keepRed, lacunarity, length,
        lightness, low, miterLimit, octaves, offset, offsetX, offsetY, offsetZ, opacity, options,
        originU, originV, outer, phase, radius, red, round, sag, saturation, scale, size, sizeU,
        sizeV, softness, spacing, spread, strength, stretch, thickness, threshold, to, turns, twist,
        vary, vertexWeight, warp, wavelength, width, wobble;
    int across, align, axis, cap, channel, closed, curve, fill, fillRule, fit, flipY, join, measure,
        mirror, plane, shape, space, spreadFrom;
    uint32_t seed;
    const hs_tint_t *colours; /* `color` or `colors` */
    size_t num_colours;
    const hs_outline_t *outline; /* `d`, or `points` */
    hs_flat_t view_low, view_size;
} hs_arguments_t;

/* One texel under a layer. */
typedef struct {
    const hs_texel_t *texel;
    hs_pigment_t *pigment;
    hs_paint_t under;  /* what the layer reads: the coat before its gene, unless it is `over` */
    hs_paint_t *paint; /* that coat with the gene's changes so far */
} hs_site_t;

/* From 0 to 1. */
typedef float hs_layer_mask_t(const hs_arguments_t *given, const hs_site_t *site);
typedef void hs_layer_op_t(const hs_arguments_t *given, const hs_site_t *site, float coverage);

typedef enum {
    HS_TAKES_NUMBER, /* or a knob, or one for each dose */
    HS_TAKES_SEED,
    HS_TAKES_WORD,
    HS_TAKES_FLAG,
    HS_TAKES_OTHER /* colours, regions and drawings, which have readers of their own */
} hs_takes_t;

typedef struct {
    const char *name;
    hs_takes_t takes;
    size_t offset;     /* in hs_arguments_t */
    float usual;       /* the default; NaN where absence has a meaning */
    float least, most; /* a number is held within these when it paints */
    const char *const *words;
    int first_word; /* what the first of them stands for */
} hs_layer_parameter_t;

typedef enum {
    HS_IS_BAND = 1,      /* its `to` may not be below its `from` */
    HS_READS_COAT = 2,   /* and so cannot glow */
    HS_READS_COLOUR = 4, /* which a natural gene does not have yet */
    HS_TAKES_NO_PARTS = 8,
    HS_IS_ITS_PARTS = 16, /* elsewhere it is 0, where other masks are passed over */
    HS_SETS_PAINT = 32    /* so it cannot be `over` */
} hs_element_trait_t;

enum { HS_MAX_PARAMETERS = 22 };

/* A kind of mask or op. */
typedef struct {
    const char *name;
    hs_layer_mask_t *mask;
    hs_layer_op_t *op;
    hs_paint_phase_t phase; /* of an op */
    unsigned traits;
    unsigned cost;                          /* at most, in rough nanoseconds for a texel */
    const hs_layer_parameter_t *parameters; /* in the game's order, up to one without a name */
} hs_element_type_t;

/* Each ends with a type that has no name. */
extern const hs_element_type_t hs_mask_types[], hs_op_types[];

/* In any letter case; NULL if there is none. */
const hs_element_type_t *hs_element_type(const hs_element_type_t *types, const char *name);
typedef struct {
    const char *names[HS_MAX_PARAMETERS + 5]; /* NULL-ended */
} hs_field_names_t;

/* All that a mask or op of the type may hold. */
hs_field_names_t hs_element_fields(const hs_element_type_t *type);
/* Its place among the type's parameters, or -1. */
int hs_parameter_place(const hs_element_type_t *type, const char *name);

/* body_masks.c */
hs_layer_mask_t hs_mask_all, hs_mask_axis, hs_mask_centerline, hs_mask_normal, hs_mask_edge,
    hs_mask_choice;
/* noise_masks.c */
hs_layer_mask_t hs_mask_noise, hs_mask_patches, hs_mask_fractal, hs_mask_strokes, hs_mask_stripes;
/* cell_masks.c */
hs_layer_mask_t hs_mask_spots, hs_mask_rings, hs_mask_speckle, hs_mask_crackle, hs_mask_dapples;
/* figure_masks.c */
hs_layer_mask_t hs_mask_waves, hs_mask_goo, hs_mask_spiral, hs_mask_fan, hs_mask_path, hs_mask_svg;
/* coat_masks.c */
hs_layer_mask_t hs_mask_pigment, hs_mask_luma;
/* ops.c */
hs_layer_op_t hs_op_toward, hs_op_ramp, hs_op_palette, hs_op_tint, hs_op_flat, hs_op_invert,
    hs_op_dilute, hs_op_restrict, hs_op_set_pigment, hs_op_whiten;
