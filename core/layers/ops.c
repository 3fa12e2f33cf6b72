/* What a layer does where its masks cover. Strengths and opacities are percentages. */
#include "core/layers/space.h"

/* The game's channels have no bounds. Ours stop at several times the range that can be seen. */
static int16_t
channel(float level)
{
    const float most = 1500;
    return (int16_t) floorf(hs_min(hs_max(level, -most), most) + 0.5F);
}

static void
change(hs_paint_t *paint, hs_tint_t by, float opacity)
{
    *paint = (hs_paint_t){ channel(paint->red + by.red), channel(paint->green + by.green),
                           channel(paint->blue + by.blue), channel(paint->opacity + opacity), 1 };
}

/* Adds what would take the coat under the layer to `colour`. */
static void
change_to(const hs_arguments_t *given, const hs_site_t *site, hs_tint_t colour, float coverage)
{
    hs_paint_t under = site->under;
    change(
        site->paint,
        (hs_tint_t){ colour.red - under.red, colour.green - under.green, colour.blue - under.blue },
        coverage * (2.55F * given->opacity - under.opacity));
}

static void
pull(const hs_arguments_t *given, const hs_site_t *site, hs_tint_t target, float strength,
     float coverage)
{
    change_to(given, site, hs_tint_mix(hs_visible(site->under), target, coverage * strength / 100),
              coverage);
}

static hs_tint_t
shifted_hue(const hs_arguments_t *given, float degrees)
{
    return hs_hsl(given->hue + degrees, given->saturation, given->lightness);
}

static hs_tint_t
one_colour(const hs_arguments_t *given)
{
    return given->hue >= 0          ? shifted_hue(given, 0)
           : given->num_colours > 0 ? given->colours[0]
                                    : hs_hex(0xFFFFFF);
}

void
hs_op_toward(const hs_arguments_t *given, const hs_site_t *site, float coverage)
{
    pull(given, site, one_colour(given), given->strength, coverage);
}

static float
ramp_share(const hs_arguments_t *given, const hs_texel_t *texel)
{
    if (given->axis <= HS_Z) {
        float along = hs_coordinate(texel, given->axis, given->space) - given->from;
        return given->from != given->to ? hs_clamp(along / (given->to - given->from)) : 0;
    }
    hs_point_t point = hs_shrink(texel->at, given->scale);
    if (given->axis == HS_BY_NOISE) {
        return hs_field(given->seed, 0, point);
    }
    hs_solid_cell_t cell = hs_solid_cell(given->seed, point);
    return given->axis == HS_BY_CELL ? hs_off_centre(&cell) : cell.pick;
}

static hs_tint_t
blend_of_stops(const hs_arguments_t *given, float share)
{
    size_t last = given->num_colours - 1, stop = MIN((size_t) (share * (float) last), last);
    return hs_tint_mix(given->colours[stop], given->colours[MIN(stop + 1, last)],
                       share * (float) last - (float) stop);
}

void
hs_op_ramp(const hs_arguments_t *given, const hs_site_t *site, float coverage)
{
    float share = ramp_share(given, site->texel);
    pull(given, site,
         given->num_colours > 0 ? blend_of_stops(given, share)
                                : shifted_hue(given, given->hueSpan * share),
         given->strength, coverage);
}

void
hs_op_palette(const hs_arguments_t *given, const hs_site_t *site, float coverage)
{
    float pick = hs_solid_cell(given->seed, hs_shrink(site->texel->at, given->scale)).pick;
    pull(given, site,
         given->num_colours > 0 ? given->colours[(size_t) (pick * (double) given->num_colours)]
                                : shifted_hue(given, given->hueSpread * (2 * pick - 1)),
         given->strength, coverage);
}

void
hs_op_tint(const hs_arguments_t *given, const hs_site_t *site, float coverage)
{
    float scale = 2.55F * coverage;
    change(site->paint,
           (hs_tint_t){ scale * given->red, scale * given->green, scale * given->blue },
           scale * given->opacity);
}

void
hs_op_flat(const hs_arguments_t *given, const hs_site_t *site, float coverage)
{
    hs_tint_t stored = { site->under.red, site->under.green, site->under.blue };
    *site->paint = site->under;
    change_to(given, site, hs_tint_mix(stored, one_colour(given), coverage), coverage);
}

void
hs_op_invert(const hs_arguments_t *given, const hs_site_t *site, float coverage)
{
    hs_tint_t seen = hs_visible(site->under);
    pull(given, site, (hs_tint_t){ 255 - seen.red, 255 - seen.green, 255 - seen.blue },
         given->amount, coverage);
}

void
hs_op_dilute(const hs_arguments_t *given, const hs_site_t *site, float coverage)
{
    *site->pigment = hs_dilute(*site->pigment, hs_mix(1, given->keepRed, coverage),
                               hs_mix(1, given->keepBlack, coverage), given->blackTint * coverage);
    site->pigment->black = hs_clamp(site->pigment->black);
}

void
hs_op_restrict(const hs_arguments_t *given, const hs_site_t *site, float coverage)
{
    hs_pigment_t *pigment = site->pigment;
    pigment->red = hs_clamp(pigment->red * (1 - given->red * coverage));
    pigment->black = hs_clamp(pigment->black * (1 - given->black * coverage));
}

static hs_pigment_t
set_pigment(const hs_arguments_t *given, hs_pigment_t pigment, float coverage)
{
    pigment = hs_thinned(pigment);
    if (!isnan(given->red)) {
        pigment.red = hs_clamp(hs_mix(pigment.red, given->red, coverage));
    }
    if (!isnan(given->black)) {
        pigment.black = hs_clamp(hs_mix(pigment.black, given->black, coverage));
    }
    return pigment;
}

void
hs_op_set_pigment(const hs_arguments_t *given, const hs_site_t *site, float coverage)
{
    *site->pigment = hs_standing_for(set_pigment(given, *site->pigment, coverage),
                                     set_pigment(given, hs_in_game(*site->pigment), coverage));
}

void
hs_op_whiten(const hs_arguments_t *given, const hs_site_t *site, float coverage)
{
    hs_whiten(site->pigment, given->amount * coverage);
}
