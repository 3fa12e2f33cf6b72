/* Masks that draw a figure: waves, drips, spirals, fans and paths. */
#include "core/layers/space.h"

/* From 0 to 1 and bunched about the middle: one for each whole `number`. */
static float
bunched_draw(const hs_arguments_t *given, uint32_t field, float number)
{
    return hs_field(given->seed, field, (hs_point_t){ number, 0.5F, 0.5F });
}

static float
wave(const hs_arguments_t *given, float phase)
{
    switch (given->shape) {
    case HS_SINE:
        return sinf(2 * (float) G_PI * hs_fraction(phase));
    case HS_TRIANGLE:
        return 1 - 4 * fabsf(hs_fraction(phase + 0.25F) - 0.5F);
    default:
        return 2 * hs_fraction(phase) - 1;
    }
}

float
hs_mask_waves(const hs_arguments_t *given, const hs_site_t *site)
{
    float across = hs_coordinate(site->texel, given->across, given->space);
    float phase = hs_along(site->texel->at, given->axis) / given->wavelength;
    bool repeats = given->spacing > 0;
    float nearest = repeats ? roundf((across - (given->from + given->to) / 2) / given->spacing) : 0;
    float most = 0;
    for (int beside = -repeats; beside <= repeats; beside++) {
        float lane = nearest + (float) beside;
        float shift = repeats ? given->phase * bunched_draw(given, 0, lane) : 0;
        most = hs_max(most, hs_band(given->from, given->to, given->softness,
                                    across - lane * given->spacing -
                                        given->amplitude * wave(given, phase + shift)));
    }
    return most;
}

/* The smaller of two distances, with the corner between them filled in. */
static float
melt(const hs_arguments_t *given, float a, float b)
{
    float width = given->width / 2, share = hs_clamp(0.5F + (b - a) / (2 * width));
    return hs_mix(b, a, share) - width * share * (1 - share);
}

static float
distance_to_drip(const hs_arguments_t *given, float drip, float along, float depth)
{
    float jitter = 0.7F * given->vary * (bunched_draw(given, 3, drip) - 0.5F);
    float aside = along - (drip + 0.5F + jitter) * given->spacing;
    float length = given->drop * (1 - given->vary * bunched_draw(given, 4, drip));
    float radius = given->width / 2 * (1 - 0.45F * given->vary * bunched_draw(given, 5, drip));
    return hs_min(hs_length(aside, depth - CLAMP(depth, 0, length)) - radius,
                  hs_length(aside, depth - length) - radius * given->bulb);
}

float
hs_mask_goo(const hs_arguments_t *given, const hs_site_t *site)
{
    const hs_texel_t *texel = site->texel;
    float along = hs_along(texel->at, given->axis);
    /* The drips carry on round the corner, or a face that looks along them would be one streak. */
    if (hs_facing_axis(texel) == given->axis && given->axis != given->across) {
        along += copysignf(hs_to_border(texel, HS_X + HS_Y + HS_Z - given->axis - given->across),
                           along - hs_box_middle(&hs_boxes[texel->box], given->axis));
    }
    float extent = hs_space_extent(texel, given->across, given->space);
    float wobble = hs_field(given->seed, 1, (hs_point_t){ along / (2.5F * given->spacing), 0, 0 });
    float depth = (given->from - hs_coordinate(texel, given->across, given->space)) *
                      (given->to < given->from ? -extent : extent) +
                  given->wobble * (2 * wobble - 1);
    /* Most of a horse is far below the longest drip. */
    if (depth > given->drop + given->width * (given->bulb + 2) + given->softness) {
        return 0;
    }
    float distance = depth, nearest = floorf(along / given->spacing);
    for (int beside = -1; beside <= 1; beside++) {
        float drip = nearest + (float) beside;
        if (bunched_draw(given, 2, drip) <= given->chance) {
            distance = melt(given, distance, distance_to_drip(given, drip, along, depth));
        }
    }
    for (int beside = 0; given->sag > 0 && beside <= 1; beside++) {
        float aside = along - (nearest + (float) beside) * given->spacing;
        distance = -melt(given, -distance,
                         hs_length(aside, depth + 0.49F * given->sag) - 1.4F * given->sag);
    }
    return hs_edge(0, given->softness,
                   hs_max(distance, -depth - fabsf(given->to - given->from) * extent));
}

