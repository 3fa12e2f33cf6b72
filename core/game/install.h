/* Finds the files of an installed game, and reads them. */
#pragma once

#include "core/text/sources.h"

/* `path` is the mod's jar, a game, server or launcher's folder, its `mods`, or one of its worlds.
 */
hs_game_files_t *hs_game_files_read(const char *path, GPtrArray *findings, GError **error);

/* A world's own server.toml, or NULL. Free with g_free. */
char *hs_world_settings_path(const char *world);
