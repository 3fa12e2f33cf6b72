#include "analysis/api/picture.h"

bool
hs_call_can_paint(hs_call_t *self, const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".png")
               ? hs_call_can_write(self, path)
               : hs_fail(self->error, "%s: pictures are written as PNG, so end the name in .png",
                         path);
}

bool
hs_call_write_png(hs_call_t *self, const char *path, GBytes *png)
{
    g_autoptr(GBytes) own = png;
    hs_json_text(self->answer->data, "file", path);
    return own != NULL &&
           hs_call_write(self, path, g_bytes_get_data(own, NULL), g_bytes_get_size(own));
}
