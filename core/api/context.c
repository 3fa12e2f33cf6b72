#include "core/api/context.h"

#include "core/pool/pool_load.h"
#include "core/pool/world_load.h"
#include "core/system/process.h"
#include "core/text/words.h"

const char *
hs_version(void)
{
    return HS_VERSION;
}

void
hs_free(char *text)
{
    g_free(text);
}

hs_context_t *
hs_context_new(void)
{
    hs_context_t *self = g_new0(hs_context_t, 1);
    self->gene_paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(self->gene_paths, NULL);
    self->findings = hs_findings_new();
    return self;
}

void
hs_context_free(hs_context_t *self)
{
    if (self != NULL) {
        g_ptr_array_unref(self->gene_paths);
        g_ptr_array_unref(self->findings);
        g_clear_error(&self->error);
        hs_context_set_place(self, NULL, NULL, NULL);
        g_free(self->game);
        g_free(self->default_game);
        g_free(self);
    }
}

void
hs_context_add_genes(hs_context_t *self, const char *path)
{
    g_ptr_array_insert(self->gene_paths, (int) self->gene_paths->len - 1, g_strdup(path));
}

void
hs_context_set_place(hs_context_t *self, const char *biome, const char *time, const char *feral)
{
    g_free(self->biome);
    g_free(self->time);
    g_free(self->feral);
    self->biome = g_strdup(biome);
    self->time = g_strdup(time);
    self->feral = g_strdup(feral);
}

bool
hs_context_place(hs_context_t *self, hs_place_t *place)
{
    *place = (hs_place_t){ .biome = self->biome, .feral_given = self->feral != NULL };
    if (self->feral != NULL && !hs_parse_share(self->feral, &place->feral, &self->error)) {
        g_prefix_error(&self->error, "--feral: ");
        return false;
    }
    for (; self->time != NULL && place->time <= HS_NIGHT; place->time++) {
        if (g_ascii_strcasecmp(self->time, hs_spawn_time_names[place->time]) == 0) {
            return true;
        }
    }
    return self->time == NULL ||
           hs_fail(&self->error, "--time is '%s', but must be day or night.", self->time);
}

hs_pool_t *
hs_context_load_pool(hs_context_t *self, hs_catalogue_t *catalogue, const char *name)
{
    hs_place_t place;
    if (!hs_context_place(self, &place)) {
        return NULL;
    }
    if (hs_pool_is_world(name) || hs_place_is_given(&place)) {
        return hs_world_pool_load(catalogue, name, &place, self->sources, self->findings,
                                  &self->error);
    }
    return hs_pool_load(catalogue, name, self->sources, self->findings, &self->error);
}

void
hs_context_set_game(hs_context_t *self, const char *path)
{
    g_free(self->game);
    self->game = g_strdup(path);
}

void
hs_context_set_default_game(hs_context_t *self, const char *path)
{
    g_free(self->default_game);
    self->default_game = g_strdup(path);
}

void
hs_context_set_seed(hs_context_t *self, uint64_t seed)
{
    self->has_seed = true;
    self->seed = seed;
}

void
hs_context_set_threads(hs_context_t *self, unsigned threads)
{
    self->threads = (int) MIN(threads, HS_MAX_THREADS);
}

void
hs_context_set_force(hs_context_t *self, bool force)
{
    self->force = force;
}

const char *
hs_context_error(const hs_context_t *self)
{
    return self->error != NULL ? self->error->message : NULL;
}

const hs_finding_t *
hs_context_finding(const hs_context_t *self, size_t index)
{
    return index < self->findings->len ? self->findings->pdata[index] : NULL;
}

void
hs_context_set_listener(hs_context_t *self, hs_listener_t *listener, void *data)
{
    self->listener = listener;
    self->listener_data = data;
}

void
hs_context_notify(const hs_context_t *self, bool breeding)
{
    if (self->listener != NULL) {
        self->listener(breeding, self->listener_data);
    }
}

void
hs_context_track_progress(hs_context_t *self)
{
    self->tracks_progress = true;
}

double
hs_context_progress(const hs_context_t *self, double *skipped)
{
    double done = hs_progress_done(&self->progress);
    if (skipped != NULL) {
        *skipped = hs_progress_skipped(&self->progress);
    }
    return done;
}

void
hs_context_stop(hs_context_t *self)
{
    g_atomic_int_set(&self->stop, true);
}

void
hs_context_enter(hs_context_t *self)
{
    g_ptr_array_set_size(self->findings, 0);
    g_clear_error(&self->error);
    hs_progress_restart(&self->progress);
    self->sources = hs_sources_new();
    self->sources->game_is_default = self->game == NULL;
    self->sources->game = g_strdup(self->game != NULL ? self->game : self->default_game);
    self->callers_locale = hs_use_c_locale();
}

hs_status_t
hs_context_leave(hs_context_t *self)
{
    hs_restore_locale(self->callers_locale);
    g_clear_pointer(&self->sources, hs_sources_free);
    return self->error == NULL                                    ? HS_OK
           : g_error_matches(self->error, HS_ERROR, HS_BAD_INPUT) ? HS_BAD_INPUT
                                                                  : HS_MACHINE_FAULT;
}
