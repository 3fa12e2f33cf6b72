/* Finds pools by name: built in, a breed file, a breed of a bundle, or a folder. */
#pragma once

#include "core/pool/pool.h"

/* `name` is "wild", "plain", a breed of the game or the path of a breed file, whose unknown genes
 * are added to the catalogue as plain loci; "bundle.json#id" is one breed of several. Borrows the
 * catalogue's genes.
 */
hs_pool_t *hs_pool_load(hs_catalogue_t *catalogue, const char *name, hs_sources_t *sources,
                        GPtrArray *findings, GError **error);
/* Whether the name is "wild" or "plain" and so no path. */
bool hs_pool_is_built_in(const char *name);
/* Whether it is "world", which hs_pool_load refuses: see world_load.h. */
bool hs_pool_is_world(const char *name);
/* Whether the name is to be looked up among the breeds of the game that `sources` name. A file at
 * `path`, which is where the name leads as a file's, comes first. */
bool hs_pool_is_game_breed(const hs_sources_t *sources, const char *name, const char *path);

/* As hs_pool_load, for a name that is written in `file`, to which a path is relative. Feral Mixed,
 * the game's name for a horse of no breed, is "wild". */
hs_pool_t *hs_pool_load_beside(hs_catalogue_t *catalogue, const char *file, const char *name,
                               hs_sources_t *sources, GPtrArray *findings, GError **error);

/* The breeds in a file, as hs_pool_t: one, or the entries of a bundle less the bad ones. */
GPtrArray *hs_breed_file_load(hs_catalogue_t *catalogue, const char *path, hs_sources_t *sources,
                              GPtrArray *findings, GError **error);

/* The files of a folder that the game takes for breeds, in its order. Free with g_strfreev. */
char **hs_breed_folder_paths(hs_sources_t *sources, const char *folder, GError **error);

/* The breeds of those files, without unreadable files and repeated ids, which are findings. An
 * error if none is left. */
GPtrArray *hs_breed_folder_load(hs_catalogue_t *catalogue, const char *folder,
                                hs_sources_t *sources, GPtrArray *findings, GError **error);
/* The same, but also without the files that herdsim reads and the game rejects. */
GPtrArray *hs_breed_folder_load_as_game(hs_catalogue_t *catalogue, const char *folder,
                                        hs_sources_t *sources, GPtrArray *findings, GError **error);

/* Whether one of `earlier`, a list of hs_pool_t, has the breed's id; that is a finding. */
bool hs_breed_is_repeat(const hs_pool_t *breed, const GPtrArray *earlier, GPtrArray *findings);
