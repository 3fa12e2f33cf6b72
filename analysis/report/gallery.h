/* Painted horses on a page. */
#pragma once

#include "analysis/report/page.h"
#include "core/coat/portrait.h"

#define HS_NO_COLOUR ((hs_rgb_t){ 150, 165, 185 })

typedef struct {
    hs_painter_t *painter;
    hs_camera_t *camera;
    GHashTable *colours; /* an hs_rgb_t for each colour's outcome, once asked for */
} hs_gallery_t;

hs_gallery_t hs_gallery(const hs_catalogue_t *catalogue);
/* Coarser pictures, of under half the bytes, for a page that needs many. */
void hs_gallery_shrink(hs_gallery_t *self);
void hs_gallery_clear(hs_gallery_t *self);
hs_rgb_t hs_gallery_colour(hs_gallery_t *self, const hs_outcome_t *outcome);
/* A row of portraits, and a note of the genes that they leave out. */
void hs_gallery_show(const hs_gallery_t *self, hs_page_t *page, const hs_subject_t *subjects,
                     size_t count);

typedef struct {
    const char *name;
    const char *note; /* NULL for the horse's coat */
} hs_caption_t;

/* The same, with a caption for each. */
void hs_gallery_show_named(const hs_gallery_t *self, hs_page_t *page, const hs_subject_t *subjects,
                           const hs_caption_t *captions, size_t count);
/* One picture of such a row, already painted. */
void hs_put_portrait(hs_page_t *page, const hs_camera_t *camera, GBytes *png, const char *look,
                     const hs_caption_t *caption);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_gallery_t, hs_gallery_clear)
