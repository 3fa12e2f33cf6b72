#include "analysis/genes/icons.h"

#include <errno.h>

#include "core/coat/icon.h"
#include "core/coat/portrait.h"
#include "core/layers/recipe.h"
#include "core/text/atomic_file.h"
#include "core/text/words.h"

typedef struct {
    const hs_gene_t *gene;
    char *path;
    GBytes *png; /* NULL if it shows on no backdrop */
    hs_icon_t icon;
} rendering_t;

static void
rendering_free(gpointer data)
{
    rendering_t *self = data;
    g_free(self->path);
    g_bytes_unref(self->png);
    g_free(self);
}

/* Last painted first, as the stack is listed. */
static GPtrArray *
render_all(const hs_painter_t *painter, const hs_gene_t *only, const char *folder)
{
    const GPtrArray *order = painter->catalogue->code_order;
    GPtrArray *all = g_ptr_array_new_with_free_func(rendering_free);
    for (guint place = order->len; place-- > 0;) {
        const hs_gene_t *gene = hs_gene_at(order, place);
        if ((only == NULL || gene == only) &&
            (gene->kind == HS_KIND_COAT || hs_gene_has_outcome(gene, HS_PAINTING))) {
            rendering_t *rendering = g_new0(rendering_t, 1);
            g_autofree char *name = g_strconcat(gene->key, ".png", NULL);
            rendering->gene = gene;
            rendering->path = g_build_filename(folder, name, NULL);
            g_ptr_array_add(all, rendering);
        }
    }
    g_autofree hs_camera_t *camera = hs_camera_icon(&painter->mesh);
#pragma omp parallel for schedule(dynamic)
    for (guint i = 0; i < all->len; i++) {
        rendering_t *rendering = g_ptr_array_index(all, i);
        if (hs_icon_render(&rendering->icon, painter, rendering->gene)) {
            rendering->png = hs_camera_png(camera, &rendering->icon.coat, NULL);
        }
    }
    return all;
}

static bool
write_all(const GPtrArray *all, const char *folder, const hs_sources_t *inputs, bool replace,
          GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return hs_fail(error, "%s: cannot make this folder for the icons: %s", folder,
                       g_strerror(errno));
    }
    HS_FOR_EACH_POINTER (const rendering_t, rendering, all) {
        if (rendering->png != NULL &&
            !hs_file_check_writable(rendering->path, inputs, replace, error)) {
            return false;
        }
    }
    HS_FOR_EACH_POINTER (const rendering_t, rendering, all) {
        if (rendering->png != NULL &&
            !hs_file_write(rendering->path, inputs, g_bytes_get_data(rendering->png, NULL),
                           g_bytes_get_size(rendering->png), replace, error)) {
            return false;
        }
    }
    return true;
}

static void
describe(const rendering_t *rendering, hs_answer_t *answer, hs_node_t *entry)
{
    const hs_icon_t *icon = &rendering->icon;
    g_autofree char *pair = hs_gene_pair_text(rendering->gene, hs_pair(icon->allele, icon->allele));
    hs_answer_row(answer, HS_NAMES(rendering->gene->key, pair, icon->backdrop,
                                   hs_count_text(icon->moved).text));
    hs_json_text(entry, "key", rendering->gene->key);
    hs_json_text(entry, "file", rendering->path);
    hs_json_text(entry, "pair", pair);
    hs_json_text(entry, "backdrop", icon->backdrop);
    hs_json_count(entry, "texels", icon->moved);
}

bool
hs_icons_write(const hs_catalogue_t *catalogue, const hs_gene_t *only, const char *folder,
               const hs_sources_t *inputs, bool replace, hs_answer_t *answer, GPtrArray *findings,
               GError **error)
{
    g_autoptr(hs_painter_t) painter = hs_painter_new(catalogue);
    g_autoptr(GPtrArray) all = render_all(painter, only, folder);
    if (!write_all(all, folder, inputs, replace, error)) {
        return false;
    }
    hs_node_t *list = hs_json_list(answer->data, "icons");
    size_t written = 0;
    g_autoptr(GPtrArray) undrawn = g_ptr_array_new();
    hs_answer_heading(answer, "Icons");
    HS_FOR_EACH_POINTER (const rendering_t, rendering, all) {
        if (rendering->png != NULL) {
            if (written++ == 0) {
                hs_answer_table(answer, HS_NAMES("Gene", "Pair", "Backdrop", "Texels moved"));
            }
            describe(rendering, answer, hs_json_map(list, NULL));
        } else if (rendering->gene->built_in && !hs_painter_has_brush(painter, rendering->gene)) {
            if (hs_gene_has_outcome(rendering->gene, HS_PAINTING)) {
                g_ptr_array_add(undrawn, (void *) rendering->gene);
            }
        } else if (hs_gene_paint_cost(rendering->gene) > HS_MOST_GENE_COST) {
            hs_findings_add(findings, HS_WARNING, "no-icon", NULL,
                            "%s has no icon: its layers would take too long to paint.",
                            rendering->gene->key);
        } else if (hs_gene_has_outcome(rendering->gene, HS_PAINTING)) {
            hs_findings_add(findings, HS_WARNING, "no-icon", NULL,
                            "%s claims to paint but shows on no backdrop, so it has no icon%s.",
                            rendering->gene->key,
                            hs_painter_has_brush(painter, rendering->gene)
                                ? ""
                                : ": herdsim has no painter for it");
        }
    }
    hs_answer_say(answer, "Wrote %zu icon%s in %s.", written, hs_plural(written), folder);
    g_autofree char *note = hs_undrawn_text(undrawn);
    if (note != NULL) {
        hs_answer_say(answer, "%s", note);
    }
    return true;
}
