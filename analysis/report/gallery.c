#include "analysis/report/gallery.h"

#include "core/horse/phenotype.h"
#include "core/text/words.h"

enum { SCALE = 5, SMALL_SCALE = 3 };

hs_gallery_t
hs_gallery(const hs_catalogue_t *catalogue)
{
    hs_painter_t *painter = hs_painter_new(catalogue);
    return (hs_gallery_t){ painter, hs_camera_portrait(&painter->mesh, SCALE),
                           g_hash_table_new_full(NULL, NULL, NULL, g_free) };
}

void
hs_gallery_shrink(hs_gallery_t *self)
{
    g_free(self->camera);
    self->camera = hs_camera_portrait(&self->painter->mesh, SMALL_SCALE);
}

void
hs_gallery_clear(hs_gallery_t *self)
{
    g_free(self->painter);
    g_free(self->camera);
    g_hash_table_unref(self->colours);
}

hs_rgb_t
hs_gallery_colour(hs_gallery_t *self, const hs_outcome_t *outcome)
{
    hs_rgb_t *known = g_hash_table_lookup(self->colours, outcome);
    if (known == NULL) {
        known = g_new(hs_rgb_t, 1);
        *known = outcome != NULL ? hs_typical_colour(self->painter, outcome) : HS_NO_COLOUR;
        g_hash_table_insert(self->colours, (void *) outcome, known);
    }
    return *known;
}

void
hs_gallery_show(const hs_gallery_t *self, hs_page_t *page, const hs_subject_t *subjects,
                size_t count)
{
    g_autofree hs_caption_t *captions = g_new0(hs_caption_t, count);
    hs_gallery_show_named(self, page, subjects, captions, count);
}

void
hs_put_portrait(hs_page_t *page, const hs_camera_t *camera, GBytes *png, const char *look,
                const hs_caption_t *caption)
{
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    hs_page_put(page, "horse", "png", encoded, "name", caption->name != NULL ? caption->name : "",
                "coat", caption->note != NULL ? caption->note : look, "look", look, "width",
                hs_count_text((uint64_t) hs_camera_frame(camera).width).text, "height",
                hs_count_text((uint64_t) hs_camera_frame(camera).height).text);
}

void
hs_gallery_show_named(const hs_gallery_t *self, hs_page_t *page, const hs_subject_t *subjects,
                      const hs_caption_t *captions, size_t count)
{
    const hs_catalogue_t *catalogue = self->painter->catalogue;
    g_autoptr(GPtrArray) pictures = hs_portraits_png(self->painter, self->camera, subjects, count);
    g_autoptr(GPtrArray) undrawn = g_ptr_array_new();
    hs_page_open(page, "stable");
    for (size_t i = 0; i < count; i++) {
        g_autofree char *coat = hs_horse_coat_text(&subjects[i].horse, catalogue);
        hs_put_portrait(page, self->camera, pictures->pdata[i], coat, &captions[i]);
        hs_painter_undrawn(self->painter, &subjects[i].horse, undrawn);
    }
    hs_page_close(page);
    g_autofree char *note = hs_undrawn_text(undrawn);
    if (note != NULL) {
        hs_page_hint(page, "%s", note);
    }
}
