#include "core/coat/contact_sheet.h"

#include "core/coat/portrait.h"
#include "core/coat/size.h"

enum { GAP = 8, CAPTION_LINES = 3, TITLE_HEIGHT = HS_LINE_HEIGHT + GAP, LEAST_WIDTH = 150 };

/* A giant makes every cell up to this much larger, and beyond that shrinks every horse. */
static const float MOST_GROWTH = 1.5F;

/* Pale enough for a black horse and dark enough for a white one. */
static const hs_pixel_t PAPER = { { 214, 224, 214 }, 255 };
static const hs_rgb_t INK = { 60, 68, 62 }, TITLE_INK = { 16, 64, 40 };

typedef struct {
    const hs_subject_t *subject;
    const char *title; /* to write above it, or NULL */
    int x, y;
    const char *caption; /* or NULL */
    hs_frame_t frame;
} place_t;

/* A little wider than tall; several groups get a row each if they are short. */
static size_t
choose_columns(const hs_sheet_group_t *groups, size_t num_groups)
{
    size_t total = 0, longest = 0;
    for (size_t g = 0; g < num_groups; g++) {
        total += groups[g].count;
        longest = MAX(longest, groups[g].count);
    }
    size_t most = MAX(num_groups > 1 ? 8 : 4, (size_t) ceil(sqrt(1.5 * (double) total)));
    size_t rows = (longest + most - 1) / most;
    return rows > 0 ? (longest + rows - 1) / rows : 1;
}

static hs_room_t
room_for_group(const hs_painter_t *painter, const hs_camera_t *camera,
               const hs_sheet_group_t *group)
{
    hs_room_t room = { 0 };
    HS_FOR_EACH_OF (const hs_subject_t, subject, group->subjects, group->count) {
        g_auto(hs_parts_t) parts = hs_painter_parts(painter, subject);
        hs_camera_make_room(camera, &parts, hs_subject_size(subject, painter->catalogue), &room);
    }
    return room;
}

/* One for each group. They share a scale and a width, and each is as tall as its horses need. */
static hs_frame_t *
frame_groups(const hs_painter_t *painter, const hs_camera_t *camera, const hs_sheet_group_t *groups,
             size_t num_groups)
{
    g_autofree hs_room_t *rooms = g_new(hs_room_t, num_groups);
    hs_room_t all = { 0 };
    for (size_t g = 0; g < num_groups; g++) {
        rooms[g] = room_for_group(painter, camera, &groups[g]);
        all = hs_room_union(all, rooms[g]);
    }
    hs_frame_t *frames = g_new0(hs_frame_t, MAX(num_groups, 1));
    for (size_t g = 0; g < num_groups; g++) {
        frames[g] = hs_camera_fit(camera, all, MOST_GROWTH);
        int spare = (int) ((rooms[g].top - all.top) * frames[g].zoom);
        frames[g].height -= spare;
        frames[g].y -= (float) spare;
    }
    return frames;
}

/* Returns the height that the places take. */
static int
lay_out(const hs_sheet_group_t *groups, const hs_frame_t *frames, size_t num_groups, size_t columns,
        int width, GArray *places)
{
    int y = GAP;
    for (size_t g = 0; g < num_groups; g++) {
        const hs_sheet_group_t *group = &groups[g];
        int height = frames[g].height + CAPTION_LINES * HS_LINE_HEIGHT + GAP;
        y += group->title != NULL ? TITLE_HEIGHT : 0;
        for (size_t i = 0; i < group->count; i++) {
            place_t place = { &group->subjects[i],
                              i == 0 ? group->title : NULL,
                              GAP + (int) (i % columns) * width,
                              y + (int) (i / columns) * height,
                              group->captions != NULL ? group->captions[i] : NULL,
                              frames[g] };
            g_array_append_val(places, place);
        }
        y += (int) ((group->count + columns - 1) / columns) * height;
    }
    return y;
}

/* A star marks a horse with genes that are not drawn. */
static char *
caption_of(const hs_painter_t *painter, const place_t *place, size_t number)
{
    const hs_horse_t *horse = &place->subject->horse;
    g_autoptr(GPtrArray) undrawn = g_ptr_array_new();
    hs_painter_undrawn(painter, horse, undrawn);
    g_autofree char *coat = hs_horse_coat_text(horse, painter->catalogue);
    const char *star = undrawn->len > 0 ? "*" : "";
    return place->caption != NULL ? g_strconcat(place->caption, star, NULL)
                                  : g_strdup_printf("%zu%s %s", number, star, coat);
}

GBytes *
hs_contact_sheet_png(const hs_painter_t *painter, const hs_camera_t *camera,
                     const hs_sheet_group_t *groups, size_t num_groups, size_t columns,
                     hs_progress_t *progress, GError **error)
{
    columns = columns > 0 ? columns : choose_columns(groups, num_groups);
    g_autofree hs_frame_t *frames = frame_groups(painter, camera, groups, num_groups);
    int cell_width = MAX(frames[0].width, LEAST_WIDTH) + GAP,
        width = GAP + (int) columns * cell_width;
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(place_t));
    int height = lay_out(groups, frames, num_groups, columns, cell_width, places);
    if ((int64_t) width * height > HS_MAX_SHEET_PIXELS) {
        return hs_fail_null(error,
                            "the sheet would be %d by %d pixels, and the limit is %s in all. Paint "
                            "fewer horses, or use a smaller --scale.",
                            width, height, hs_count_text(HS_MAX_SHEET_PIXELS).text);
    }
    g_autofree hs_image_t *image = hs_image_new(width, height, PAPER);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < places->len; i++) {
        place_t place = g_array_index(places, place_t, i);
        hs_coat_t coat;
        hs_painter_coat(painter, place.subject, &coat);
        g_auto(hs_parts_t) parts = hs_painter_parts(painter, place.subject);
        hs_figure_t figure = { &coat, &parts, hs_subject_size(place.subject, painter->catalogue) };
        hs_camera_draw(camera, &place.frame, figure, image, place.x, place.y);
        g_autofree char *caption = caption_of(painter, &place, i + 1);
        hs_image_write(image, place.x, place.y + place.frame.height, cell_width - 2 * GAP,
                       CAPTION_LINES, caption, INK);
        if (place.title != NULL) {
            hs_image_write(image, GAP, place.y - HS_LINE_HEIGHT, width - 2 * GAP, 1, place.title,
                           TITLE_INK);
        }
        /* The rest is for packing the picture. */
        hs_progress_add(progress, 0.6 / places->len);
    }
    return hs_image_png(image);
}
