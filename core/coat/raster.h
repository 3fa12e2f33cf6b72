/* A horse seen from one direction, as a grid of samples that each name a texel or a triangle. */
#pragma once

#include "core/coat/camera.h"

/* Each pixel is looked at HS_FINE x HS_FINE times, to smooth the outline. */
enum { HS_FINE = 2 };

typedef struct {
    hs_point_t right, down, toward;
    float scale; /* pixels to the unit */
    bool lit;
} hs_projection_t;

hs_projection_t hs_projection(hs_point_t toward, int scale, bool lit);

hs_room_t hs_room_for(const hs_projection_t *projection, const hs_mesh_t *body,
                      const hs_parts_t *parts);

typedef struct {
    uint16_t source; /* a texel, or HS_NUM_TEXELS and the number of a triangle */
    uint8_t light;
    uint8_t opacity; /* 0 where there is no horse */
} hs_subpixel_t;

/* Its outermost samples are empty. */
typedef struct {
    int width, height;
    float left, top; /* in pixels from the ground under the horse */
    float density;   /* samples to the pixel */
    hs_subpixel_t *samples;
} hs_raster_t;

/* One that holds all of the room, and has no samples yet. */
hs_raster_t hs_raster_around(hs_room_t room);

/* Draws the horse on samples that start as zeros. */
void hs_raster_expose(hs_raster_t *self, const hs_projection_t *projection, const hs_mesh_t *body,
                      const hs_parts_t *parts);
