/* The game's breed files, in their old and new forms. */
#pragma once

#include "core/pool/pool.h"

/* What the game rejects is an error, unless its meaning is plain, as that of an old field is: then
 * it is a fault among the findings, and the pool's `rejection`. What the game warns of is a
 * finding, and is handled as the game handles it. Errors after the first are findings. */
hs_pool_t *hs_breed_read(hs_catalogue_t *catalogue, const hs_node_t *root, GPtrArray *findings,
                         GError **error);

/* The breeds in a file, as hs_pool_t: one, or the entries of a bundle less the bad ones. */
GPtrArray *hs_breed_file_load(hs_catalogue_t *catalogue, const char *path, hs_sources_t *sources,
                              GPtrArray *findings, GError **error);

/* The files of a folder that the game takes for breeds, in its order. Free with g_strfreev. */
char **hs_breed_folder_paths(hs_sources_t *sources, const char *folder, GError **error);

/* The breeds of those files, without unreadable files and repeated ids, which are findings. An
 * error if none is left. */
GPtrArray *hs_breed_folder_load(hs_catalogue_t *catalogue, const char *folder,
                                hs_sources_t *sources, GPtrArray *findings, GError **error);

/* Whether one of `earlier`, a list of hs_pool_t, has the breed's id; that is a finding. */
bool hs_breed_is_repeat(const hs_pool_t *breed, const GPtrArray *earlier, GPtrArray *findings);

/* Adds the error as a finding that the game rejects the file, with its place set apart. */
void hs_breed_note_rejection(const GError *cause, const char *path, GPtrArray *findings);

/* The factor of a horse that `stats` leaves alone. */
double hs_stat_baseline(hs_stat_t stat);
/* A factor on the scale that the file uses: a score, or for size the factor itself. */
double hs_stat_score(hs_stat_t stat, double factor);
/* The factors that founders get for a written range; not given if the game takes them as ordinary.
 */
hs_range_t hs_stat_target(hs_stat_t stat, hs_range_t range);
/* The size that an old file's height in hands stands for. */
double hs_size_of_height(double hands);
