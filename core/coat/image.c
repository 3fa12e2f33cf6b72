#include "core/coat/image.h"

#include <png.h>

hs_image_t *
hs_image_new(int width, int height, hs_pixel_t background)
{
    size_t count = (size_t) width * (size_t) height;
    hs_image_t *self = g_malloc(sizeof *self + count * sizeof(hs_pixel_t));
    self->width = width;
    self->height = height;
    for (size_t i = 0; i < count; i++) {
        self->pixels[i] = background;
    }
    return self;
}

GBytes *
hs_image_png(const hs_image_t *self)
{
    /* The fast setting leaves rows unfiltered, which also suits flat texels best. */
    png_image header = { .version = PNG_IMAGE_VERSION,
                         .width = (png_uint_32) self->width,
                         .height = (png_uint_32) self->height,
                         .format = PNG_FORMAT_RGBA,
                         .flags = PNG_IMAGE_FLAG_FAST };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    void *bytes = g_malloc(size);
    if (!png_image_write_to_memory(&header, bytes, &size, 0, self->pixels, 0, NULL)) {
        /* With room for the worst case, only memory can run out, and GLib too stops for that. */
        g_error("cannot make a PNG: %s", header.message);
    }
    return g_bytes_new_take(g_realloc(bytes, size), size);
}
