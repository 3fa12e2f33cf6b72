#include "core/coat/noise.h"

static inline float
fraction(uint32_t bits)
{
    return (float) (int32_t) (bits >> 8) * 0x1p-24F;
}

static inline float
along_x(uint32_t corner, float share)
{
    return hs_mix(fraction(hs_scramble(corner)), fraction(hs_scramble(corner + HS_STEP_X)), share);
}

/* Splits a coordinate into its lattice line and the eased share of the way to the next. */
static inline uint32_t
split(float coordinate, float *share)
{
    int line = (int) (coordinate + HS_NOISE_REACH);
    float t = coordinate + HS_NOISE_REACH - (float) line;
    *share = t * t * (3 - 2 * t);
    return (uint32_t) line;
}

float
hs_noise(uint32_t seed, hs_point_t point, float frequency)
{
    float x, y, z;
    uint32_t near = hs_scramble(seed) + split(point.x * frequency, &x) * HS_STEP_X +
                    split(point.y * frequency, &y) * HS_STEP_Y +
                    split(point.z * frequency, &z) * HS_STEP_Z;
    uint32_t far = near + HS_STEP_Z;
    return hs_mix(hs_mix(along_x(near, x), along_x(near + HS_STEP_Y, x), y),
                  hs_mix(along_x(far, x), along_x(far + HS_STEP_Y, x), y), z);
}

float
hs_ragged_noise(uint32_t seed, hs_point_t point, float frequency, float roughness)
{
    return hs_mix(hs_noise(seed, point, frequency), hs_noise(~seed, point, frequency * 3.7F),
                  roughness);
}

float
hs_hashed_share(uint32_t bits)
{
    return fraction(hs_scramble(hs_scramble(bits) + HS_STEP_X));
}

float
hs_grain(uint32_t seed, const hs_texel_t *texel)
{
    return fraction(
        hs_scramble(hs_scramble(seed) + texel->column * HS_STEP_X + texel->row * HS_STEP_Y));
}

hs_cell_t
hs_cell(uint32_t seed, const hs_texel_t *texel, float spacing)
{
    bool end = texel->side == HS_FACE_NOSE || texel->side == HS_FACE_TAIL;
    bool level = texel->side == HS_FACE_TOP || texel->side == HS_FACE_BOTTOM;
    float u = (end ? texel->drawn.z : texel->drawn.x) / spacing + HS_NOISE_REACH;
    float v = (level ? texel->drawn.z : texel->drawn.y) / spacing + HS_NOISE_REACH;
    uint32_t plane = hs_scramble(seed) + texel->side * HS_STEP_Z;
    float least = 9;
    uint32_t nearest = 0;
    for (int row = (int) v - 1; row <= (int) v + 1; row++) {
        /* Alternate rows are staggered, or the spots would fall in columns. */
        float shifted = u + (float) (row & 1) * 0.5F;
        for (int column = (int) (shifted - 0.5F); column <= (int) (shifted + 0.5F); column++) {
            uint32_t bits =
                hs_scramble(plane + (uint32_t) column * HS_STEP_X + (uint32_t) row * HS_STEP_Y);
            float du = (float) column + 0.15F + 0.7F * fraction(bits) - shifted;
            float dv = (float) row + 0.15F + 0.7F * fraction(bits << 12) - v;
            float squared = du * du + dv * dv;
            nearest = squared < least ? bits : nearest;
            least = hs_min(least, squared);
        }
    }
    return (hs_cell_t){ sqrtf(least), fraction(hs_scramble(nearest)) };
}

float
hs_stripe(float phase, float duty)
{
    float from_middle = fabsf(phase - floorf(phase) - 0.5F);
    return hs_fade(from_middle, duty / 2 - 0.07F, duty / 2 + 0.07F);
}
