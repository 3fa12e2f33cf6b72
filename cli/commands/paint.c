#include "cli/command.h"
#include "core/coat/contact_sheet.h"
#include "core/coat/portrait.h"
#include "core/pool/breed_file.h"
#include "core/spelling/genotype.h"
#include "core/text/atomic_file.h"

enum { DEFAULT_COUNT = 24, DEFAULT_COUNT_EACH = 6, CONTACT_SCALE = 5, SEED_LIMIT = 1000000 };

static char *output, *seed_text, *epigenome_text, *count_text, *columns_text, *scale_text;
static char **pool_names;
static gboolean flat, force;

static const GOptionEntry OPTIONS[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The picture to write", "FILE.png" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &seed_text, "Fix the per-copy values and the founders",
      "N" },
    { "epigenome", 0, 0, G_OPTION_ARG_STRING, &epigenome_text,
      "Take per-copy values from the game's epigenome code", "CODE" },
    { "sheet", 0, 0, G_OPTION_ARG_NONE, &flat, "Draw the flat sheet of texels", NULL },
    { "pool", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &pool_names,
      "Paint founders of a breed file or folder, wild or plain; may be repeated", "POOL" },
    { "count", 0, 0, G_OPTION_ARG_STRING, &count_text,
      "Founders of each pool (24, or 6 each of several)", "N" },
    { "columns", 0, 0, G_OPTION_ARG_STRING, &columns_text, "Horses in a row", "N" },
    { "scale", 0, 0, G_OPTION_ARG_STRING, &scale_text,
      "Pixels to the unit (8, or 5 for many horses); with --sheet, to the texel (1)", "N" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace the picture if it exists", NULL },
    G_OPTION_ENTRY_NULL
};

/* What is to be painted. */
typedef struct {
    uint64_t seed, count, columns, scale;
    bool alone; /* one horse, without a caption */
    hs_epigenome_code_t *code;
    GPtrArray *pools;
    GArray *groups;
    hs_subject_t *subjects;
    size_t num_subjects;
} sitting_t;

static void
sitting_clear(sitting_t *self)
{
    g_clear_pointer(&self->code, hs_epigenome_code_free);
    g_ptr_array_unref(self->pools);
    g_array_unref(self->groups);
    g_free(self->subjects);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sitting_t, sitting_clear)

static bool
check_request(const hs_cli_t *cli, GError **error)
{
    if ((cli->num_arguments > 0) == (pool_names != NULL)) {
        return hs_fail(error, "give either a horse, as in: herdsim paint 'Ee Aa nCr' -o horse.png, "
                              "or a pool, as in: herdsim paint --pool wild -o herd.png");
    }
    if (count_text != NULL && pool_names == NULL) {
        return hs_fail(error, "--count is the number of founders to paint, so it needs --pool");
    }
    if (output == NULL) {
        return hs_fail(error, "say where the picture goes, as in: -o horse.png");
    }
    g_autofree char *lower = g_ascii_strdown(output, -1);
    if (!g_str_has_suffix(lower, ".png")) {
        return hs_fail(error, "%s: pictures are written as PNG, so end the name in .png", output);
    }
    return hs_file_check_writable(output, cli->sources, force, error);
}

/* All are loaded before any is drawn from, since each may add plain loci to the catalogue. */
static bool
load_pools(sitting_t *self, const hs_cli_t *cli, GError **error)
{
    for (char **name = pool_names; name != NULL && *name != NULL; name++) {
        if (!hs_pool_is_built_in(*name) && hs_sources_is_folder(cli->sources, *name)) {
            GPtrArray *breeds =
                hs_breed_folder_load(cli->catalogue, *name, cli->sources, cli->findings, error);
            if (breeds == NULL) {
                return false;
            }
            g_ptr_array_extend_and_steal(self->pools, breeds);
            continue;
        }
        hs_pool_t *pool = hs_pool_load(cli->catalogue, *name, cli->sources, cli->findings, error);
        if (pool == NULL) {
            return false;
        }
        g_ptr_array_add(self->pools, pool);
    }
    return true;
}

static bool
read_options(sitting_t *self, GError **error)
{
    size_t num_pools = self->pools->len;
    self->alone = num_pools == 0;
    /* A drawn seed is short, since people will type it back; a code alone gives one picture. */
    self->seed = epigenome_text != NULL && self->alone ? 0 : hs_random_seed() % SEED_LIMIT;
    self->count = num_pools > 1 ? DEFAULT_COUNT_EACH : DEFAULT_COUNT;
    self->scale = flat ? 1 : self->alone ? HS_PORTRAIT_SCALE : CONTACT_SCALE;
    if (!hs_cli_count("--seed", seed_text, 0, UINT64_MAX, &self->seed, error) ||
        !hs_cli_count("--count", count_text, 1, HS_MAX_SHEET_HORSES, &self->count, error) ||
        !hs_cli_count("--columns", columns_text, 1, HS_MAX_SHEET_HORSES, &self->columns, error) ||
        !hs_cli_count("--scale", scale_text, 1, HS_MAX_SCALE, &self->scale, error)) {
        return false;
    }
    self->num_subjects = self->alone ? 1 : num_pools * self->count;
    if (self->num_subjects > HS_MAX_SHEET_HORSES) {
        return hs_fail(error, "that is %zu horses, and a sheet holds %d. Lower --count.",
                       self->num_subjects, HS_MAX_SHEET_HORSES);
    }
    self->subjects = g_new0(hs_subject_t, self->num_subjects);
    return true;
}

