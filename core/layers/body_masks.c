/* Masks that go by where a texel is on the horse. */
#include "core/layers/space.h"

float
hs_mask_all(G_GNUC_UNUSED const hs_arguments_t *given, G_GNUC_UNUSED const hs_site_t *site)
{
    return 1;
}

float
hs_mask_axis(const hs_arguments_t *given, const hs_site_t *site)
{
    return hs_band(given->from, given->to, given->softness,
                   hs_coordinate(site->texel, given->axis, given->space));
}

float
hs_mask_centerline(const hs_arguments_t *given, const hs_site_t *site)
{
    return hs_edge(given->halfWidth, given->softness, fabsf(site->texel->at.z - given->offset));
}

float
hs_mask_normal(const hs_arguments_t *given, const hs_site_t *site)
{
    const hs_texel_t *texel = site->texel;
    int space = given->space == HS_LOCAL_SPACE ? HS_LOCAL_SPACE : HS_PART_SPACE;
    float outward[3];
    for (int axis = HS_X; axis <= HS_Z; axis++) {
        outward[axis] = 2 * hs_coordinate(texel, axis, space) - 1;
    }
    float rounded =
        outward[given->axis] / hs_length(hs_length(outward[HS_X], outward[HS_Y]), outward[HS_Z]);
    bool forward =
        texel->side == HS_FACE_NOSE || texel->side == HS_FACE_TOP || texel->side == HS_FACE_RIGHT;
    float flat = hs_facing_axis(texel) != given->axis ? 0 : forward ? 1 : -1;
    float facing = hs_mix(flat, rounded, given->round);
    return given->from != given->to ? hs_clamp((facing - given->from) / (given->to - given->from))
                                    : (float) (facing >= given->to);
}

float
hs_mask_edge(const hs_arguments_t *given, const hs_site_t *site)
{
    int facing = hs_facing_axis(site->texel);
    return hs_edge(given->width, given->softness,
                   hs_min(hs_to_border(site->texel, (facing + 1) % 3),
                          hs_to_border(site->texel, (facing + 2) % 3)));
}

float
hs_mask_choice(const hs_arguments_t *given, G_GNUC_UNUSED const hs_site_t *site)
{
    int options = (int) roundf(given->options);
    int chosen = (int) (hs_hashed_share(given->seed) * (double) options);
    return (float) (((int) floorf(given->is + 0.5F) - chosen) % options == 0);
}
