/* Pictures in memory, and as PNG. */
#pragma once

#include "core/coat/gradient.h"
#include "core/error.h"

typedef struct {
    hs_rgb_t colour;
    uint8_t opacity;
} hs_pixel_t;

typedef struct {
    int width, height;
    hs_pixel_t pixels[];
} hs_image_t;

/* Free with g_free. */
hs_image_t *hs_image_new(int width, int height, hs_pixel_t background);

static inline hs_pixel_t *
hs_image_at(hs_image_t *self, int x, int y)
{
    return &self->pixels[(size_t) y * (size_t) self->width + (size_t) x];
}

/* Writes in capitals, wrapped at spaces and cut short with dots if it needs more lines. */
enum { HS_LINE_HEIGHT = 14 };
void hs_image_write(hs_image_t *self, int x, int y, int width, int lines, const char *text,
                    hs_rgb_t ink);

GBytes *hs_image_png(const hs_image_t *self);