/* The words of a spelling make one horse, whether or not they were quoted. */
static bool
read_horse(sitting_t *self, const hs_cli_t *cli, GError **error)
{
    g_autofree char *text = g_strjoinv(" ", cli->arguments);
    hs_genotype_t genotype;
    self->subjects->epigenome.seed = self->seed;
    return hs_genotype_parse(&genotype, cli->catalogue, text, cli->findings, error) &&
           hs_genotype_horse(&genotype, cli->catalogue, false, &self->subjects->horse, error);
}

static void
draw_founders(sitting_t *self, const hs_cli_t *cli)
{
    for (size_t i = 0; i < self->num_subjects; i++) {
        const hs_pool_t *pool = g_ptr_array_index(self->pools, i / self->count);
        hs_subject_from_pool(&self->subjects[i], pool, cli->catalogue, self->seed, i);
        if (i % self->count == 0) {
            hs_sheet_group_t group = { pool->name, &self->subjects[i], self->count };
            g_array_append_val(self->groups, group);
        }
    }
}

static bool
read_epigenome(sitting_t *self, const hs_cli_t *cli, GError **error)
{
    if (epigenome_text == NULL) {
        return true;
    }
    self->code = hs_epigenome_code_parse(cli->catalogue, epigenome_text, cli->findings, error);
    for (size_t i = 0; i < self->num_subjects; i++) {
        self->subjects[i].epigenome.given = self->code;
    }
    if (self->code != NULL && self->alone) {
        hs_epigenome_code_check(self->code, &self->subjects->horse, cli->findings);
    }
    return self->code != NULL;
}

static GBytes *
paint(const sitting_t *self, const hs_painter_t *painter, hs_progress_t *progress, GError **error)
{
    const hs_mesh_t *body = hs_painter_mesh(painter);
    g_autofree hs_camera_t *camera = flat ? hs_camera_sheet(body, (int) self->scale)
                                          : hs_camera_portrait(body, (int) self->scale);
    if (self->alone) {
        return hs_portrait_png(painter, camera, self->subjects);
    }
    return hs_contact_sheet_png(painter, camera, &g_array_index(self->groups, hs_sheet_group_t, 0),
                                self->groups->len, self->columns, progress, error);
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
describe_horse(const sitting_t *self, size_t index, const hs_painter_t *painter,
               hs_answer_t *answer, hs_node_t *entry)
{
    const hs_catalogue_t *catalogue = hs_painter_catalogue(painter);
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
describe(const sitting_t *self, const hs_painter_t *painter, hs_answer_t *answer)
{
    hs_json_text(answer->data, "file", output);
    hs_json_count(answer->data, "seed", self->seed);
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
                  output, self->seed);
}

static bool
run(hs_cli_t *cli, GError **error)
{
    g_auto(sitting_t) sitting = {
        .pools = g_ptr_array_new_with_free_func((GDestroyNotify) hs_pool_free),
        .groups = g_array_new(FALSE, FALSE, sizeof(hs_sheet_group_t)),
    };
    if (!check_request(cli, error) || !load_pools(&sitting, cli, error) ||
        !read_options(&sitting, error)) {
        return false;
    }
    if (!sitting.alone) {
        draw_founders(&sitting, cli);
    }
    if ((sitting.alone && !read_horse(&sitting, cli, error)) ||
        !read_epigenome(&sitting, cli, error)) {
        return false;
    }
    g_autoptr(hs_painter_t) painter = hs_painter_new(cli->catalogue);
    g_autoptr(GBytes) png = paint(&sitting, painter, cli->progress, error);
    if (png == NULL || !hs_file_write(output, cli->sources, g_bytes_get_data(png, NULL),
                                      g_bytes_get_size(png), force, error)) {
        return false;
    }
    describe(&sitting, painter, cli->answer);
    return true;
}

const hs_command_t hs_command_paint = {
    .name = "paint",
    .arguments = "[HORSE]",
    .max_arguments = HS_MAX_GENES,
    .summary = "Paint a horse, or a contact sheet of a pool's founders",
    .example = "herdsim paint 'Ee Aa nCr' -o buckskin.png",
    .options = OPTIONS,
    .run = run,
};
