#include "analysis/paint/herds.h"
#include "analysis/report/sections.h"
#include "analysis/summary/looks.h"
#include "core/horse/phenotype.h"

enum { MOST_COLOURS = 12, MOST_BARS = 8, MOST_TRAITS = 6 };

static void
show_sample(const hs_chapter_t *chapter, size_t stage, size_t record)
{
    const hs_herd_view_t *view = &chapter->view;
    g_autoptr(GPtrArray) pools = g_ptr_array_new_with_free_func((GDestroyNotify) hs_pool_free);
    g_auto(hs_sheet_t) sheet = hs_sheet();
    /* The figures stand without a sample that cannot be read. */
    g_autoptr(GError) unread = NULL;
    hs_paint_sample(
        &(hs_herd_picture_t){ &sheet, pools, view->results->seed, chapter->report->painted }, view,
        stage == 1, NULL, &unread);
    const hs_subject_t *subjects = (const hs_subject_t *) sheet.subjects->data;
    size_t count = sheet.subjects->len;
    if (count > 0 || stage == 1) {
        hs_page_put(chapter->page, "heading", "text", hs_generation_title(view, record).text);
    }
    if (count > 0) {
        hs_gallery_show(&chapter->report->gallery, chapter->page, subjects, count);
    } else if (stage == 1) {
        hs_page_hint(chapter->page, "%s had ended by then, so there is no horse to paint.",
                     view->scenario->replicates > 1 ? "The herds that were sampled" : "The herd");
    }
}

static void
show_commonest(const hs_chapter_t *chapter, int end)
{
    const hs_herd_view_t *view = &chapter->view;
    g_autoptr(GArray) looks = hs_view_looks(view, HS_COLOURS);
    hs_sort_by_double(looks, offsetof(hs_herd_look_t, shares) + (size_t) end * sizeof(double));
    const hs_herd_look_t *colours = (const hs_herd_look_t *) looks->data;
    double longest = 0;
    for (size_t i = 0; i < looks->len; i++) {
        longest = fmax(longest, fmax(colours[i].shares[0], colours[i].shares[1]));
    }
    hs_phrase_t when = hs_generation_title(view, end ? view->last : view->first);
    hs_bars_open(chapter->page, hs_phrase("%s: the commonest colours", when.text).text);
    for (size_t i = 0; i < MIN(looks->len, MOST_BARS) && colours[i].shares[end] > 0; i++) {
        const hs_outcome_t *outcome = hs_view_outcome(view, colours[i].label);
        hs_bar_in_colour(chapter->page, colours[i].name, colours[i].shares[end] / longest,
                         hs_gallery_colour(&chapter->report->gallery, outcome),
                         hs_known_percent_text(hs_look_share(&colours[i], end)).text);
    }
    hs_bars_close(chapter->page, NULL, NULL);
}

void
hs_show_pictures(const hs_chapter_t *chapter)
{
    const hs_herd_view_t *view = &chapter->view;
    hs_chapter_section(chapter, "pictures", "The herd in pictures");
    hs_page_hint(chapter->page,
                 "A sample of the horses that were bred%s. Where the run did not follow a detail, "
                 "such as the shape of a patch, it is drawn afresh.",
                 view->scenario->replicates > 1 ? ", taken from several herds" : "");
    show_sample(chapter, 0, 0);
    if (view->num_records > 1) {
        show_sample(chapter, 1, view->num_records - 1);
    }
    hs_page_open(chapter->page, "grid");
    for (int end = 0; end <= (view->last > view->first); end++) {
        show_commonest(chapter, end);
    }
    hs_page_close(chapter->page);
    hs_page_close(chapter->page);
}

/* Keeps those that any generation has, by the most that they reach. */
static void
rank_by_peak(const hs_chapter_t *chapter, GArray *looks)
{
    HS_FOR_EACH (hs_herd_look_t, look, looks) {
        for (size_t place = 0; place < chapter->x_axis.count; place++) {
            double share =
                hs_view_share(&chapter->view, HS_OUTCOMES, chapter->records[place], look->label);
            look->weight = fmax(look->weight, share);
        }
    }
    hs_rank_looks(looks);
}

