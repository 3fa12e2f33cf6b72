#include "sim/scenario/study.h"

#include <math.h>

#include "core/game/install.h"
#include "core/text/json.h"
#include "sim/scenario/read_scenario.h"
#include "sim/scenario/shorthand.h"

/* The scenario's own game comes after one that is given, and before the default. A results file
 * knows which it was. */
static bool
choose_game(const hs_study_t *self, const hs_node_t *node, hs_sources_t *sources,
            GPtrArray *findings, GError **error)
{
    const char *written = NULL;
    if (!hs_node_text(node, &written, error)) {
        return false;
    }
    if (written == NULL || sources->sealed ||
        (sources->game != NULL && !sources->game_is_default)) {
        return true;
    }
    g_free(sources->game);
    sources->game = hs_path_beside(self->path, written);
    sources->game_is_default = false;
    g_clear_pointer(&sources->game_files, hs_game_files_unref);
    sources->game_files = hs_game_files_read(sources->game, findings, error);
    return sources->game_files != NULL || hs_node_propagate(node, error);
}

static bool
load_catalogue(hs_study_t *self, const hs_node_t *root, hs_sources_t *sources, GPtrArray *findings,
               GError **error)
{
    const hs_node_t *node = hs_node_get(root, "gene_files");
    g_autofree const char **written = hs_read_texts(node, error);
    if (written == NULL) {
        return false;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **) self->gene_paths);
    for (const char **path = written; *path != NULL; path++) {
        g_autofree char *beside = hs_path_beside(self->path, *path);
        g_strv_builder_add(builder, beside);
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    self->catalogue = hs_catalogue_load((const char *const *) paths, sources, findings, error);
    return self->catalogue != NULL || (node != NULL && hs_node_propagate(node, error));
}

/* The child that `path` starts with, and what follows it. Keys may hold dots themselves. */
static hs_node_t *
step_into(const hs_node_t *node, const char *path, const char **rest)
{
    for (size_t i = 0; i < hs_node_size(node); i++) {
        hs_node_t *child = hs_node_at(node, i);
        g_autofree char *name =
            child->key != NULL ? g_strdup(child->key) : g_strdup_printf("%zu", i + 1);
        size_t length = strlen(name);
        if (g_ascii_strncasecmp(path, name, length) == 0 &&
            (path[length] == '.' || path[length] == '\0')) {
            *rest = path + length + (path[length] == '.');
            return child;
        }
    }
    return NULL;
}

/* Sets the field that `field`'s key names, such as "herd.size" or "migration.1.share". */
static bool
set_field(hs_node_t *node, const hs_node_t *field, const hs_node_t *value, GError **error)
{
    const char *path = field->key;
    while (*path != '\0') {
        hs_node_t *child = step_into(node, path, &path);
        if (child == NULL && node->kind != HS_NODE_MAP) {
            return hs_node_fail(field, error,
                                "cannot set '%s': the scenario has no '%s' there. Entries of a "
                                "list are numbered from 1, as in migration.1.share",
                                field->key, path);
        }
        if (child == NULL) {
            /* A selector may hold dots, as in `mymod.x is a/a`. */
            bool is_selector =
                node->key != NULL && g_strv_contains(HS_NAMES("survival", "prefer"), node->key);
            g_autofree char *name = g_strndup(path, strcspn(path, is_selector ? "" : "."));
            /* The copy keeps the sweep's place in the file, for an error about its name. */
            child = hs_json_add(node, name, hs_node_copy(field));
            hs_node_make_empty(child, HS_NODE_MAP);
        } else {
            node = child;
        }
    }
    g_autoptr(hs_node_t) copy = hs_node_copy(value);
    g_free(copy->key);
    copy->key = g_steal_pointer(&node->key);
    hs_node_t old = *node;
    *node = *copy;
    *copy = old;
    return true;
}

static bool
has_field(const hs_node_t *node, const char *path)
{
    while (node != NULL && *path != '\0') {
        node = step_into(node, path, &path);
    }
    return node != NULL;
}

/* `health.mode: off` is `health: {mode: off}`. */
static bool
nest_dotted_fields(hs_node_t *root, GError **error)
{
    for (guint i = 0; root->kind == HS_NODE_MAP && i < hs_node_size(root);) {
        if (strchr(hs_node_at(root, i)->key, '.') == NULL) {
            i++;
            continue;
        }
        g_autoptr(hs_node_t) field = g_ptr_array_steal_index(root->children, i);
        if (has_field(root, field->key)) {
            return hs_node_fail(field, error, "'%s' is given twice: keep one", field->key);
        }
        if (!set_field(root, field, field, error)) {
            return false;
        }
    }
    return true;
}

/* A value on one line, as it might be typed. */
static void
append_value(GString *text, const hs_node_t *value)
{
    if (value->kind == HS_NODE_SCALAR) {
        g_string_append(text, value->text);
        return;
    }
    g_string_append_c(text, value->kind == HS_NODE_MAP ? '{' : '[');
    for (size_t i = 0; i < hs_node_size(value); i++) {
        const hs_node_t *child = hs_node_at(value, i);
        g_string_append(text, i > 0 ? ", " : "");
        if (child->key != NULL) {
            g_string_append_printf(text, "%s: ", child->key);
        }
        append_value(text, child);
    }
    g_string_append_c(text, value->kind == HS_NODE_MAP ? '}' : ']');
}

