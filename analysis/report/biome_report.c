#include "analysis/report/biome_report.h"

#include "analysis/report/chart.h"
#include "analysis/report/gallery.h"
#include "core/ranking.h"
#include "core/text/share.h"

enum { EACH = 6, MOST_BREEDS = 16, MOST_COLOURS = 14, MOST_FINDS = 12, MOST_TRIES = 20000 };

typedef struct {
    const hs_biome_question_t *question;
    hs_page_t *page;
    hs_gallery_t gallery;
    uint64_t seed, drawn;
} report_t;

static void
draw(report_t *self, const hs_pool_t *pool, hs_subject_t *subject)
{
    hs_subject_from_pool(subject, pool, self->question->catalogue, self->seed, self->drawn++);
}

static void
show_breeds(report_t *self)
{
    const hs_world_t *world = self->question->world;
    g_autoptr(GArray) ranking = hs_rank_breeds(world);
    g_autofree hs_subject_t *subjects = g_new(hs_subject_t, EACH);
    for (size_t place = 0; place < MIN(ranking->len, MOST_BREEDS); place++) {
        const hs_pool_t *breed = world->spawns[hs_ranked(ranking, place)].pool;
        for (size_t i = 0; i < EACH; i++) {
            draw(self, breed, &subjects[i]);
        }
        hs_page_put(self->page, "heading", "text", breed->name);
        hs_gallery_show(&self->gallery, self->page, subjects, EACH);
    }
    if (ranking->len > MOST_BREEDS) {
        hs_page_hint(self->page, "Only the %d commonest breeds are painted.", MOST_BREEDS);
    }
}

static void
show_colours(report_t *self, const GArray *colours)
{
    const hs_sight_t *sights = (const hs_sight_t *) (void *) colours->data;
    hs_bars_open(self->page, "The commonest colours, as shares of all its horses");
    for (size_t i = 0; i < MIN(colours->len, MOST_COLOURS); i++) {
        hs_bar_in_colour(self->page, sights[i].feature->name,
                         sights[i].sighting.horse / sights[0].sighting.horse,
                         hs_gallery_colour(&self->gallery, sights[i].feature->outcome),
                         hs_percent_text(sights[i].sighting.horse).text);
    }
    hs_bars_close(self->page, NULL, NULL);
}

static void
show_finds(report_t *self, const GArray *finds)
{
    g_autofree hs_subject_t *subjects = g_new(hs_subject_t, MOST_FINDS);
    g_autoptr(hs_pool_t) everyone = hs_world_pool(self->question->world);
    size_t count = 0;
    for (size_t i = 0;
         i < hs_biome_rows(self->question, finds->len, HS_MOST_FINDS) && i < MOST_FINDS; i++) {
        const hs_sight_t *find = &g_array_index(finds, hs_sight_t, i);
        bool found = false;
        for (size_t tries = 0; !found && tries < MOST_TRIES; tries++) {
            draw(self, find->source != NULL ? find->source : everyone, &subjects[count]);
            found = hs_rule_holds(find->feature->rule, &subjects[count].horse);
        }
        count += found;
    }
    if (count > 0) {
        hs_gallery_show(&self->gallery, self->page, subjects, count);
    }
}

GBytes *
hs_biome_report(const hs_biome_question_t *question, const char *title, const hs_visit_t *visit,
                uint64_t seed)
{
    report_t self = { question, hs_page_new(title), hs_gallery(question->catalogue), .seed = seed };
    const GPtrArray *parts = question->answer->parts;
    enum { LEAD, BREEDS, COLOURS, FINDS } section = LEAD;
    for (size_t start = 0, end = 1; start < parts->len; start = end++, section++) {
        while (end < parts->len && ((hs_part_t *) parts->pdata[end])->kind != HS_PART_HEADING) {
            end++;
        }
        if (section == LEAD) {
            hs_page_open(self.page, "lead");
        } else {
            hs_page_section(self.page, hs_phrase("part%d", section).text,
                            ((hs_part_t *) parts->pdata[start])->text);
        }
        hs_page_parts(self.page, question->answer, start + (section != LEAD), end);
        if (section == BREEDS) {
            show_breeds(&self);
        } else if (section == COLOURS) {
            show_colours(&self, visit->colours);
        } else if (section == FINDS) {
            show_finds(&self, visit->finds);
            hs_page_hint(self.page, "Horses were drawn with the seed %" G_GUINT64_FORMAT ".", seed);
        }
        hs_page_close(self.page);
        if (section == LEAD && end < parts->len) {
            hs_page_start_contents(self.page);
        }
    }
    hs_gallery_clear(&self.gallery);
    return hs_page_finish(self.page);
}
