#include "analysis/export/sample.h"

#include "core/stable/game_code.h"

GArray *
hs_view_sample(const hs_herd_view_t *view, bool last, GPtrArray *findings, GError **error)
{
    const hs_array_t *codes = hs_view_array(view, HS_DATA_SAMPLE_GENOTYPE);
    const hs_array_t *values = hs_view_array(view, HS_DATA_SAMPLE_EPIGENOME);
    GArray *sample = g_array_new(false, false, sizeof(hs_sampled_horse_t));
    for (size_t slot = 0; slot < codes->shape[2]; slot++) {
        const char *code = hs_text_at(codes, view->herd, last, slot);
        hs_sampled_horse_t entry = {
            slot, .epigenome = values->size > 0 ? hs_text_at(values, view->herd, last, slot) : ""
        };
        if (*code == '\0') {
            continue;
        }
        if (!hs_horse_read_code(&entry.horse, view->scenario->catalogue, code, findings, error)) {
            break;
        }
        g_array_append_val(sample, entry);
    }
    return sample;
}
