#include "analysis/api/call.h"
#include "core/coat/contact_sheet.h"
#include "core/coat/portrait.h"
#include "core/pool/fitting.h"
#include "core/pool/pool_load.h"
#include "core/stable/horse_argument.h"

enum { DEFAULT_COUNT = 24, DEFAULT_COUNT_EACH = 6, CONTACT_SCALE = 5, SEED_LIMIT = 1000000 };

/* What is to be painted. */
typedef struct {
    const char *horse, *output;
    const hs_paint_options_t *options;
    uint64_t seed, count, scale;
    bool alone; /* one horse, without a caption */
    hs_description_t described;
    char *own_epigenome; /* from the horse's file, or NULL */
    hs_pool_t *fitting;  /* the horses that a partly known one may be, or NULL */
    hs_epigenome_code_t *code;
    GPtrArray *pools;
    GArray *groups;
    hs_subject_t *subjects;
    size_t num_subjects;
} picture_t;

static void
picture_clear(picture_t *self)
{
    g_clear_pointer(&self->code, hs_epigenome_code_free);
    hs_description_clear(&self->described);
    g_free(self->own_epigenome);
    hs_pool_free(self->fitting);
    g_ptr_array_unref(self->pools);
    g_array_unref(self->groups);
    g_free(self->subjects);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(picture_t, picture_clear)

static bool
check_request(const picture_t *self, hs_call_t *call)
{
    if (self->horse == NULL && (self->options->pools == NULL || *self->options->pools == NULL)) {
        return hs_fail(call->error,
                       "give either a horse, as in: herdsim paint 'Ee Aa nCr' -o horse.png, "
                       "or a pool, as in: herdsim paint --pool wild -o herd.png");
    }
    if (self->options->count > 0 && self->horse != NULL) {
        return hs_fail(
            call->error,
            "--count is the number of founders to paint, so it needs --pool and no horse");
    }
    if (self->output == NULL) {
        return hs_fail(call->error, "say where the picture goes, as in: -o horse.png");
    }
    g_autofree char *lower = g_ascii_strdown(self->output, -1);
    if (!g_str_has_suffix(lower, ".png")) {
        return hs_fail(call->error, "%s: pictures are written as PNG, so end the name in .png",
                       self->output);
    }
    return hs_call_can_write(call, self->output);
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
read_options(picture_t *self, hs_call_t *call)
{
    size_t num_pools = self->pools->len;
    self->alone = self->horse != NULL;
    /* A drawn seed is short, since people will type it back; a code alone gives one picture. */
    const hs_paint_options_t *options = self->options;
    self->seed = hs_context_seed(call->context, epigenome_code(self) != NULL && self->alone &&
                                                        self->fitting == NULL
                                                    ? 0
                                                    : hs_random_seed() % SEED_LIMIT);
    self->count = options->count > 0 ? options->count
                  : num_pools > 1    ? DEFAULT_COUNT_EACH
                                     : DEFAULT_COUNT;
    self->scale = options->scale > 0 ? options->scale
                  : options->sheet   ? 1
                  : self->alone      ? HS_PORTRAIT_SCALE
                                     : CONTACT_SCALE;
    if (!hs_call_in_range(call, "--count", self->count, 1, HS_MAX_SHEET_HORSES) ||
        !hs_call_in_range(call, "--columns", options->columns, 1, HS_MAX_SHEET_HORSES) ||
        !hs_call_in_range(call, "--scale", self->scale, 1, HS_MAX_SCALE)) {
        return false;
    }
    self->num_subjects = self->alone ? 1 : num_pools * (size_t) self->count;
    if (self->num_subjects > HS_MAX_SHEET_HORSES) {
        return hs_fail(call->error, "that is %zu horses, and a sheet holds %d. Lower --count.",
                       self->num_subjects, HS_MAX_SHEET_HORSES);
    }
    self->subjects = g_new0(hs_subject_t, self->num_subjects);
    return true;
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
    self->subjects->epigenome.seed = self->seed;
    if (self->fitting != NULL) {
        hs_random_t random = hs_random_keyed(self->seed, 0, 0, 0);
        self->subjects->epigenome.strain =
            hs_pool_draw_pairs(self->fitting, call->catalogue, is_stallion(self, call->catalogue),
                               &random, &self->subjects->horse);
        hs_genotype_state_eyes(&self->described.genotype, call->catalogue, &self->subjects->horse);
        return true;
    }
    return hs_genotype_horse(&self->described.genotype, call->catalogue, false,
                             &self->subjects->horse, call->error);
}

static void
draw_founders(picture_t *self, const hs_call_t *call)
{
    for (size_t i = 0; i < self->num_subjects; i++) {
        const hs_pool_t *pool = g_ptr_array_index(self->pools, i / self->count);
        hs_subject_from_pool(&self->subjects[i], pool, call->catalogue, self->seed, i);
        if (i % self->count == 0) {
            hs_sheet_group_t group = { pool->name, &self->subjects[i],
                                       .count = (size_t) self->count };
            g_array_append_val(self->groups, group);
        }
    }
}

static bool
read_epigenome(picture_t *self, hs_call_t *call)
{
    if (epigenome_code(self) == NULL) {
        return true;
    }
    g_autoptr(GError) cause = NULL;
    bool in_file = self->options->epigenome == NULL;
    self->code = hs_epigenome_code_parse(call->catalogue, epigenome_code(self), call->findings,
                                         in_file ? &cause : call->error);
    if (cause != NULL) {
        hs_findings_add(call->findings, HS_WARNING, "bad-epigenome", self->horse,
                        "its epigenome is left out, as in the game, and drawn by --seed (%s)",
                        cause->message);
        return true;
    }
    for (size_t i = 0; i < self->num_subjects; i++) {
        self->subjects[i].epigenome.given = self->code;
    }
    if (self->code != NULL && self->alone) {
        hs_epigenome_code_check(self->code, &self->subjects->horse, call->findings);
    }
    return self->code != NULL;
}

static GBytes *
paint(const picture_t *self, const hs_painter_t *painter, hs_progress_t *progress, GError **error)
{
    const hs_mesh_t *body = &painter->mesh;
    g_autofree hs_camera_t *camera = self->options->sheet
                                         ? hs_camera_sheet(body, (int) self->scale)
                                         : hs_camera_portrait(body, (int) self->scale);
    if (self->alone) {
        return hs_portrait_png(painter, camera, self->subjects);
    }
    return hs_contact_sheet_png(painter, camera, &g_array_index(self->groups, hs_sheet_group_t, 0),
                                self->groups->len, (size_t) self->options->columns, progress,
                                error);
}

static void
add_keys(hs_node_t *parent, const char *name, const GPtrArray *genes)
{
    hs_node_t *list = hs_json_list(parent, name);
    for (guint i = 0; i < genes->len; i++) {
        hs_json_text(list, NULL, hs_gene_at(genes, i)->key);
    }
}

static void
describe_horse(const picture_t *self, size_t index, const hs_painter_t *painter,
               hs_answer_t *answer, hs_node_t *entry)
{
    const hs_catalogue_t *catalogue = painter->catalogue;
    const hs_subject_t *subject = &self->subjects[index];
    g_autofree char *coat = hs_horse_coat_text(&subject->horse, catalogue);
    g_autofree char *code = hs_horse_code(&subject->horse, catalogue);
    g_autoptr(GPtrArray) undrawn = g_ptr_array_new();
    hs_painter_undrawn(painter, &subject->horse, undrawn);
    if (self->alone) {
        g_autofree char *short_code = hs_horse_short_code(&subject->horse, catalogue);
        hs_answer_say(answer, "%s: %s.", short_code, coat);
    } else {
        hs_answer_item(answer, "%zu%s: %s", index + 1, undrawn->len > 0 ? "*" : "", coat);
    }
    hs_json_text(entry, "coat", coat);
    hs_json_text(entry, "code", code);
    add_keys(entry, "not_drawn", undrawn);
}

static void
describe(const picture_t *self, const hs_painter_t *painter, hs_answer_t *answer)
{
    hs_json_text(answer->data, "file", self->output);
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
    g_autoptr(GPtrArray) undrawn = g_ptr_array_new();
    for (size_t i = 0; i < self->num_subjects; i++) {
        if (!self->alone && i % self->count == 0) {
            hs_answer_heading(answer, "Founders of %s",
                              g_array_index(self->groups, hs_sheet_group_t, i / self->count).title);
        }
        describe_horse(self, i, painter, answer, hs_json_map(horses, NULL));
        hs_painter_undrawn(painter, &self->subjects[i].horse, undrawn);
    }
    add_keys(answer->data, "not_drawn", undrawn);
    g_autofree char *missing = hs_undrawn_text(undrawn);
    if (missing != NULL) {
        hs_answer_say(answer, "%s%s", self->alone ? "" : "* ", missing);
    }
    hs_answer_say(answer,
                  "Wrote %s. With --seed %" G_GUINT64_FORMAT " it comes out the same again.",
                  self->output, self->seed);
}

static bool
choose_subjects(picture_t *self, hs_call_t *call)
{
    if (!hs_call_load(call, NULL) || !check_request(self, call) || !load_pools(self, call) ||
        (self->horse != NULL && !read_horse(self, call)) || !read_options(self, call)) {
        return false;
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
        .groups = g_array_new(FALSE, FALSE, sizeof(hs_sheet_group_t)),
    };
    if (!choose_subjects(&picture, call)) {
        return;
    }
    g_autoptr(hs_painter_t) painter = hs_painter_new(call->catalogue);
    g_autoptr(GBytes) png = paint(&picture, painter, call->progress, call->error);
    if (png != NULL &&
        hs_call_write(call, output, g_bytes_get_data(png, NULL), g_bytes_get_size(png))) {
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
