#include "analysis/markdown.h"
#include "analysis/publish/leaflet.h"

enum { HORSES_IN_A_ROW = 3 };

static void
write_line(GString *out, const char *lead, const char *text)
{
    g_string_append(out, lead);
    hs_append_markdown_line(out, text);
    g_string_append(out, "\n\n");
}

/* A table, with the horses' names at its head. Founders that have none stand there themselves. */
static void
write_horses(GString *out, const hs_leaflet_t *self, const hs_passage_t *passage, size_t first,
             const char *folder)
{
    const GArray *captions = passage->horses->captions;
    g_autoptr(GString) names = g_string_new("|"), rule = g_string_new("|"),
                       pictures = g_string_new("|");
    for (size_t i = first; i < MIN(first + HORSES_IN_A_ROW, captions->len); i++) {
        const hs_caption_t *caption = &g_array_index(captions, hs_caption_t, i);
        size_t index = passage->first_portrait + i;
        if (caption->name != NULL) {
            g_autofree char *text = g_strconcat(" ", caption->name, ": ", caption->note, NULL);
            hs_append_markdown(names, text);
            g_string_append(names, " |");
        }
        g_string_append(rule, ":-:|");
        g_string_append(pictures, " ![");
        hs_append_markdown(pictures, g_array_index(self->portraits, hs_portrait_t, index).look);
        g_string_append_printf(pictures, "](%s/%s) |", folder, hs_portrait_file(index).text);
    }
    bool named = names->len > 1;
    g_string_append_printf(out, "%s\n%s\n%s\n%s", named ? names->str : pictures->str, rule->str,
                           named ? pictures->str : "", named ? "\n" : "");
}

GBytes *
hs_leaflet_markdown(const hs_leaflet_t *self, const char *folder)
{
    g_autofree char *link = g_uri_escape_string(folder, NULL, false);
    GString *out = g_string_new(NULL);
    write_line(out, "# ", self->breed->pool->name);
    write_line(out, "", self->tagline);
    HS_FOR_EACH_POINTER (const hs_passage_t, passage, self->passages) {
        if (passage->title != NULL) {
            write_line(out, "## ", passage->title);
        }
        g_autofree char *text = hs_answer_markdown(passage->text);
        g_string_append_printf(out, "%s%s", text, *text != '\0' ? "\n" : "");
        if (*passage->horses->title != '\0') {
            write_line(out, "### ", passage->horses->title);
        }
        for (size_t i = 0; i < passage->horses->subjects->len; i += HORSES_IN_A_ROW) {
            write_horses(out, self, passage, i, link);
        }
    }
    write_line(out, "---\n\n", self->small_print);
    return g_string_free_to_bytes(g_string_truncate(out, out->len - 1));
}
