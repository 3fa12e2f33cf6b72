#include "core/coat/noise.h"

/* Large odd numbers, one for each axis. */
static const uint32_t STEP_X = 0x9E3779B1, STEP_Y = 0x85EBCA77, STEP_Z = 0xC2B2AE3D;

/* Added to a coordinate so that truncation rounds it down. */
enum { OFFSET = 256 };

static inline uint32_t
scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 15) * 0x2C1B3C6D;
    return (bits ^ bits >> 13) * 0x297A2D39;
}

static inline float
fraction(uint32_t bits)
{
    return (float) (int32_t) (bits >> 8) * 0x1p-24F;
}

static inline float
along_x(uint32_t corner, float share)
{
    return hs_mix(fraction(scramble(corner)), fraction(scramble(corner + STEP_X)), share);
}

/* Splits a coordinate into its lattice line and the eased share of the way to the next. */
static inline uint32_t
split(float coordinate, float *share)
{
    int line = (int) (coordinate + OFFSET);
    float t = coordinate + OFFSET - (float) line;
    *share = t * t * (3 - 2 * t);
    return (uint32_t) line;
}

float
hs_noise(uint32_t seed, hs_point_t point, float frequency)
{
    float x, y, z;
    uint32_t near = scramble(seed) + split(point.x * frequency, &x) * STEP_X +
                    split(point.y * frequency, &y) * STEP_Y +
                    split(point.z * frequency, &z) * STEP_Z;
    uint32_t far = near + STEP_Z;
    return hs_mix(hs_mix(along_x(near, x), along_x(near + STEP_Y, x), y),
                  hs_mix(along_x(far, x), along_x(far + STEP_Y, x), y), z);
}

float
hs_ragged_noise(uint32_t seed, hs_point_t point, float frequency, float roughness)
{
    return hs_mix(hs_noise(seed, point, frequency), hs_noise(~seed, point, frequency * 3.7F),
                  roughness);
}

float
hs_grain(uint32_t seed, const hs_texel_t *texel)
{
    return fraction(scramble(scramble(seed) + texel->column * STEP_X + texel->row * STEP_Y));
}

hs_cell_t
hs_cell(uint32_t seed, const hs_texel_t *texel, float spacing)
{
    bool end = texel->side == HS_FACE_NOSE || texel->side == HS_FACE_TAIL;
    bool level = texel->side == HS_FACE_TOP || texel->side == HS_FACE_BOTTOM;
    float u = (end ? texel->drawn.z : texel->drawn.x) / spacing + OFFSET;
    float v = (level ? texel->drawn.z : texel->drawn.y) / spacing + OFFSET;
    uint32_t plane = scramble(seed) + texel->side * STEP_Z;
    float first = 9, second = 9;
    uint32_t nearest = 0;
    for (int row = (int) v - 1; row <= (int) v + 1; row++) {
        /* Alternate rows are staggered, or the spots would fall in columns. */
        float shifted = u + (float) (row & 1) * 0.5F;
        for (int column = (int) (shifted - 0.5F); column <= (int) (shifted + 0.5F); column++) {
            uint32_t bits = scramble(plane + (uint32_t) column * STEP_X + (uint32_t) row * STEP_Y);
            float du = (float) column + 0.15F + 0.7F * fraction(bits) - shifted;
            float dv = (float) row + 0.15F + 0.7F * fraction(bits << 12) - v;
            float squared = du * du + dv * dv;
            second = hs_min(second, hs_max(first, squared));
            nearest = squared < first ? bits : nearest;
            first = hs_min(first, squared);
        }
    }
    return (hs_cell_t){ sqrtf(first), sqrtf(second), fraction(scramble(nearest)) };
}

float
hs_stripe(float phase, float duty)
{
    float from_middle = fabsf(phase - floorf(phase) - 0.5F);
    return hs_fade(from_middle, duty / 2 - 0.07F, duty / 2 + 0.07F);
}
