#include "analysis/api/picture.h"
#include "analysis/paint/herds.h"
#include "core/coat/portrait.h"
#include "core/pool/fitting.h"
#include "core/pool/pool_load.h"
#include "core/stable/horse_argument.h"
#include "sim/api/results.h"

enum { DEFAULT_COUNT = 24, DEFAULT_COUNT_EACH = 6, SEED_LIMIT = 1000000 };

/* What is to be painted. */
typedef struct {
    const char *horse, *output;
    const hs_paint_options_t *options;
    uint64_t seed, count, scale, generation;
    bool alone; /* one horse, without a caption */
    hs_description_t described;
    char *own_epigenome; /* from the horse's file, or NULL */
    hs_pool_t *fitting;  /* the horses that a partly known one may be, or NULL */
    hs_epigenome_code_t *code;
    GPtrArray *pools;
    hs_results_t *results; /* NULL unless `horse` names such a file */
    hs_sheet_t sheet;
} picture_t;

static void
picture_clear(picture_t *self)
{
    g_clear_pointer(&self->code, hs_epigenome_code_free);
    hs_description_clear(&self->described);
    g_free(self->own_epigenome);
    hs_pool_free(self->fitting);
    g_ptr_array_unref(self->pools);
    hs_sheet_clear(&self->sheet);
    hs_results_free(self->results);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(picture_t, picture_clear)

static bool
names_results(const char *horse)
{
    return horse != NULL && g_regex_match_simple("\\.(h5|hdf5?)$", horse, G_REGEX_CASELESS, 0);
}

static bool
check_request(const picture_t *self, hs_call_t *call)
{
    const hs_paint_options_t *options = self->options;
    bool has_pools = options->pools != NULL && *options->pools != NULL;
    if (self->horse == NULL && !has_pools) {
        return hs_fail(call->error,
                       "give either a horse, as in: herdsim paint 'Ee Aa nCr' -o horse.png, "
                       "or a pool, as in: herdsim paint --pool wild -o herd.png");
    }
    if (self->alone && (options->count > 0 || options->generation != NULL)) {
        return hs_fail(call->error,
                       "%s is for many horses, so it needs --pool and no horse, or a results file",
                       options->count > 0 ? "--count" : "--generation");
    }
    if (names_results(self->horse) && has_pools) {
        return hs_fail(call->error, "give a results file or --pool, not both");
    }
    if (options->epigenome != NULL && (names_results(self->horse) || options->generation != NULL)) {
        return hs_fail(call->error, "bred horses inherit their values, so leave out --epigenome");
    }
    if (self->output == NULL) {
        return hs_fail(call->error, "say where the picture goes, as in: -o horse.png");
    }
    return hs_call_can_paint(call, self->output);
}

/* All are loaded before any is drawn from, since each may add plain loci to the catalogue. */
static bool
load_pools(picture_t *self, hs_call_t *call)
{
    for (const char *const *name = self->options->pools; name != NULL && *name != NULL; name++) {
        if (call->context->biome == NULL && !hs_pool_is_built_in(*name) &&
            hs_sources_is_folder(call->sources, *name)) {
            GPtrArray *breeds = hs_breed_folder_load(call->catalogue, *name, call->sources,
                                                     call->findings, call->error);
            if (breeds == NULL) {
                return false;
            }
            g_ptr_array_extend_and_steal(self->pools, breeds);
            continue;
        }
        hs_pool_t *pool = hs_context_load_pool(call->context, call->catalogue, *name);
        if (pool == NULL) {
            return false;
        }
        g_ptr_array_add(self->pools, pool);
    }
    return true;
}

static const char *
epigenome_code(const picture_t *self)
{
    return self->options->epigenome != NULL ? self->options->epigenome : self->own_epigenome;
}

static bool
fits_on_sheet(size_t horses, GError **error)
{
    return horses <= HS_MAX_SHEET_HORSES ||
           hs_fail(error, "that is %zu horses or more, and a sheet holds %d. Lower --count.",
                   horses, HS_MAX_SHEET_HORSES);
}

static bool
read_options(picture_t *self, hs_call_t *call)
{
    const hs_paint_options_t *options = self->options;
    size_t num_herds = self->pools->len;
    /* A drawn seed is short, since people will type it back; a code alone gives one picture. */
    uint64_t seed = epigenome_code(self) != NULL && self->alone && self->fitting == NULL
                        ? 0
                        : hs_random_seed() % SEED_LIMIT;
    if (self->results != NULL) {
        seed = self->results->seed;
        HS_FOR_EACH_POINTER (const hs_scenario_t, point, self->results->study->points) {
            num_herds += point->num_herds;
        }
    } else if (options->generation != NULL &&
               !hs_parse_count(options->generation, 0, HS_MAX_PAINTED_GENERATION, &self->generation,
                               call->error)) {
        g_prefix_error(call->error, "--generation: ");
        return false;
    }
    self->seed = hs_context_seed(call->context, seed);
    self->count = options->count > 0 ? options->count
                  : num_herds > 1    ? DEFAULT_COUNT_EACH
                                     : DEFAULT_COUNT;
    self->scale = options->scale > 0 ? options->scale
                  : options->sheet   ? 1
                  : self->alone      ? HS_PORTRAIT_SCALE
                                     : 0; /* as large as fits */
    return hs_call_in_range(call, "--count", self->count, 1, HS_MAX_SHEET_HORSES) &&
           hs_call_in_range(call, "--columns", options->columns, 1, HS_MAX_SHEET_HORSES) &&
           hs_call_in_range(call, "--scale", self->scale, 1, HS_MAX_SCALE) &&
           fits_on_sheet(self->pools->len * (size_t) self->count, call->error);
}

static hs_subject_t *
subject_at(const picture_t *self, size_t index)
{
    return &g_array_index(self->sheet.subjects, hs_subject_t, index);
}

static bool
is_stallion(const picture_t *self, const hs_catalogue_t *catalogue)
{
    bool stallion = false;
    return hs_genotype_sex(&self->described.genotype, catalogue, &stallion) && stallion;
}

static bool
read_horse(picture_t *self, hs_call_t *call)
{
    const hs_description_t *horse = &self->described;
    if (!hs_horse_argument_read(&self->described, &self->own_epigenome, call->catalogue,
                                self->horse, NULL, call->sources, call->findings, call->error)) {
        return false;
    }
    if (self->pools->len > 1) {
        return hs_fail(call->error, "one horse comes from one pool, so give --pool one breed");
    }
    bool stallion = is_stallion(self, call->catalogue);
    if (!hs_description_is_partial(&horse->genotype, horse->look, stallion) &&
        (self->pools->len == 0 || horse->genotype.whole)) {
        return true;
    }
    if (self->pools->len == 0) {
        g_ptr_array_add(self->pools, hs_pool_wild(call->catalogue));
    }
    const hs_gene_t *mismatch = NULL;
    /* A foal that does not live can still be painted. */
    self->fitting = hs_fitting_pool(self->pools->pdata[0], call->catalogue, horse, stallion,
                                    HS_HEALTH_NO_DEATHS, &mismatch, call->error);
    hs_note_unlike_pool(call->findings, NULL, self->pools->pdata[0], mismatch);
    return self->fitting != NULL;
}

static bool
make_horse(picture_t *self, hs_call_t *call)
{
    hs_sheet_start_group(&self->sheet, "%s", self->horse);
    hs_subject_t subject = { .epigenome.seed = self->seed };
    g_autofree char *caption = NULL;
    if (self->fitting != NULL) {
        hs_random_t random = hs_random_keyed(self->seed, 0, 0, 0);
        subject.epigenome.strain =
            hs_pool_draw_pairs(self->fitting, call->catalogue, is_stallion(self, call->catalogue),
                               &random, &subject.horse);
        hs_genotype_state_eyes(&self->described.genotype, call->catalogue, &subject.horse);
        /* "liver bay" alone would read as what "bay" was taken for. */
        g_autofree char *look = hs_horse_coat_text(&subject.horse, call->catalogue);
        caption = g_strconcat("One that fits: ", look, NULL);
    } else if (!hs_genotype_horse(&self->described.genotype, call->catalogue, false, &subject.horse,
                                  call->error)) {
        return false;
    }
    hs_sheet_add(&self->sheet, &subject, caption);
    return true;
}

static void
draw_founders(picture_t *self, const hs_call_t *call)
{
    HS_FOR_EACH_POINTER (const hs_pool_t, pool, self->pools) {
        hs_sheet_start_group(&self->sheet, "Founders of %s", pool->name);
        for (size_t i = 0; i < self->count; i++) {
            hs_subject_t subject = { 0 };
            hs_subject_from_pool(&subject, pool, call->catalogue, self->seed,
                                 self->sheet.subjects->len);
            hs_sheet_add(&self->sheet, &subject, NULL);
        }
    }
}

static hs_herd_picture_t
herd_picture(picture_t *self)
{
    return (hs_herd_picture_t){ &self->sheet, self->pools, self->seed, (size_t) self->count };
}

static bool
breed_herds(picture_t *self, hs_call_t *call)
{
    hs_herd_picture_t picture = herd_picture(self);
    hs_progress_t breeding =
        hs_progress_next(call->progress, (double) self->generation, (double) self->count);
    for (size_t i = 0, count = self->pools->len; i < count; i++) {
        hs_progress_t step = hs_progress_step(&breeding, 1 / (double) count);
        if (!hs_paint_generation(&picture, call->catalogue, self->pools->pdata[i],
                                 (uint32_t) self->generation, &step, call->error)) {
            return false;
        }
    }
    return true;
}

static bool
read_results(picture_t *self, hs_call_t *call)
{
    self->results = hs_results_load_guarded(self->horse, call->findings, call->error);
    if (self->results == NULL || !read_options(self, call)) {
        return false;
    }
    hs_herd_picture_t picture = herd_picture(self);
    return hs_paint_results(&picture, self->results, self->options->generation, call->findings,
                            call->error) &&
           fits_on_sheet(self->sheet.subjects->len, call->error);
}

static bool
read_epigenome(picture_t *self, hs_call_t *call)
{
    if (epigenome_code(self) == NULL) {
        return true;
    }
    bool in_file = self->options->epigenome == NULL;
    self->code = in_file ? hs_epigenome_code_of_file(call->catalogue, self->own_epigenome,
                                                     self->horse, call->findings)
                         : hs_epigenome_code_parse(call->catalogue, self->options->epigenome,
                                                   call->findings, call->error);
    for (size_t i = 0; i < self->sheet.subjects->len; i++) {
        subject_at(self, i)->epigenome.given = self->code;
    }
    if (self->code != NULL && self->alone) {
        hs_epigenome_code_check(self->code, &subject_at(self, 0)->horse, call->findings);
    }
    return self->code != NULL || in_file;
}

static bool
paint(const picture_t *self, const hs_painter_t *painter, hs_call_t *call)
{
    hs_camera_maker_t *make_camera = self->options->sheet ? hs_camera_flat : hs_camera_portrait;
    if (!self->alone || hs_names_folder(self->output)) {
        return hs_call_write_sheet(call, self->output, &self->sheet, painter, make_camera,
                                   (int) self->scale, (size_t) self->options->columns);
    }
    g_autofree hs_camera_t *camera = make_camera(&painter->mesh, (int) self->scale);
    return hs_call_write_file(call, self->output,
                              hs_portrait_png(painter, camera, subject_at(self, 0)));
}

static void
describe_horse(const picture_t *self, size_t index, const hs_painter_t *painter,
               hs_answer_t *answer, hs_node_t *entry)
{
    const hs_horse_t *horse = &subject_at(self, index)->horse;
    bool drawn = hs_record_painted(painter, horse, entry);
    g_autofree char *look = hs_horse_coat_text(horse, painter->catalogue);
    if (self->alone) {
        g_autofree char *short_code = hs_horse_short_code(horse, painter->catalogue);
        hs_answer_say(answer, "%s: %s.", short_code, look);
    } else {
        hs_answer_item(answer, "%zu%s: %s", index + 1, drawn ? "" : "*", look);
    }
}

static void
describe_unkept_values(const hs_study_t *study, hs_answer_t *answer)
{
    bool bloodlines = true;
    HS_FOR_EACH_POINTER (const hs_scenario_t, point, study->points) {
        bloodlines &= point->bloodlines;
    }
    hs_json_text(answer->data, "drawn_afresh", hs_unkept_values_text(bloodlines));
    hs_answer_say(answer, "%s", hs_unkept_values_text(bloodlines));
}

static void
describe(const picture_t *self, const hs_painter_t *painter, hs_answer_t *answer)
{
    hs_json_count(answer->data, "seed", self->seed);
    if (self->fitting != NULL) {
        g_autofree char *text = hs_description_text(&self->described, painter->catalogue);
        hs_json_text(answer->data, "read_as", text);
        hs_answer_say(answer,
                      "This is one horse that fits '%s', with the rest drawn from %s. Another seed "
                      "gives another.",
                      text, self->fitting->name);
    }
    hs_node_t *horses = hs_json_list(answer->data, "horses");
    size_t index = 0;
    HS_FOR_EACH (const hs_sheet_group_t, group, self->sheet.groups) {
        if (!self->alone) {
            hs_answer_heading(answer, "%s", group->title);
        }
        for (size_t i = 0; i < group->count; i++) {
            hs_node_t *entry = hs_json_map(horses, NULL);
            describe_horse(self, index++, painter, answer, entry);
            hs_json_text(entry, "group", self->alone ? NULL : group->title);
        }
    }
    hs_describe_undrawn(&self->sheet, painter, self->alone ? "" : "* ", answer);
    if (self->results != NULL) {
        describe_unkept_values(self->results->study, answer);
    }
    g_autofree char *files = hs_pictures_text(self->output, index);
    hs_answer_say(answer,
                  "Wrote %s. With --seed %" G_GUINT64_FORMAT " it comes out the same again.", files,
                  self->seed);
}

static bool
choose_subjects(picture_t *self, hs_call_t *call)
{
    if (names_results(self->horse)) {
        return check_request(self, call) && read_results(self, call);
    }
    if (!hs_call_load(call, NULL) || !check_request(self, call) || !load_pools(self, call) ||
        (self->alone && !read_horse(self, call)) || !read_options(self, call)) {
        return false;
    }
    if (self->generation > 0) {
        return breed_herds(self, call);
    }
    if (!self->alone) {
        draw_founders(self, call);
    }
    return (!self->alone || make_horse(self, call)) && read_epigenome(self, call);
}

static void
write_picture(hs_call_t *call, const char *horse, const char *output,
              const hs_paint_options_t *options)
{
    g_auto(picture_t) picture = {
        horse,
        output,
        options,
        .pools = g_ptr_array_new_with_free_func((GDestroyNotify) hs_pool_free),
        .sheet = hs_sheet(),
        .alone = horse != NULL && !names_results(horse),
    };
    if (!choose_subjects(&picture, call)) {
        return;
    }
    g_autoptr(hs_painter_t) painter = hs_painter_new(
        picture.results != NULL ? picture.results->study->catalogue : call->catalogue);
    if (paint(&picture, painter, call)) {
        describe(&picture, painter, call->answer);
    }
}

hs_status_t
hs_paint(hs_context_t *context, const char *horse, const char *output,
         const hs_paint_options_t *options, hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    write_picture(&call, horse, output, HS_OR_DEFAULTS(hs_paint_options_t, options));
    return hs_call_end(&call, answer);
}
