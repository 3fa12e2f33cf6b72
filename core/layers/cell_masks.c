/* Masks that are drawn around the centres of a lattice. Most centres lie off the skin, so their
 * marks are slices of spheres. */
#include "core/layers/space.h"

/* From the mark's own centre, in spacings. */
static hs_point_t
from_mark(const hs_arguments_t *given, const hs_solid_cell_t *cell)
{
    return (hs_point_t){ cell->offset.x - given->offsetX / given->spacing,
                         cell->offset.y - given->offsetY / given->spacing,
                         cell->offset.z - given->offsetZ / given->spacing };
}

static float
in_units(const hs_arguments_t *given, hs_point_t offset)
{
    return given->spacing * hs_length(hs_length(offset.x, offset.y), offset.z);
}

static float
mark_radius(const hs_arguments_t *given, const hs_solid_cell_t *cell)
{
    return given->radius * (1 - given->vary + 2 * given->vary * cell->lot);
}

/* `start` is in whole turns. */
static bool
outside_arc(const hs_arguments_t *given, hs_point_t offset, int axis, float start)
{
    return given->arc < 1 && hs_fraction(hs_turns(axis == HS_X ? offset.z : offset.x,
                                                  axis == HS_Y ? offset.z : offset.y) +
                                         0.5F - start) > given->arc;
}

static float
heart(hs_point_t offset)
{
    float angle = atan2f(offset.y, offset.x), sine = sinf(angle);
    return (2 - 2 * sine + sine * sqrtf(fabsf(cosf(angle))) / (sine + 1.4F)) / 2.4F;
}

float
hs_mask_spots(const hs_arguments_t *given, const hs_site_t *site)
{
    hs_point_t point = hs_shrink(site->texel->at, given->spacing);
    point.z = given->mirror ? fabsf(point.z) : point.z;
    *hs_component(&point, given->axis) /= given->stretch;
    hs_solid_cell_t cell = hs_solid_cell(given->seed, point);
    hs_point_t offset = from_mark(given, &cell);
    if (cell.pick >= given->chance || outside_arc(given, offset, given->axis, given->angle / 360)) {
        return 0;
    }
    float radius = mark_radius(given, &cell) * (given->shape == HS_HEART_SPOT ? heart(offset) : 1);
    return hs_edge(radius, given->softness, in_units(given, offset));
}

float
hs_mask_rings(const hs_arguments_t *given, const hs_site_t *site)
{
    hs_solid_cell_t cell = hs_solid_cell(given->seed, hs_shrink(site->texel->at, given->spacing));
    hs_point_t offset = from_mark(given, &cell);
    if (cell.pick >= given->chance || outside_arc(given, offset, HS_X, cell.turn)) {
        return 0;
    }
    return hs_edge(given->thickness / 2, given->softness,
                   fabsf(in_units(given, offset) - mark_radius(given, &cell)));
}

float
hs_mask_speckle(const hs_arguments_t *given, const hs_site_t *site)
{
    float clump = hs_field(given->seed, 1, hs_shrink(site->texel->at, given->clumpScale));
    hs_solid_cell_t cell = hs_solid_cell(given->seed, hs_shrink(site->texel->at, given->spacing));
    return cell.pick >= given->density * hs_mix(1, 2 * clump, given->clumping)
               ? 0
               : hs_edge(given->size, given->softness * given->size, cell.distances[0]);
}

static hs_solid_cell_t
warped_cell(const hs_arguments_t *given, const hs_site_t *site, float scale)
{
    hs_point_t point = hs_shrink(site->texel->at, scale);
    float n = hs_field(given->seed, 1, hs_shrink(point, 3));
    float m = hs_field(given->seed, 2, hs_shrink(point, 3));
    return hs_solid_cell(given->seed, (hs_point_t){ point.x + given->warp * (n - 0.5F),
                                                    point.y + given->warp * (m - 0.5F),
                                                    point.z + given->warp * (n - m) });
}

float
hs_mask_crackle(const hs_arguments_t *given, const hs_site_t *site)
{
    hs_solid_cell_t cell = warped_cell(given, site, given->scale);
    float next = hs_mix(cell.distances[1], cell.distances[2], given->vertexWeight);
    float depth =
        given->measure == HS_FROM_WALL ? (next - cell.distances[0]) / 2 : hs_off_centre(&cell);
    return cell.pick >= given->chance
               ? 0
               : 1 - hs_edge(given->gap / 2, given->softness, given->scale * depth);
}

float
hs_mask_dapples(const hs_arguments_t *given, const hs_site_t *site)
{
    hs_solid_cell_t cell = warped_cell(given, site, given->spacing);
    return 1 - hs_step(given->edge0, given->edge1, hs_off_centre(&cell));
}
