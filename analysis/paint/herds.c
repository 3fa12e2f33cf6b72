#include "analysis/paint/herds.h"

#include "analysis/export/sample.h"
#include "analysis/paint/descendants.h"
#include "analysis/summary/output.h"
#include "core/horse/horse_code.h"
#include "sim/breed/generation.h"

static const hs_pool_t *
keep_bands(const hs_herd_picture_t *self, const hs_pool_t *pool)
{
    hs_pool_t *bands = hs_descendants_bands(pool);
    g_ptr_array_add(self->pools, bands);
    return bands;
}

static void
add_horse(const hs_herd_picture_t *self, const hs_catalogue_t *catalogue, const hs_pool_t *bands,
          const hs_horse_t *horse, const char *epigenome)
{
    hs_epigenome_code_t *code = hs_epigenome_code_parse(catalogue, epigenome, NULL, NULL);
    hs_subject_t subject = { .horse = *horse, .epigenome.given = code };
    if (code != NULL) {
        g_ptr_array_add(self->sheet->codes, code);
    }
    hs_descendant_roll(&subject, catalogue, bands, self->seed, self->sheet->subjects->len);
    hs_sheet_add(self->sheet, &subject, NULL);
}

/* Mares and stallions alternate, as founders do. */
static void
add_batch(const hs_herd_picture_t *self, const hs_batch_t *batch, const hs_pool_t *bands)
{
    const hs_genome_t *genome = &batch->model->genome;
    hs_headcount_t heads = *hs_batch_heads(batch, 0);
    for (uint32_t i = 0; i < MIN(self->count, heads.size); i++) {
        uint32_t place = i % 2 == 1 ? i / 2 : heads.size - 1 - i / 2;
        const hs_word_t *row = hs_batch_row(batch, 0, 0, place);
        hs_horse_t horse = { 0 };
        hs_genome_unpack(genome, row, place < heads.stallions, &horse);
        /* The engine has made its eyes, and a code keeps them as they are. */
        g_autofree char *code = hs_horse_code(&horse, genome->catalogue);
        hs_horse_read_code(&horse, genome->catalogue, code, NULL, NULL);
        g_autofree char *values = hs_row_epigenome(genome, row, hs_line_salt(self->seed, 0));
        add_horse(self, genome->catalogue, bands, &horse, values);
    }
}

bool
hs_paint_generation(const hs_herd_picture_t *self, const hs_catalogue_t *catalogue,
                    const hs_pool_t *pool, uint32_t generation, hs_progress_t *progress,
                    GError **error)
{
    /* The herd grows with the generations, so that drift hardly shows. */
    g_autoptr(hs_scenario_t) scenario =
        hs_scenario_of_pool(catalogue, pool, CLAMP(100 * generation, 2000, 10000), generation, 1);
    scenario->record_every = generation;
    scenario->bloodlines = true;
    scenario->record_horses = true; /* for inherited eyes */
    g_autoptr(hs_model_t) model = hs_model_new(scenario, self->seed, error);
    if (model == NULL) {
        return false;
    }
    g_autoptr(hs_batch_t) batch = hs_batch_new(model, hs_kernel(0), 1);
    hs_totals_t totals = hs_totals_new(&model->totals);
    for (hs_batch_start(batch, 0); !hs_batch_done(batch);) {
        hs_batch_advance(batch, totals);
        hs_progress_add(progress, 1.0 / (generation + 1));
    }
    hs_totals_clear(&totals);
    if (hs_batch_heads(batch, 0)->status != HS_LIVING) {
        return hs_fail(error, "%s dies out before generation %u, as its foals do not live.",
                       pool->name, generation);
    }
    hs_sheet_start_group(self->sheet, "Generation %u of %s", generation, pool->name);
    add_batch(self, batch, keep_bands(self, pool));
    return true;
}

/* A cross has no pool of its own, and may descend from any. NULL if no herd has one. */
static hs_pool_t *
ancestors(const hs_herd_view_t *view)
{
    if (view->own->pool != NULL) {
        return hs_pool_copy(view->own->pool);
    }
    g_autoptr(GPtrArray) pools = g_ptr_array_new();
    g_autoptr(GArray) weights = g_array_new(false, false, sizeof(double));
    HS_FOR_EACH_POINTER (const hs_herd_t, herd, view->scenario->herds) {
        if (herd->pool != NULL) {
            g_ptr_array_add(pools, herd->pool);
            g_array_append_vals(weights, &(double){ 1 }, 1);
        }
    }
    return pools->len > 0 ? hs_pool_mix((hs_pool_t *const *) pools->pdata,
                                        &g_array_index(weights, double, 0), pools->len)
                          : NULL;
}

static void
start_group(hs_sheet_t *sheet, const hs_herd_view_t *view, size_t record)
{
    const hs_study_t *study = view->results->study;
    g_autoptr(GString) title = g_string_new(hs_generation_title(view, record).text);
    if (view->scenario->num_herds > 1) {
        g_string_append_printf(title, " of %s", view->own->name);
    }
    char **values = study->sweep_values->pdata[view->point];
    for (size_t i = 0; values[i] != NULL; i++) {
        g_string_append_printf(title, ", %s: %s", study->sweep_fields[i], values[i]);
    }
    hs_sheet_start_group(sheet, "%s", title->str);
}

void
hs_paint_sample(const hs_herd_picture_t *self, const hs_herd_view_t *view, bool last,
                GPtrArray *findings, GError **error)
{
    g_autoptr(GArray) sample = hs_view_sample(view, last, findings, error);
    size_t count = MIN(sample->len, self->count);
    if (count == 0) {
        return;
    }
    g_autoptr(hs_pool_t) pool = ancestors(view);
    const hs_pool_t *bands = keep_bands(self, pool);
    start_group(self->sheet, view, last ? view->num_records - 1 : 0);
    for (size_t i = 0; i < count; i++) {
        const hs_sampled_horse_t *entry =
            &g_array_index(sample, hs_sampled_horse_t, i * sample->len / count);
        add_horse(self, view->scenario->catalogue, bands, &entry->horse, entry->epigenome);
    }
}

bool
hs_paint_results(const hs_herd_picture_t *self, hs_results_t *results, const char *generation,
                 GPtrArray *findings, GError **error)
{
    uint64_t number = 0;
    bool only_last = generation != NULL && hs_same_name(generation, "last"), kept = false;
    if (generation != NULL && !only_last &&
        !hs_parse_count(generation, 0, HS_MAX_GENERATIONS, &number, error)) {
        g_prefix_error(error, "--generation takes a number or 'last': ");
        return false;
    }
    for (size_t point = 0; point < results->study->points->len; point++) {
        const hs_scenario_t *scenario = results->study->points->pdata[point];
        bool wanted[2] = { !only_last && number == 0 && scenario->generations > 0,
                           generation == NULL || only_last || number == scenario->generations };
        kept |= wanted[0] || wanted[1];
        for (size_t i = 0; i < 2 * scenario->num_herds && *error == NULL &&
                           self->sheet->subjects->len <= HS_MAX_SHEET_HORSES;
             i++) {
            hs_herd_view_t view = hs_view(results, point, i / 2);
            if (wanted[i % 2]) {
                hs_paint_sample(self, &view, i % 2, findings, error);
            }
        }
    }
    if (*error != NULL || !hs_results_check(results, error)) {
        return false;
    }
    return self->sheet->subjects->len > 0 ||
           hs_fail(error,
                   kept ? "%s has no horse to paint, as the herds that were sampled had ended."
                        : "%s keeps horses only of generation 0 and of the last. For another, end "
                          "the scenario there, or paint a --pool.",
                   results->path);
}
