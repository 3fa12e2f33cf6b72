#include "core/layers/language.h"

#include "core/text/node.h"
#include "core/text/strings.h"

/* Far beyond any horse, and small enough that products of a few stay finite. */
#define HUGE_NUMBER 1e6F
#define SMALLEST_SCALE 0.05F

#define FIELD(name, takes) #name, takes, .offset = offsetof(hs_arguments_t, name)
#define WITHIN(name, usual, least, most)                                                           \
    {                                                                                              \
        FIELD(name, HS_TAKES_NUMBER), usual, least, most                                           \
    }
#define NUMBER(name, usual) WITHIN(name, usual, -HUGE_NUMBER, HUGE_NUMBER)
#define AT_LEAST(name, usual, least) WITHIN(name, usual, least, HUGE_NUMBER)
#define SCALE(name, usual) AT_LEAST(name, usual, SMALLEST_SCALE)
#define SHARE(name, usual) WITHIN(name, usual, 0, 1)
#define SOFTNESS(usual) AT_LEAST(softness, usual, 1e-6F)
#define SEED                                                                                       \
    {                                                                                              \
        FIELD(seed, HS_TAKES_SEED)                                                                 \
    }
#define FLAG(name, usual)                                                                          \
    {                                                                                              \
        FIELD(name, HS_TAKES_FLAG), usual                                                          \
    }
#define WORD(name, usual, first, ...)                                                              \
    {                                                                                              \
        FIELD(name, HS_TAKES_WORD), usual, .words = HS_NAMES(__VA_ARGS__), .first_word = (first)   \
    }
#define CHOICE(name, ...) WORD(name, 0, 0, __VA_ARGS__)
#define OTHER(name)                                                                                \
    {                                                                                              \
#name, .takes = HS_TAKES_OTHER                                                             \
    }

#define AXIS(name, usual) WORD(name, usual, HS_X, "X", "Y", "Z")
#define SPACE CHOICE(space, "part", "local", "body", "units")
#define PLANE                                                                                      \
    CHOICE(plane, "side", "top", "front"),                                                         \
        WORD(space, HS_BODY_SPACE, HS_BODY_SPACE, "body", "units")
#define OFFSETS NUMBER(offsetX, 0), NUMBER(offsetY, 0), NUMBER(offsetZ, 0)
#define READING                                                                                    \
    NUMBER(from, 0.5F), NUMBER(to, 1), NUMBER(spread, 0),                                          \
        CHOICE(spreadFrom, "any", "above", "below", "ahead", "behind")
#define SHADE SHARE(saturation, 0.8F), SHARE(lightness, 0.55F)
#define PULL NUMBER(strength, 100), NUMBER(opacity, 100)

#define PARAMETERS(...) ((const hs_layer_parameter_t[]){ __VA_ARGS__, { 0 } })
#define MASK(name, mask, traits, cost, ...)                                                        \
    {                                                                                              \
#name, mask, NULL, 0, traits, cost, PARAMETERS(__VA_ARGS__)                                \
    }
#define OP(name, op, phase, traits, cost, ...)                                                     \
    {                                                                                              \
#name, NULL, op, phase, (traits) | HS_TAKES_NO_PARTS, cost, PARAMETERS(__VA_ARGS__)        \
    }

