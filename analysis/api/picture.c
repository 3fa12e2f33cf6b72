#include "analysis/api/picture.h"

#include <errno.h>

#include "core/text/strings.h"

bool
hs_names_folder(const char *path)
{
    return *path != '\0' && G_IS_DIR_SEPARATOR(path[strlen(path) - 1]);
}

static char *
portrait_path(const char *folder, size_t index)
{
    return g_build_filename(folder, hs_portrait_file(index).text, NULL);
}

static bool
can_write_portraits(hs_call_t *self, const char *folder, size_t count)
{
    bool can = true;
    for (size_t i = 0; can && i < count; i++) {
        g_autofree char *path = portrait_path(folder, i);
        can = hs_call_can_write(self, path);
    }
    return can;
}

bool
hs_call_can_paint(hs_call_t *self, const char *path)
{
    if (hs_names_folder(path)) {
        return !g_file_test(path, G_FILE_TEST_IS_DIR) || can_write_portraits(self, path, 1);
    }
    return hs_ends_in(path, ".png")
               ? hs_call_can_write(self, path)
               : hs_fail(self->error,
                         "%s: pictures are written as PNG, so end the name in .png, or in / for a "
                         "folder with one of each horse.",
                         path);
}

bool
hs_call_write_file(hs_call_t *self, const char *path, GBytes *bytes)
{
    g_autoptr(GBytes) own = bytes;
    hs_json_text(self->answer->data, "file", path);
    return own != NULL &&
           hs_call_write(self, path, g_bytes_get_data(own, NULL), g_bytes_get_size(own));
}

bool
hs_call_write_portraits(hs_call_t *self, const char *folder, const GArray *portraits)
{
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return hs_fail(self->error, "%s: cannot make this folder for the pictures (%s).", folder,
                       g_strerror(errno));
    }
    bool written = can_write_portraits(self, folder, portraits->len);
    hs_node_t *list = hs_json_list(self->answer->data, "pictures");
    for (size_t i = 0; written && i < portraits->len; i++) {
        const hs_portrait_t *portrait = &g_array_index(portraits, hs_portrait_t, i);
        g_autofree char *path = portrait_path(folder, i);
        written = hs_call_write(self, path, g_bytes_get_data(portrait->png, NULL),
                                g_bytes_get_size(portrait->png));
        hs_node_t *entry = hs_json_map(list, NULL);
        hs_json_text(entry, "file", path);
        hs_json_text(entry, "look", portrait->look);
        hs_json_text(entry, "caption", portrait->caption);
        hs_json_text(entry, "group", portrait->group);
    }
    return written;
}

bool
hs_call_write_sheet(hs_call_t *self, const char *path, const hs_sheet_t *sheet,
                    const hs_painter_t *painter, hs_camera_maker_t *make_camera, int scale,
                    size_t columns)
{
    enum { USUAL_SCALE = 5 };
    hs_progress_t rest = hs_progress_next(self->progress, 1, 0);
    for (int tried = scale > 0 ? scale : USUAL_SCALE;; tried--) {
        g_autofree hs_camera_t *camera = make_camera(&painter->mesh, tried);
        if (hs_names_folder(path)) {
            g_autoptr(GArray) portraits = hs_sheet_portraits(sheet, painter, camera);
            return hs_call_write_portraits(self, path, portraits);
        }
        /* A sheet that is too large is refused before any horse is painted. */
        bool last = scale > 0 || tried == 1;
        GBytes *png =
            hs_sheet_png(sheet, painter, camera, columns, &rest, last ? self->error : NULL);
        if (png != NULL || last) {
            return hs_call_write_file(self, path, png);
        }
    }
}

char *
hs_pictures_text(const char *path, size_t count)
{
    return !hs_names_folder(path) ? g_strdup(path)
           : count == 1           ? portrait_path(path, 0)
                                  : g_strdup_printf("%s to %s in %s", hs_portrait_file(0).text,
                                                    hs_portrait_file(count - 1).text, path);
}
