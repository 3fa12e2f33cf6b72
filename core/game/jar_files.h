/* Picks out the mod's jars by their contents, and reads what their indexes list. */
#pragma once

#include "core/text/sources.h"

/* Adds the files of those of the NULL-ended `paths` that are the mod's, and sets the version. An
 * error, which names `place`, if none is, or if two are versions of one mod. `renamed` is whether
 * the mod has its planned id. */
bool hs_game_read_jars(hs_game_files_t *files, const char *const *paths, const char *place,
                       bool *renamed, GError **error);