const hs_element_type_t hs_mask_types[] = {
    MASK(ALL, hs_mask_all, HS_TAKES_NO_PARTS, 10, { 0 }),
    MASK(PARTS, hs_mask_all, HS_IS_ITS_PARTS, 10, { 0 }),
    MASK(AXIS, hs_mask_axis, HS_IS_BAND, 20, AXIS(axis, HS_Y), SPACE, NUMBER(from, 0),
         NUMBER(to, 1), SOFTNESS(0.15F)),
    MASK(CENTERLINE, hs_mask_centerline, 0, 20, NUMBER(halfWidth, 1), SOFTNESS(0.35F),
         NUMBER(offset, 0)),
    MASK(NORMAL, hs_mask_normal, 0, 40, AXIS(axis, HS_Y),
         WORD(space, HS_BODY_SPACE, HS_LOCAL_SPACE, "local", "body"), SHARE(round, 0),
         NUMBER(from, -1), NUMBER(to, 1)),
    MASK(EDGE, hs_mask_edge, 0, 30, NUMBER(width, 0.6F), SOFTNESS(0.25F)),
    MASK(CHOICE, hs_mask_choice, 0, 30, SEED, AT_LEAST(options, 2, 1), NUMBER(is, 0)),

    MASK(NOISE, hs_mask_noise, 0, 40, SEED, SCALE(scale, 8), NUMBER(low, 0), NUMBER(high, 1)),
    MASK(PATCHES, hs_mask_patches, 0, 40, SEED, SCALE(scale, 6), NUMBER(threshold, 0.5F),
         SOFTNESS(0.12F)),
    MASK(FRACTAL, hs_mask_fractal, 0, 300, SEED, SCALE(scale, 6), WITHIN(octaves, 3, 1, 6),
         AT_LEAST(lacunarity, 2.13F, 1.01F), SHARE(gain, 0.5F), NUMBER(warp, 0),
         CHOICE(shape, "fbm", "ridged", "billow"), NUMBER(threshold, 0.5F), SOFTNESS(0.12F)),
    MASK(STROKES, hs_mask_strokes, 0, 200, SEED, SCALE(spacing, 3), SCALE(length, 12),
         AXIS(axis, HS_X), NUMBER(width, 0.8F), NUMBER(curl, 0.35F), SOFTNESS(0.25F)),
    MASK(STRIPES, hs_mask_stripes, 0, 80, SEED, AT_LEAST(spacing, 3, 0.01F), SHARE(duty, 0.45F),
         NUMBER(warp, 1)),

    MASK(SPOTS, hs_mask_spots, 0, 250, SEED, SCALE(spacing, 4), NUMBER(radius, 0.9F),
         SHARE(vary, 0.5F), NUMBER(chance, 1), SCALE(stretch, 1), AXIS(axis, HS_X),
         CHOICE(shape, "round", "heart"), FLAG(mirror, 0), SHARE(arc, 1), NUMBER(angle, 0), OFFSETS,
         SOFTNESS(0.25F)),
    MASK(RINGS, hs_mask_rings, 0, 250, SEED, SCALE(spacing, 6), NUMBER(radius, 2),
         NUMBER(thickness, 0.6F), SHARE(vary, 0.4F), NUMBER(chance, 1), SHARE(arc, 1), OFFSETS,
         SOFTNESS(0.2F)),
    MASK(SPECKLE, hs_mask_speckle, 0, 250, SEED, AT_LEAST(spacing, 0.7F, 0.02F), SHARE(size, 0.45F),
         SHARE(density, 0.5F), SHARE(clumping, 0), SCALE(clumpScale, 7), SOFTNESS(0.3F)),
    MASK(CRACKLE, hs_mask_crackle, 0, 250, SEED, SCALE(scale, 5), NUMBER(gap, 0.5F),
         NUMBER(warp, 0.35F), NUMBER(chance, 1), SOFTNESS(0.08F),
         CHOICE(measure, "wall", "centroid"), SHARE(vertexWeight, 0)),
    MASK(DAPPLES, hs_mask_dapples, 0, 250, SEED, SCALE(spacing, 3.5F), NUMBER(warp, 0.45F),
         NUMBER(edge0, 0.35F), NUMBER(edge1, 0.78F)),

    MASK(WAVES, hs_mask_waves, HS_IS_BAND, 200, SEED, AXIS(axis, HS_X), AXIS(across, HS_Y),
         CHOICE(shape, "sine", "triangle", "saw"), SPACE, NUMBER(from, 0), NUMBER(to, 1),
         SCALE(wavelength, 8), NUMBER(amplitude, 0.5F), NUMBER(spacing, 0), NUMBER(phase, 0),
         SOFTNESS(0.15F)),
    MASK(GOO, hs_mask_goo, 0, 500, SEED, AXIS(axis, HS_X), AXIS(across, HS_Y), SPACE,
         NUMBER(from, 0.75F), NUMBER(to, 1.6F), SCALE(spacing, 4), AT_LEAST(drop, 3, 0),
         SCALE(width, 1.6F), AT_LEAST(bulb, 1.5F, 0), SHARE(vary, 0.6F), NUMBER(chance, 0.75F),
         NUMBER(wobble, 0.5F), AT_LEAST(sag, 0.6F, 0), SOFTNESS(0.1F)),
    MASK(SPIRAL, hs_mask_spiral, 0, 100, SEED, SCALE(radius, 4), AT_LEAST(turns, 2, 0.25F),
         NUMBER(width, 0.5F), AXIS(axis, HS_Z), NUMBER(offset, 0), SOFTNESS(0.2F)),
    /* The game documents a spacing of 0.4, and paints with 2. */
    MASK(FAN, hs_mask_fan, 0, 100, PLANE, NUMBER(originU, 0.5F), NUMBER(originV, 0.5F),
         AT_LEAST(spacing, 2, 1e-4F), SHARE(duty, 0.5F), NUMBER(twist, 0), NUMBER(inner, 0),
         NUMBER(outer, 0), SOFTNESS(0.15F)),
    MASK(PATH, hs_mask_path, 0, 30, PLANE, OTHER(points), OTHER(pointsMin), FLAG(curve, 0),
         FLAG(closed, 0), FLAG(fill, 0), NUMBER(width, 1), SOFTNESS(0.25F)),
    /* The game checks `align`, and then always centres. */
    MASK(SVG, hs_mask_svg, 0, 50, OTHER(d), OTHER(transform), OTHER(viewBox), PLANE,
         NUMBER(originU, 0), NUMBER(originV, 0), NUMBER(sizeU, 1), NUMBER(sizeV, 1),
         CHOICE(fit, "meet", "slice", "none"),
         CHOICE(align, "xMidYMid", "xMinYMin", "xMidYMin", "xMaxYMin", "xMinYMid", "xMaxYMid",
                "xMinYMax", "xMidYMax", "xMaxYMax"),
         FLAG(flipY, 1), FLAG(fill, 1), CHOICE(fillRule, "nonzero", "evenodd"), NUMBER(width, 1),
         CHOICE(cap, "butt", "round", "square"), CHOICE(join, "miter", "round", "bevel"),
         AT_LEAST(miterLimit, 4, 1), NUMBER(dash, 0), NUMBER(gap, 0), NUMBER(dashOffset, 0),
         SOFTNESS(0.25F)),

    MASK(PIGMENT, hs_mask_pigment, HS_IS_BAND | HS_READS_COAT, 20,
         CHOICE(channel, "darkness", "red", "black", "total"), READING),
    MASK(LUMA, hs_mask_luma, HS_IS_BAND | HS_READS_COAT | HS_READS_COLOUR, 30,
         WORD(channel, HS_DARK, HS_REDNESS, "red", "green", "blue", "dark", "light", "white",
              "saturation"),
         READING),
    { 0 }
};

