/* The scenario that a breed gets when nobody has written one for it. */
#pragma once

#include "sim/scenario/study.h"

/* The commented scenario for the pool `name` at `place`, with its paths right for a file at `path`.
 * It names `gene_paths`, which is NULL or NULL-ended. Free with g_free. */
char *hs_starter_text(const char *name, const hs_place_t *place, const char *path,
                      const char *const *gene_paths, hs_sources_t *sources, GPtrArray *findings,
                      GError **error);

/* What to call files about the pool `name`: "fen_pony" for "breeds/fen_pony.json". Free with
 * g_free. */
char *hs_starter_stem(const char *name);

/* As hs_study_load, but `path` may also be a pool. Its scenario is then added to `sources`. */
hs_study_t *hs_load_scenario_or_pool(const char *path, const hs_place_t *place,
                                     const char *const *gene_paths, hs_sources_t *sources,
                                     GPtrArray *findings, GError **error);
/* Whether that made the study from a pool, and not from a scenario's file. */
bool hs_starter_is_default(const hs_study_t *study);
/* What `run` takes to load the study again: its file, or its pool and place. Free with g_strfreev.
 */
char **hs_starter_arguments(const hs_study_t *study, hs_sources_t *sources);
