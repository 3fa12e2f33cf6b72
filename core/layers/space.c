#include "core/layers/space.h"

static const hs_point_t HORSE_LOW = { 0, 0, -5 }, HORSE_SIZE = { 41.03F, 33.75F, 10 };

int
hs_facing_axis(const hs_texel_t *texel)
{
    return texel->side == HS_FACE_NOSE || texel->side == HS_FACE_TAIL    ? HS_X
           : texel->side == HS_FACE_TOP || texel->side == HS_FACE_BOTTOM ? HS_Y
                                                                         : HS_Z;
}

float
hs_to_border(const hs_texel_t *texel, int axis)
{
    const hs_box_t *box = &hs_boxes[texel->box];
    float at = hs_along(texel->at, axis);
    return hs_min(at - box->low[axis], box->high[axis] - at);
}

float
hs_space_extent(const hs_texel_t *texel, int axis, int space)
{
    const hs_box_t *box = &hs_boxes[texel->box];
    return space == HS_PART_SPACE   ? box->high[axis] - box->low[axis]
           : space == HS_BODY_SPACE ? hs_along(HORSE_SIZE, axis)
                                    : 1;
}

/* Along the box's own tilted edges. */
static float
local_coordinate(const hs_texel_t *texel, int axis)
{
    const hs_box_t *box = &hs_boxes[texel->box];
    float cosine = box->tilted ? 0.8660254F : 1, sine = box->tilted ? 0.5F : 0;
    float x = texel->at.x - hs_box_middle(box, HS_X), y = texel->at.y - hs_box_middle(box, HS_Y);
    hs_point_t turned = { x * cosine - y * sine, x * sine + y * cosine,
                          texel->at.z - hs_box_middle(box, HS_Z) };
    return 0.5F + hs_along(turned, axis) / (float) box->size[axis];
}

float
hs_coordinate(const hs_texel_t *texel, int axis, int space)
{
    if (space == HS_LOCAL_SPACE) {
        return local_coordinate(texel, axis);
    }
    float low = space == HS_PART_SPACE   ? hs_boxes[texel->box].low[axis]
                : space == HS_BODY_SPACE ? hs_along(HORSE_LOW, axis)
                                         : 0;
    return (hs_along(texel->at, axis) - low) / hs_space_extent(texel, axis, space);
}

hs_flat_t
hs_project(const hs_arguments_t *given, hs_point_t point)
{
    return (hs_flat_t){ given->plane == HS_FRONT_PLANE ? point.z : point.x,
                        given->plane == HS_TOP_PLANE ? point.z : point.y };
}

hs_flat_t
hs_flat_units(const hs_arguments_t *given, hs_flat_t position)
{
    hs_flat_t low = hs_project(given, HORSE_LOW), size = hs_project(given, HORSE_SIZE);
    return given->space == HS_BODY_SPACE
               ? (hs_flat_t){ low.u + position.u * size.u, low.v + position.v * size.v }
               : position;
}

/* A file's numbers can throw a point anywhere, and the lattices reach only so far. */
static float
fold(float coordinate)
{
    const float reach = HS_NOISE_REACH - 2;
    return fabsf(coordinate) < reach  ? coordinate
           : fabsf(coordinate) < 1e6F ? coordinate - reach * (float) (int) (coordinate / reach)
                                      : 0;
}

static hs_point_t
within_reach(hs_point_t point)
{
    return (hs_point_t){ fold(point.x), fold(point.y), fold(point.z) };
}

float
hs_field(uint32_t seed, uint32_t field, hs_point_t point)
{
    return hs_noise(seed + field * HS_STEP_Y, within_reach(point), 1);
}

hs_solid_cell_t
hs_solid_cell(uint32_t seed, hs_point_t point)
{
    enum { CUBES = 27, BITS = 10, LAST = (1 << BITS) - 1 };
    point = within_reach(point);
    hs_point_t cube = { floorf(point.x), floorf(point.y), floorf(point.z) };
    uint32_t corner = hs_scramble(~seed) + (uint32_t) (int) (cube.x - 1) * HS_STEP_X +
                      (uint32_t) (int) (cube.y - 1) * HS_STEP_Y +
                      (uint32_t) (int) (cube.z - 1) * HS_STEP_Z;
    float first = INFINITY, second = INFINITY, third = INFINITY;
    hs_point_t offsets[CUBES];
    uint32_t draws[CUBES];
    uint32_t nearest = 0;
#pragma GCC unroll 27
    for (uint32_t i = 0; i < CUBES; i++) {
        uint32_t x = i % 3, y = i / 3 % 3, z = i / 9;
        uint32_t bits = draws[i] =
            hs_scramble(corner + x * HS_STEP_X + y * HS_STEP_Y + z * HS_STEP_Z);
        bits ^= bits >> 16;
        hs_point_t offset = offsets[i] = (hs_point_t){
            point.x - cube.x + 1 - (float) x - (float) (bits & LAST) * 0x1p-10F,
            point.y - cube.y + 1 - (float) y - (float) (bits >> BITS & LAST) * 0x1p-10F,
            point.z - cube.z + 1 - (float) z - (float) (bits >> 2 * BITS & LAST) * 0x1p-10F
        };
        float squared = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
        nearest = squared < first ? i : nearest;
        third = hs_min(third, hs_max(second, squared));
        second = hs_min(second, hs_max(first, squared));
        first = hs_min(first, squared);
    }
    return (hs_solid_cell_t){ { sqrtf(first), sqrtf(second), sqrtf(third) },
                              offsets[nearest],
                              hs_hashed_share(draws[nearest] + HS_STEP_X),
                              hs_hashed_share(draws[nearest] + HS_STEP_Y),
                              hs_hashed_share(draws[nearest] + HS_STEP_Z) };
}