const hs_element_type_t hs_op_types[] = {
    OP(TOWARD, hs_op_toward, HS_MAGICAL, 0, 100, OTHER(color), NUMBER(hue, -1), SHADE, PULL,
       OTHER(regions)),
    OP(RAMP, hs_op_ramp, HS_MAGICAL, 0, 300, OTHER(colors), NUMBER(hue, 0), NUMBER(hueSpan, 60),
       SHADE, CHOICE(axis, "X", "Y", "Z", "noise", "cell", "cellId"), SPACE, NUMBER(from, 0),
       NUMBER(to, 1), SEED, SCALE(scale, 5), PULL, OTHER(regions)),
    OP(PALETTE, hs_op_palette, HS_MAGICAL, 0, 300, OTHER(colors), NUMBER(hue, 0),
       NUMBER(hueSpread, 40), SHADE, SEED, SCALE(scale, 5), PULL, OTHER(regions)),
    OP(TINT, hs_op_tint, HS_MAGICAL, 0, 30, NUMBER(red, 0), NUMBER(green, 0), NUMBER(blue, 0),
       NUMBER(opacity, 100)),
    OP(FLAT, hs_op_flat, HS_MAGICAL, HS_SETS_PAINT, 100, OTHER(color), NUMBER(hue, -1), SHADE,
       NUMBER(opacity, 100), OTHER(regions)),
    OP(INVERT, hs_op_invert, HS_MAGICAL, 0, 50, NUMBER(amount, 100), NUMBER(opacity, 100)),

    OP(DILUTE, hs_op_dilute, HS_NATURAL, 0, 20, NUMBER(keepRed, 1), NUMBER(keepBlack, 1),
       NUMBER(blackTint, 0)),
    OP(RESTRICT, hs_op_restrict, HS_NATURAL, 0, 20, NUMBER(red, 0), NUMBER(black, 0)),
    OP(SET_PIGMENT, hs_op_set_pigment, HS_NATURAL, 0, 20, NUMBER(red, NAN), NUMBER(black, NAN)),
    OP(WHITEN, hs_op_whiten, HS_NATURAL, 0, 20, NUMBER(amount, 1)),
    { 0 }
};

const hs_element_type_t *
hs_element_type(const hs_element_type_t *types, const char *name)
{
    while (types->name != NULL && g_ascii_strcasecmp(types->name, name) != 0) {
        types++;
    }
    return types->name != NULL ? types : NULL;
}

hs_field_names_t
hs_element_fields(const hs_element_type_t *type)
{
    hs_field_names_t fields = { { "type" } };
    const char **name = &fields.names[1];
    for (size_t i = 0; type->parameters[i].name != NULL; i++) {
        *name++ = type->parameters[i].name;
    }
    if (type->mask != NULL) {
        *name++ = "combine";
        *name++ = "invert";
        *name = type->traits & HS_TAKES_NO_PARTS ? NULL : "parts";
    }
    return fields;
}

int
hs_parameter_place(const hs_element_type_t *type, const char *name)
{
    for (int place = 0; type->parameters[place].name != NULL; place++) {
        const char *own = type->parameters[place].name;
        if (hs_start_alike(own, name) && strcmp(own, name) == 0) {
            return place;
        }
    }
    return -1;
}
