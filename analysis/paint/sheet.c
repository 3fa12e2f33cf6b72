#include "analysis/paint/sheet.h"

#include "core/coat/portrait.h"

static void
clear_group(void *group)
{
    g_free((char *) ((hs_sheet_group_t *) group)->title);
}

hs_sheet_t
hs_sheet(void)
{
    return (hs_sheet_t){ hs_owning_array(hs_sheet_group_t, clear_group),
                         g_array_new(false, false, sizeof(hs_subject_t)),
                         g_ptr_array_new_with_free_func(g_free),
                         g_ptr_array_new_with_free_func((GDestroyNotify) hs_epigenome_code_free) };
}

void
hs_sheet_clear(hs_sheet_t *self)
{
    g_array_unref(self->groups);
    g_array_unref(self->subjects);
    g_ptr_array_unref(self->captions);
    g_ptr_array_unref(self->codes);
}

void
hs_sheet_start_group(hs_sheet_t *self, const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(title, format);
    g_array_append_vals(self->groups, &(hs_sheet_group_t){ .title = g_steal_pointer(&title) }, 1);
}

void
hs_sheet_add(hs_sheet_t *self, const hs_subject_t *subject, const char *caption)
{
    g_array_append_vals(self->subjects, subject, 1);
    g_array_index(self->groups, hs_sheet_group_t, self->groups->len - 1).count++;
    if (caption != NULL) {
        g_ptr_array_add(self->captions, g_strdup(caption));
    }
}

GBytes *
hs_sheet_png(const hs_sheet_t *self, const hs_painter_t *painter, const hs_camera_t *camera,
             size_t columns, hs_progress_t *progress, GError **error)
{
    size_t count = self->groups->len;
    g_autofree hs_sheet_group_t *groups = g_memdup2(self->groups->data, count * sizeof(*groups));
    for (size_t g = 0, first = 0; g < count; first += groups[g++].count) {
        groups[g].subjects = &g_array_index(self->subjects, hs_subject_t, first);
        groups[g].captions =
            self->captions->len > 0 ? (char *const *) self->captions->pdata + first : NULL;
    }
    return hs_contact_sheet_png(painter, camera, groups, count, columns, progress, error);
}

static void
clear_portrait(void *portrait)
{
    g_bytes_unref(((hs_portrait_t *) portrait)->png);
    g_free(((hs_portrait_t *) portrait)->look);
}

GArray *
hs_sheet_portraits(const hs_sheet_t *self, const hs_painter_t *painter, const hs_camera_t *camera)
{
    const hs_subject_t *subjects = (const hs_subject_t *) self->subjects->data;
    g_autoptr(GPtrArray) pngs = hs_portraits_png(painter, camera, subjects, self->subjects->len);
    GArray *portraits = hs_owning_array(hs_portrait_t, clear_portrait);
    HS_FOR_EACH (const hs_sheet_group_t, group, self->groups) {
        for (size_t i = portraits->len, end = i + group->count; i < end; i++) {
            char *look = hs_horse_coat_text(&subjects[i].horse, painter->catalogue);
            hs_portrait_t portrait = { g_bytes_ref(pngs->pdata[i]), look,
                                       self->captions->len > 0 ? self->captions->pdata[i] : look,
                                       group->title };
            g_array_append_val(portraits, portrait);
        }
    }
    return portraits;
}

hs_phrase_t
hs_portrait_file(size_t index)
{
    return hs_phrase("%zu.png", index + 1);
}

static void
add_keys(hs_node_t *parent, const GPtrArray *genes)
{
    hs_node_t *list = hs_json_list(parent, "not_drawn");
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
        hs_json_text(list, NULL, gene->key);
    }
}

bool
hs_record_painted(const hs_painter_t *painter, const hs_horse_t *horse, hs_node_t *entry)
{
    g_autofree char *look = hs_horse_coat_text(horse, painter->catalogue);
    g_autofree char *code = hs_horse_code(horse, painter->catalogue);
    g_autoptr(GPtrArray) undrawn = g_ptr_array_new();
    hs_painter_undrawn(painter, horse, undrawn);
    hs_json_text(entry, "look", look);
    hs_json_text(entry, "coat", look);
    hs_json_text(entry, "code", code);
    add_keys(entry, undrawn);
    return undrawn->len == 0;
}

void
hs_describe_undrawn(const hs_sheet_t *self, const hs_painter_t *painter, const char *mark,
                    hs_answer_t *answer)
{
    g_autoptr(GPtrArray) undrawn = g_ptr_array_new();
    HS_FOR_EACH (const hs_subject_t, subject, self->subjects) {
        hs_painter_undrawn(painter, &subject->horse, undrawn);
    }
    add_keys(answer->data, undrawn);
    g_autofree char *missing = hs_undrawn_text(undrawn);
    if (missing != NULL) {
        hs_answer_say(answer, "%s%s", mark, missing);
    }
}
