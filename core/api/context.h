/* The inside of a context, and what every public call does first and last. */
#pragma once

#include <herdsim/context.h>

#include "core/error.h"
#include "core/pool/world.h"
#include "core/progress.h"
#include "core/text/document.h"

struct hs_context {
    GPtrArray *gene_paths;      /* NULL-ended */
    char *biome, *time, *feral; /* as typed, or NULL */
    char *game, *default_game;
    bool has_seed, force, tracks_progress;
    uint64_t seed;
    int threads;
    hs_listener_t *listener;
    void *listener_data;
    int stop;
    hs_progress_t progress;

    /* Of the present call, and until the next. */
    GPtrArray *findings;
    GError *error;

    /* Of the present call. */
    hs_sources_t *sources;
    void *callers_locale;
};

/* Forgets the last call. */
void hs_context_enter(hs_context_t *self);
/* HS_OK, or that of the error. */
hs_status_t hs_context_leave(hs_context_t *self);

static inline const char *const *
hs_context_gene_paths(const hs_context_t *self)
{
    return (const char *const *) self->gene_paths->pdata;
}

static inline uint64_t
hs_context_seed(const hs_context_t *self, uint64_t otherwise)
{
    return self->has_seed ? self->seed : otherwise;
}

/* Reads what hs_context_set_place was given, which `place` borrows. These two set the error. */
bool hs_context_place(hs_context_t *self, hs_place_t *place);
/* As hs_pool_load, but where a place is given, the wild of that place. */
hs_pool_t *hs_context_load_pool(hs_context_t *self, hs_catalogue_t *catalogue, const char *name);

/* Shows the findings so far before a long wait, and lets signals stop it. */
void hs_context_notify(const hs_context_t *self, bool breeding);
