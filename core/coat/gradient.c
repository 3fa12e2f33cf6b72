#include "core/coat/gradient.h"

#include "core/coat/noise.h"

enum { NUM_REDS = 7, NUM_BLACKS = 8 };

/* The knots sit where the common coats land: cremello, flaxen, palomino, dun and chestnut. At full
 * red, a liver bay has a black of about 0.5 and a seal brown one of about 0.65. */
static const float REDS[NUM_REDS] = { 0, 0.1F, 0.25F, 0.45F, 0.6F, 0.75F, 1 };
static const float BLACKS[NUM_BLACKS] = { 0, 0.12F, 0.25F, 0.4F, 0.5F, 0.62F, 0.75F, 1 };

static const uint32_t COLOURS[NUM_BLACKS][NUM_REDS] = {
    { 0xFFFFFF, 0xFCF0D8, 0xF6E0B2, 0xECBB62, 0xE2AA62, 0xD8945F, 0xB25A2C },
    { 0xD6D6D7, 0xDAD3C8, 0xE0CCAA, 0xDEB97C, 0xD0A668, 0xBE824A, 0xA44624 },
    { 0xA6A6A7, 0xAEA193, 0xB8A080, 0xCEA462, 0xC69854, 0xA46A38, 0x904220 },
    { 0x686869, 0x7C7166, 0x846C58, 0x8A6844, 0x8A5A32, 0x804626, 0x76351A },
    { 0x414142, 0x504840, 0x5E4939, 0x64462E, 0x663E26, 0x62321C, 0x602A18 },
    { 0x242425, 0x302A25, 0x3A2D24, 0x40291D, 0x3A2318, 0x2E1C14, 0x22150F },
    { 0x080808, 0x141110, 0x241C16, 0x281C14, 0x241811, 0x1C130E, 0x140E0B },
    { 0x000000, 0x000000, 0x000000, 0x000000, 0x000000, 0x000000, 0x000000 },
};

hs_tint_t
hs_tint_mix(hs_tint_t from, hs_tint_t to, float share)
{
    return (hs_tint_t){ hs_mix(from.red, to.red, share), hs_mix(from.green, to.green, share),
                        hs_mix(from.blue, to.blue, share) };
}

hs_tint_t
hs_glowing(hs_tint_t tint)
{
    float gain = 255 / hs_max(hs_max(tint.red, tint.green), hs_max(tint.blue, 100));
    return (hs_tint_t){ tint.red * gain, tint.green * gain, tint.blue * gain };
}

/* The knot at or below `value`, and the share of the way to the next. */
static int
locate(const float *knots, int count, float value, float *share)
{
    int knot = 0;
    for (int i = 1; i < count - 1; i++) {
        knot += value >= knots[i];
    }
    *share = hs_clamp((value - knots[knot]) / (knots[knot + 1] - knots[knot]));
    return knot;
}

hs_tint_t
hs_gradient(float red, float black)
{
    float across, down;
    int column = locate(REDS, NUM_REDS, red, &across);
    int row = locate(BLACKS, NUM_BLACKS, black, &down);
    const uint32_t *upper = &COLOURS[row][column], *lower = &COLOURS[row + 1][column];
    return hs_tint_mix(hs_tint_mix(hs_hex(upper[0]), hs_hex(upper[1]), across),
                       hs_tint_mix(hs_hex(lower[0]), hs_hex(lower[1]), across), down);
}

/* One channel at full saturation, which peaks at the hue `peak`. */
static float
pure_channel(float hue, float peak)
{
    return hs_clamp(2 - fabsf(remainderf(hue - peak, 360)) / 60);
}

hs_tint_t
hs_hsl(float hue, float saturation, float lightness)
{
    float chroma = 255 * (1 - fabsf(2 * lightness - 1)) * hs_clamp(saturation);
    float least = 255 * lightness - chroma / 2;
    return (hs_tint_t){ least + chroma * pure_channel(hue, 0),
                        least + chroma * pure_channel(hue, 120),
                        least + chroma * pure_channel(hue, 240) };
}