static void
stack_colours(const hs_chapter_t *chapter)
{
    const hs_herd_view_t *view = &chapter->view;
    g_autoptr(GArray) looks = hs_view_looks(view, HS_COLOURS);
    rank_by_peak(chapter, looks);
    size_t own = looks->len <= MOST_COLOURS ? looks->len : MOST_COLOURS - 1;
    hs_area_t areas[MOST_COLOURS] = { 0 };
    areas[MOST_COLOURS - 1] = (hs_area_t){ "other colours", .colour = HS_NO_COLOUR };
    for (size_t i = 0; i < looks->len; i++) {
        const hs_herd_look_t *colour = &g_array_index(looks, hs_herd_look_t, i);
        size_t label = colour->label;
        hs_area_t *area = &areas[MIN(i, own)];
        if (i < own) {
            area->name = colour->name;
            area->colour =
                hs_gallery_colour(&chapter->report->gallery, hs_view_outcome(view, label));
        }
        for (size_t place = 0; place < chapter->x_axis.count; place++) {
            hs_estimate_t share =
                hs_share_estimate(view, HS_OUTCOMES, chapter->records[place], label);
            hs_curve_set(&area->shares, place,
                         hs_estimate_either(hs_curve_at(&area->shares, place), share));
        }
    }
    if (looks->len == 1) {
        g_autoptr(GPtrArray) unknown = hs_view_unknown_genes(view);
        hs_answer_say(chapter->report->to.answer, "%s horse of every generation is %s.",
                      unknown->len > 0 ? HS_BY_KNOWN_GENES "every" : "Every", areas[0].name);
        hs_chapter_flush(chapter);
    } else if (looks->len > 1) {
        hs_chart_stack(chapter->page, "Share of horses in each colour", &chapter->x_axis, areas,
                       MIN(looks->len, MOST_COLOURS));
    }
}

/* The stack has only the commonest colours, and the other tables only the start and the end. */
static void
list_by_generation(const hs_chapter_t *chapter)
{
    enum { ROW_BYTES = 120 };
    g_autoptr(GArray) looks = hs_view_looks(&chapter->view, HS_COLOURS);
    g_autoptr(GArray) patterns = hs_view_looks(&chapter->view, HS_PATTERNS);
    rank_by_peak(chapter, looks);
    rank_by_peak(chapter, patterns);
    g_array_append_vals(looks, patterns->data, patterns->len);
    if (looks->len < 2 ||
        looks->len * (ROW_BYTES + chapter->x_axis.count) > chapter->report->gene_bytes / 2) {
        return;
    }
    hs_page_fold(chapter->page, "by-generation", false, "Every colour, shade and marking",
                 "in the generation that you choose");
    hs_reading_table_open(chapter->page, &chapter->x_axis, HS_NAMES("Look", "Horses that show it"));
    HS_FOR_EACH (const hs_herd_look_t, look, looks) {
        hs_curve_t shares = hs_chapter_shares(chapter, HS_OUTCOMES, look->label);
        hs_reading_row(chapter->page, &chapter->x_axis, look->name, &shares, 1);
    }
    hs_page_close(chapter->page);
    hs_page_close(chapter->page);
}

/* Each has a scale of its own, since some are rare. */
static void
chart_traits(const hs_chapter_t *chapter)
{
    g_autoptr(GArray) traits = hs_view_looks(&chapter->view, HS_TRAITS);
    hs_page_open(chapter->page, "grid");
    for (size_t i = 0; i < MIN(traits->len, MOST_TRAITS); i++) {
        const hs_herd_look_t *trait = &g_array_index(traits, hs_herd_look_t, i);
        hs_curve_t curve = hs_chapter_shares(chapter, HS_OUTCOMES, trait->label);
        if (hs_view_sum(&chapter->view, HS_DATA_OUTCOME_FREQUENCY, trait->label) != 0 ||
            trait->shares[0] > 0) {
            g_autofree char *title =
                g_strdup_printf("Horses that %s", hs_view_trait(&chapter->view, trait)->words);
            hs_chart_lines(chapter->page, &(hs_chart_t){ title, &chapter->x_axis, .num_lines = 1,
                                                         .lines = { &curve } });
        }
    }
    hs_page_close(chapter->page);
}

void
hs_show_colours(const hs_chapter_t *chapter)
{
    const hs_herd_view_t *view = &chapter->view;
    hs_output_t to = chapter->report->to;
    bool changes = chapter->x_axis.count > 1;
    hs_chapter_section(chapter, "colours", changes ? "Colours over the generations" : "Colours");
    if (changes) {
        stack_colours(chapter);
    }
    hs_describe_look_group(view, to, HS_COLOURS);
    hs_describe_look_group(view, to, HS_PATTERNS);
    hs_page_open(chapter->page, "grid");
    hs_chapter_flush(chapter);
    hs_page_close(chapter->page);
    if (changes) {
        list_by_generation(chapter);
        chart_traits(chapter);
    }
    hs_describe_look_group(view, to, HS_TRAITS);
    hs_describe_trait_meanings(view->scenario, to.answer);
    hs_chapter_flush(chapter);
    hs_page_close(chapter->page);
}
