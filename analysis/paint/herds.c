#include "analysis/paint/herds.h"

#include "analysis/export/sample.h"
#include "analysis/paint/descendants.h"
#include "analysis/summary/output.h"
#include "core/stable/game_code.h"
#include "sim/breed/generation.h"

static const hs_pool_t *
keep_bands(const hs_herd_picture_t *self, const hs_pool_t *pool)
{
    hs_pool_t *bands = hs_descendants_bands(pool);
    g_ptr_array_add(self->pools, bands);
    return bands;
}

/* Takes the code, which may be NULL. `number` picks the values that it leaves out. */
static void
add_horse(const hs_herd_picture_t *self, const hs_catalogue_t *catalogue, const hs_pool_t *bands,
          const hs_horse_t *horse, hs_epigenome_code_t *code, size_t number)
{
    hs_subject_t subject = { .horse = *horse, .epigenome.given = code };
    if (code != NULL) {
        g_ptr_array_add(self->sheet->codes, code);
    }
    hs_descendant_roll(&subject, catalogue, bands, self->seed, number);
    hs_sheet_add(self->sheet, &subject, NULL);
}

/* The values that the engine carried, and the rest from the founder that each copy goes back to. */
static hs_epigenome_code_t *
inherited_copies(const hs_model_t *model, const hs_word_t *row, const hs_horse_t *horse)
{
    const hs_genome_t *genome = &model->genome;
    uint64_t salt = hs_line_salt(model->seed, 0);
    g_autofree char *carried = hs_row_epigenome(genome, row, salt);
    hs_epigenome_code_t *code = hs_epigenome_code_parse(genome->catalogue, carried, NULL, NULL);
    for (size_t line = 0; line < genome->num_lines; line++) {
        const hs_locus_t *locus = genome->lines[line].locus;
        if (genome->lines[line].value != HS_ORIGIN ||
            !hs_pair_holds_values(locus->gene, horse->pairs[locus->gene->index])) {
            continue;
        }
        for (int slot = 0; slot < 2; slot++) {
            hs_word_t origin = hs_row_descent(genome, row, line, hs_row_side(row, locus, slot));
            uint32_t id = (uint32_t) origin;
            hs_epigenome_t founder = {
                salt + id / 2,
                hs_pool_strain(model->herds[0].sampler->pool, (size_t) hs_descent_value(origin)),
                NULL,
            };
            hs_epigenome_code_inherit(code, locus->gene, slot, &founder, (int) (id % 2));
        }
    }
    return code;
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
        add_horse(self, genome->catalogue, bands, &horse,
                  inherited_copies(batch->model, row, &horse), i);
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
    scenario->bloodlines = scenario->traces_origins = true;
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
    const hs_catalogue_t *catalogue = view->scenario->catalogue;
    g_autoptr(hs_pool_t) pool = ancestors(view);
    const hs_pool_t *bands = keep_bands(self, pool);
    start_group(self->sheet, view, last ? view->num_records - 1 : 0);
    for (size_t i = 0; i < count; i++) {
        const hs_sampled_horse_t *entry =
            &g_array_index(sample, hs_sampled_horse_t, i * sample->len / count);
        /* By its place in the file, so that every picture of one horse is the same. */
        add_horse(self, catalogue, bands, &entry->horse,
                  hs_epigenome_code_parse(catalogue, entry->epigenome, NULL, NULL),
                  (2 * view->herd + last) * HS_SAMPLE_SIZE + entry->slot);
    }
}

const char *
hs_unkept_values_text(bool bloodlines)
{
    return bloodlines
               ? "A results file keeps each horse's own size, bay shade and Hued Pangare hue. Its "
                 "other colours, shapes and marks are drawn afresh within the breed's bands, so "
                 "they do not run in families here."
               : "Without 'bloodlines: true', a results file keeps only each horse's genes. Its "
                 "size, shades, colours and marks are drawn afresh within the breed's bands, so "
                 "they do not run in families here.";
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
