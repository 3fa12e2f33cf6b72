/* Which texel each pixel of a picture shows. It is worked out once and serves every horse, of any
 * size; only a horse with parts is looked at afresh. */
#pragma once

#include "core/coat/image.h"
#include "core/coat/parts.h"

/* A finished coat: the colour of each of the body's texels. */
typedef struct {
    hs_rgb_t texels[HS_NUM_TEXELS];
} hs_coat_t;

typedef struct hs_camera hs_camera_t;

/* Pixels to the unit. The horse is about 40 units long. */
enum { HS_ICON_SCALE = 6, HS_PORTRAIT_SCALE = 8 };

/* Each borrows the body. Free with g_free. */

/* Three-quarters on from the horse's left, lit, and low enough to see the legs and flank. */
hs_camera_t *hs_camera_portrait(const hs_mesh_t *body, int scale);
/* As the game photographs its icons: from higher up, and unlit. */
hs_camera_t *hs_camera_icon(const hs_mesh_t *body);
/* The flat sheet, with `scale` pixels to the texel. It shows no parts and no size. */
hs_camera_t *hs_camera_flat(const hs_mesh_t *body, int scale);

/* In pixels from the ground under the horse. */
typedef struct {
    float left, top, right, bottom;
} hs_room_t;

hs_room_t hs_room_union(hs_room_t a, hs_room_t b);

/* A picture's size, and where in it the horses stand. */
typedef struct {
    int width, height;
    float x, y; /* of the ground under the horse */
    float zoom; /* below 1 if they are shrunk to fit */
} hs_frame_t;

/* That of a plain horse, which is also the size of every picture of one horse. */
hs_frame_t hs_camera_frame(const hs_camera_t *self);

/* Widens `room`, which may start empty, to hold this horse and a plain one. */
void hs_camera_make_room(const hs_camera_t *self, const hs_parts_t *parts, float size,
                         hs_room_t *room);
/* A frame with all of that room, at most `growth` times as wide and high as a plain horse's. */
hs_frame_t hs_camera_fit(const hs_camera_t *self, hs_room_t room, float growth);

typedef struct {
    const hs_coat_t *coat;
    const hs_parts_t *parts;
    float size;
} hs_figure_t;

/* Draws over what is in the image, with the frame's top left corner at (x, y). */
void hs_camera_draw(const hs_camera_t *self, const hs_frame_t *frame, hs_figure_t figure,
                    hs_image_t *image, int x, int y);

/* One horse on a clear background, as PNG. `parts` may be NULL. */
GBytes *hs_camera_png(const hs_camera_t *self, const hs_coat_t *coat, const hs_parts_t *parts);
