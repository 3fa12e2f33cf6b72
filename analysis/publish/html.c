#include "analysis/publish/leaflet.h"

static void
put_bars(hs_page_t *page, const hs_part_t *table, const GArray *bars)
{
    hs_page_open(page, "gauges");
    for (size_t i = 0; i < bars->len; i++) {
        char **cells = table->rows->pdata[i + 1];
        hs_page_put(page, "gauge", "name", cells[0], "value", cells[1], "width",
                    hs_phrase("%.0f", 100 * CLAMP(g_array_index(bars, double, i), 0.01, 1)).text);
    }
    hs_page_close(page);
}

static void
put_horses(hs_page_t *page, const hs_leaflet_t *self, const hs_passage_t *passage)
{
    const GArray *captions = passage->horses->captions;
    hs_page_open(page, "stable");
    for (size_t i = 0; i < captions->len; i++) {
        const hs_caption_t *caption = &g_array_index(captions, hs_caption_t, i);
        const hs_portrait_t *portrait =
            &g_array_index(self->portraits, hs_portrait_t, passage->first_portrait + i);
        hs_put_portrait(page, self->camera, portrait->png, portrait->look, caption);
    }
    hs_page_close(page);
}

static void
put_passage(hs_page_t *page, const hs_leaflet_t *self, const hs_passage_t *passage)
{
    size_t end = passage->text->parts->len - (passage->bars->len > 0);
    hs_page_parts(page, passage->text, 0, end);
    if (passage->bars->len > 0) {
        put_bars(page, hs_answer_part(passage->text, end), passage->bars);
    }
    if (*passage->horses->title != '\0') {
        hs_page_put(page, "heading", "text", passage->horses->title);
    }
    if (passage->horses->subjects->len > 0) {
        put_horses(page, self, passage);
    }
}

GBytes *
hs_leaflet_html(const hs_leaflet_t *self)
{
    hs_page_t *page = hs_page_new_as("leaflet", self->breed->pool->name);
    hs_page_open(page, "cover", "title", self->breed->pool->name, "tagline", self->tagline);
    HS_FOR_EACH_POINTER (const hs_passage_t, passage, self->passages) {
        if (passage->id != NULL) {
            hs_page_close(page);
            if (page->links->len == 0) {
                hs_page_start_contents(page);
            }
            hs_page_section(page, passage->id, passage->title);
        }
        put_passage(page, self, passage);
    }
    hs_page_close(page);
    hs_page_hint(page, "%s", self->small_print);
    return hs_page_finish(page);
}
