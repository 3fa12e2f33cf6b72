/* Masks that read what is on the horse already. */
#include "core/layers/space.h"

float
hs_mask_pigment(const hs_arguments_t *given, const hs_site_t *site)
{
    hs_pigment_t pigment = hs_thinned(hs_in_game(*site->pigment));
    const float readings[] = {
        [HS_DARKNESS] = hs_clamp(0.55F * pigment.red + 0.95F * pigment.black),
        [HS_RED_PIGMENT] = pigment.red,
        [HS_BLACK_PIGMENT] = pigment.black,
        [HS_TOTAL_PIGMENT] = (pigment.red + pigment.black) / 2,
    };
    return hs_step(given->from, given->to, readings[given->channel]);
}

float
hs_mask_luma(const hs_arguments_t *given, const hs_site_t *site)
{
    hs_tint_t seen = hs_visible(site->under);
    float red = seen.red / 255, green = seen.green / 255, blue = seen.blue / 255;
    float light = 0.2126F * red + 0.7152F * green + 0.0722F * blue;
    float least = hs_min(red, hs_min(green, blue)), most = hs_max(red, hs_max(green, blue));
    const float readings[] = {
        [HS_REDNESS] = red,
        [HS_GREENNESS] = green,
        [HS_BLUENESS] = blue,
        [HS_DARK] = 1 - light,
        [HS_LIGHT] = light,
        [HS_WHITENESS] = least,
        [HS_SATURATION] = most > 0 ? (most - least) / most : 0,
    };
    return hs_step(given->from, given->to, readings[given->channel]);
}