float
hs_mask_spiral(const hs_arguments_t *given, const hs_site_t *site)
{
    const hs_texel_t *texel = site->texel;
    const hs_box_t *box = &hs_boxes[texel->box];
    int first = given->axis == HS_X ? HS_Y : HS_X, second = given->axis == HS_Z ? HS_Y : HS_Z;
    float u = hs_along(texel->at, first) - hs_box_middle(box, first) -
              given->offset * hs_space_extent(texel, first, HS_PART_SPACE);
    float v = hs_along(texel->at, second) - hs_box_middle(box, second);
    float pitch = given->radius / given->turns;
    float turns = hs_length(u, v) / pitch - hs_turns(u, v) - hs_hashed_share(given->seed);
    return hs_length(u, v) > given->radius
               ? 0
               : hs_edge(given->width / 2, given->softness, pitch * fabsf(turns - roundf(turns)));
}

float
hs_mask_fan(const hs_arguments_t *given, const hs_site_t *site)
{
    hs_flat_t at = hs_project(given, site->texel->at);
    hs_flat_t origin = hs_flat_units(given, (hs_flat_t){ given->originU, given->originV });
    float radius = hs_length(at.u - origin.u, at.v - origin.v);
    if (radius < given->inner || (given->outer > 0 && radius > given->outer)) {
        return 0;
    }
    float turns = hs_turns(at.u - origin.u, at.v - origin.v) + given->twist * radius / 360;
    float phase = hs_fraction(2 * (float) G_PI * turns / given->spacing);
    float softness = hs_clamp(given->softness) * given->duty;
    return hs_max(hs_band(0, given->duty, softness, phase),
                  hs_band(0, given->duty, softness, phase - 1));
}

/* `scale` is the units to one of the outline's own. */
static float
draw_outline(const hs_arguments_t *given, hs_flat_t at, float scale, hs_stroke_t pen, bool even_odd)
{
    pen = given->fill ? (hs_stroke_t){ .cap = HS_ROUND_CAP, .closes = true } : pen;
    float softness = given->softness / scale;
    hs_nearness_t near =
        hs_outline_nearness(given->outline, at, &pen, hs_max(pen.half_width, 0) + softness);
    if (given->fill && (even_odd ? near.winding % 2 : near.winding) != 0) {
        return 1;
    }
    float period = given->dash + (given->gap > 0 ? given->gap : given->dash);
    if (!given->fill && given->dash > 0 &&
        period * hs_fraction((near.along * scale + given->dashOffset) / period) > given->dash) {
        return 0;
    }
    return hs_edge(pen.half_width, softness, near.distance);
}

float
hs_mask_path(const hs_arguments_t *given, const hs_site_t *site)
{
    return given->outline == NULL
               ? 0
               : draw_outline(given, hs_project(given, site->texel->at), 1,
                              (hs_stroke_t){ given->width / 2, .cap = HS_ROUND_CAP }, true);
}

float
hs_mask_svg(const hs_arguments_t *given, const hs_site_t *site)
{
    hs_flat_t low = hs_flat_units(given, (hs_flat_t){ given->originU, given->originV });
    hs_flat_t high = hs_flat_units(
        given, (hs_flat_t){ given->originU + given->sizeU, given->originV + given->sizeV });
    /* The bounds of a level or upright line have no height or no width. */
    hs_flat_t view = { hs_max(given->view_size.u, 1e-6F), hs_max(given->view_size.v, 1e-6F) };
    hs_flat_t scale = { (high.u - low.u) / view.u, (high.v - low.v) / view.v };
    if (given->fit != HS_STRETCH) {
        float both = (given->fit == HS_MEET ? hs_min : hs_max)(fabsf(scale.u), fabsf(scale.v));
        scale = (hs_flat_t){ copysignf(both, scale.u), copysignf(both, scale.v) };
    }
    if (given->sizeU == 0 || given->sizeV == 0) {
        return 0;
    }
    hs_flat_t at = hs_project(given, site->texel->at);
    at.u = given->view_low.u + view.u / 2 + (at.u - (low.u + high.u) / 2) / scale.u;
    at.v = given->view_low.v + view.v / 2 +
           (at.v - (low.v + high.v) / 2) / (given->flipY ? -scale.v : scale.v);
    float mean_scale = sqrtf(fabsf(scale.u * scale.v));
    hs_stroke_t pen = { given->width / 2 / mean_scale, .cap = given->cap,
                        given->join == HS_MITER_JOIN ? given->miterLimit : 0 };
    return draw_outline(given, at, mean_scale, pen, given->fillRule == HS_EVEN_ODD);
}
