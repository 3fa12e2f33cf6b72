/* Which texel each pixel of a picture shows. It is worked out once and serves every horse. */
#pragma once

#include "core/coat/image.h"
#include "core/coat/mesh.h"

/* A finished coat: the colour of each of the body's texels. */
typedef struct {
    hs_rgb_t texels[HS_NUM_TEXELS];
} hs_coat_t;

typedef struct {
    uint16_t texel;
    uint8_t light, opacity;
} hs_pixel_source_t;

typedef struct {
    int width, height;
    hs_pixel_source_t sources[];
} hs_camera_t;

/* Pixels to the unit. The horse is about 40 units long. */
enum { HS_SMALL_SCALE = 4, HS_ICON_SCALE = 6, HS_PORTRAIT_SCALE = 8 };

/* Free each of these with g_free. */

/* Three-quarters on from the horse's left, lit, and low enough to see the legs and flank. */
hs_camera_t *hs_camera_portrait(const hs_mesh_t *body, int scale);
/* As the game photographs its icons: from higher up, and unlit. */
hs_camera_t *hs_camera_icon(const hs_mesh_t *body);
/* The flat sheet, with `scale` pixels to the texel. */
hs_camera_t *hs_camera_sheet(const hs_mesh_t *body, int scale);

/* Draws the coat over what is in the image, with its top left corner at (x, y). */
void hs_camera_draw(const hs_camera_t *self, const hs_coat_t *coat, hs_image_t *image, int x,
                    int y);

/* The coat on a clear background, as PNG. */
GBytes *hs_camera_png(const hs_camera_t *self, const hs_coat_t *coat);
