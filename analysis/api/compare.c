#include "analysis/compare/compare.h"
#include "analysis/api/call.h"
#include "analysis/compare/kind.h"
#include "analysis/game_remarks.h"
#include "core/game/breeds.h"
#include "core/pool/pool_load.h"
#include "core/pool/world_load.h"
#include "sim/api/results.h"

typedef struct {
    hs_call_t *call;
    const char *const *paths; /* the old and the new */
    const char *report;
    hs_difference_t difference;
} job_t;

static bool
write_page(job_t *self)
{
    g_autofree char *old = g_filename_display_basename(self->paths[0]);
    g_autofree char *new = g_filename_display_basename(self->paths[1]);
    g_autofree char *title = g_str_equal(old, new) ? g_strconcat("What changes in ", new, NULL)
                                                   : g_strdup_printf("From %s to %s", old, new);
    g_autoptr(GBytes) html = hs_difference_page(&self->difference, title);
    return hs_call_write(self->call, self->report, g_bytes_get_data(html, NULL),
                         g_bytes_get_size(html));
}

/* While what was compared is still there, as the pictures borrow from it. */
static void
finish(job_t *self)
{
    const hs_difference_t *difference = &self->difference;
    hs_answer_t *answer = self->call->answer;
    hs_describe_changes(difference->changes, difference->none, answer);
    if (self->report == NULL || write_page(self)) {
        hs_describe_change_table(difference->changes, true, answer);
        hs_describe_change_table(difference->changes, false, answer);
        hs_answer_append(answer, difference->notes);
    }
    if (self->report != NULL) {
        hs_call_name_report(self->call, self->report);
        g_ptr_array_set_size(difference->pictures, 0);
    }
}

static void
compare_breeds(job_t *self)
{
    hs_call_t *call = self->call;
    /* Every pool is read before any rule is made, as each may add genes. The old file's findings
     * are no news. */
    g_autoptr(hs_pool_t) old = NULL, new = NULL;
    if (!hs_call_load(call, NULL) ||
        !(old = hs_pool_load(call->catalogue, self->paths[0], call->sources, NULL, call->error)) ||
        !(new = hs_pool_load(call->catalogue, self->paths[1], call->sources, call->findings,
                             call->error))) {
        return;
    }
    hs_catalogue_t *catalogue = call->catalogue;
    g_autoptr(GPtrArray) rivals = catalogue->game != NULL ? hs_game_breeds(catalogue, NULL) : NULL;
    g_autoptr(hs_profile_t) before = hs_profile_new(catalogue, old, rivals);
    g_autoptr(hs_profile_t) after = hs_profile_new(catalogue, new, rivals);
    hs_compare_breeds(&self->difference, (hs_profile_t *[]){ before, after });
    finish(self);
    call->health_matters =
        hs_health_spares_pool(catalogue, old) || hs_health_spares_pool(catalogue, new);
    /* The call says what herdsim could not read of its pool. */
    call->pool = new->unread != NULL ? g_steal_pointer(&new) : g_steal_pointer(&old);
}

static void
compare_runs(job_t *self)
{
    hs_call_t *call = self->call;
    g_autoptr(hs_results_t) old = NULL, new = NULL;
    if ((old = hs_results_load_guarded(self->paths[0], call->findings, call->error)) &&
        (new = hs_results_load_guarded(self->paths[1], call->findings, call->error)) &&
        hs_compare_runs(&self->difference, (hs_results_t *[]){ old, new }, call->error)) {
        finish(self);
    }
}

static void
compare_worlds(job_t *self, hs_catalogue_t *const catalogues[2], const char *const names[2])
{
    hs_call_t *call = self->call;
    const hs_place_t anywhere = { 0 };
    g_autoptr(hs_world_t) old = NULL, new = NULL;
    if ((old = hs_world_load(catalogues[0], names[0], &anywhere, call->sources, call->findings,
                             call->error)) &&
        (new = hs_world_load(catalogues[1], names[1], &anywhere, call->sources, call->findings,
                             call->error))) {
        hs_findings_remove(call->findings, "spawn-settings");
        hs_compare_games(&self->difference, catalogues, (hs_world_t *[]){ old, new });
        finish(self);
    }
}

static void
compare_folders(job_t *self)
{
    if (hs_call_load(self->call, NULL)) {
        compare_worlds(self, (hs_catalogue_t *[]){ self->call->catalogue, self->call->catalogue },
                       self->paths);
    }
}

static hs_catalogue_t *
load_game(hs_call_t *call, const char *path, hs_sources_t *sources)
{
    sources->game = g_strdup(path);
    hs_catalogue_t *catalogue = hs_catalogue_load(hs_context_gene_paths(call->context), sources,
                                                  call->findings, call->error);
    for (size_t i = 0; catalogue != NULL && i < catalogue->game->files->list->len; i++) {
        hs_sources_guard(call->sources,
                         ((hs_game_file_t *) catalogue->game->files->list->pdata[i])->path);
    }
    return catalogue;
}

static void
compare_games(job_t *self)
{
    g_autoptr(hs_sources_t) old_files = hs_sources_new(), new_files = hs_sources_new();
    g_autoptr(hs_catalogue_t) old = NULL, new = NULL;
    if ((old = load_game(self->call, self->paths[0], old_files)) &&
        (new = load_game(self->call, self->paths[1], new_files))) {
        compare_worlds(self, (hs_catalogue_t *[]){ old, new }, HS_NAMES("world", "world"));
    }
}

static void
compare(hs_call_t *call, const char *const paths[2], const hs_compare_options_t *options)
{
    static void (*const comparers[])(job_t *) = {
        [HS_OF_BREEDS] = compare_breeds,
        [HS_OF_RUNS] = compare_runs,
        [HS_OF_GAMES] = compare_games,
        [HS_OF_FOLDERS] = compare_folders,
    };
    hs_compared_kind_t kind = HS_OF_BREEDS;
    hs_sources_guard(call->sources, paths[0]);
    hs_sources_guard(call->sources, paths[1]);
    if (!hs_compared_kind(paths, &kind, call->error) ||
        (options->report != NULL && !hs_call_can_write(call, options->report))) {
        return;
    }
    g_autoptr(GArray) changes = hs_changes_new();
    g_autoptr(hs_answer_t) notes = hs_answer_new();
    g_autoptr(GPtrArray) pictures =
        options->report != NULL ? g_ptr_array_new_with_free_func((GDestroyNotify) hs_examples_free)
                                : NULL;
    call->answer->in_full = options->all;
    hs_json_text(call->answer->data, "compared",
                 HS_NAMES("breeds", "results", "games", "folders")[kind]);
    comparers[kind](&(job_t){
        call,
        paths,
        options->report,
        { call->answer, changes, NULL, notes, pictures, hs_context_seed(call->context, 1) } });
}

hs_status_t
hs_compare_versions(hs_context_t *context, const char *old_path, const char *new_path,
                    const hs_compare_options_t *options, hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    compare(&call, HS_NAMES(old_path, new_path), HS_OR_DEFAULTS(hs_compare_options_t, options));
    return hs_call_end(&call, answer);
}