static bool
count_points(hs_study_t *self, const hs_node_t *sweep, size_t *num_points, GError **error)
{
    *num_points = 1;
    if (!hs_node_expect(sweep, HS_NODE_MAP, error)) {
        return false;
    }
    for (size_t i = 0; i < hs_node_size(sweep); i++) {
        const hs_node_t *field = hs_node_at(sweep, i);
        if (field->kind != HS_NODE_LIST || hs_node_size(field) == 0) {
            return hs_node_fail(field, error,
                                "a sweep needs a list of values, as in 'herd.size: [10, 20, 40]'");
        }
        g_autofree char *top = g_ascii_strdown(field->key, (gssize) strcspn(field->key, "."));
        if (g_strv_contains(HS_NAMES("", "name", "game", "gene_files", "sweep"), top)) {
            return hs_node_fail(field, error,
                                "'%s' is the same for the whole file, and cannot be "
                                "swept",
                                field->key);
        }
        *num_points *= hs_node_size(field);
        if (*num_points > HS_MAX_SWEEP_POINTS) {
            return hs_node_fail(field, error,
                                "the sweep has more than %d points: list fewer values",
                                HS_MAX_SWEEP_POINTS);
        }
        if (self->sweep_fields == NULL) {
            self->sweep_fields = g_new0(char *, hs_node_size(sweep) + 1);
        }
        self->sweep_fields[i] = g_strdup(field->key);
    }
    return true;
}

/* Enough to tell a trend from chance in about a second. The points of a sweep share the horses. */
static uint64_t
default_replicates(const hs_scenario_t *scenario, size_t num_points)
{
    const double horses = 20e6;
    const double most = 4000;
    double fit = round(horses / (double) num_points / hs_scenario_horses(scenario));
    return (uint64_t) CLAMP(fit, 1, most);
}

/* The last field changes fastest. */
static bool
add_point(hs_study_t *self, hs_reader_t reader, const hs_node_t *sweep, size_t point,
          size_t num_points, GError **error)
{
    g_autoptr(hs_node_t) root = hs_node_copy(reader.root);
    char **values = g_new0(char *, hs_node_size(sweep) + 1);
    g_ptr_array_add(self->sweep_values, values);
    for (size_t i = 0, stride = num_points; i < hs_node_size(sweep); i++) {
        const hs_node_t *field = hs_node_at(sweep, i);
        stride /= hs_node_size(field);
        const hs_node_t *value = hs_node_at(field, point / stride % hs_node_size(field));
        GString *text = g_string_new("");
        append_value(text, value);
        values[i] = g_string_free(text, false);
        if (!set_field(root, field, value, error)) {
            return false;
        }
    }
    hs_expand_shorthand(root);
    reader.root = root;
    hs_scenario_t *scenario = hs_read_scenario(&reader, error);
    if (scenario == NULL) {
        return false;
    }
    g_ptr_array_add(self->points, scenario);
    if (hs_node_get(root, "replicates") == NULL) {
        scenario->replicates = default_replicates(scenario, num_points);
    }
    /* A point's own seed counts only where the seed is swept. */
    const hs_node_t *seed = hs_node_get(root, "seed");
    scenario->has_own_seed = seed != NULL && hs_node_get(sweep, "seed") != NULL;
    return !scenario->has_own_seed ||
           hs_node_count(seed, 0, UINT64_MAX, &scenario->own_seed, error);
}

static bool
read_study(hs_study_t *self, hs_sources_t *sources, GPtrArray *findings, GError **error)
{
    g_autoptr(hs_node_t) root = hs_node_load(sources, self->path, HS_YAML, error);
    if (root == NULL || !nest_dotted_fields(root, error) ||
        !hs_check_scenario_fields(root, error)) {
        return false;
    }
    g_autofree char *file_name = g_filename_display_basename(self->path);
    const char *name = file_name;
    const hs_node_t *sweep = hs_node_get(root, "sweep");
    size_t num_points = 0;
    self->has_seed = hs_node_get(root, "seed") != NULL;
    bool read = hs_node_text(hs_node_get(root, "name"), &name, error) &&
                hs_node_count(hs_node_get(root, "seed"), 0, UINT64_MAX, &self->seed, error) &&
                count_points(self, sweep, &num_points, error) &&
                choose_game(self, hs_node_get(root, "game"), sources, findings, error) &&
                load_catalogue(self, root, sources, findings, error);
    self->name = g_strdup(name);
    hs_reader_t reader = { NULL, self->catalogue, sources, findings, root };
    for (size_t point = 0; read && point < num_points; point++) {
        read = add_point(self, reader, sweep, point, num_points, error);
    }
    return read;
}

hs_study_t *
hs_study_load(const char *path, const char *const *gene_paths, hs_sources_t *sources,
              GPtrArray *findings, GError **error)
{
    g_autoptr(hs_study_t) self = g_new(hs_study_t, 1);
    *self = (hs_study_t){
        .path = g_strdup(path),
        .gene_paths = gene_paths != NULL ? g_strdupv((char **) gene_paths) : g_new0(char *, 1),
        .points = g_ptr_array_new_with_free_func((GDestroyNotify) hs_scenario_free),
        .sweep_values = g_ptr_array_new_with_free_func((GDestroyNotify) g_strfreev),
    };
    return read_study(self, sources, findings, error) ? g_steal_pointer(&self) : NULL;
}

void
hs_study_free(hs_study_t *self)
{
    g_ptr_array_unref(self->points);
    g_clear_pointer(&self->catalogue, hs_catalogue_free);
    g_free(self->path);
    g_strfreev(self->gene_paths);
    g_free(self->name);
    g_strfreev(self->sweep_fields);
    g_ptr_array_unref(self->sweep_values);
    g_free(self);
}
