/* One horse, however a user gives it. */
#pragma once

#include "core/spelling/description.h"
#include "core/text/sources.h"

/* `text` is a description, or the path of one of the game's horse files, relative to the file
 * `written_in` unless that is NULL. `epigenome`, if not NULL, gets such a file's code. */
bool hs_horse_argument_read(hs_description_t *horse, char **epigenome,
                            const hs_catalogue_t *catalogue, const char *text,
                            const char *written_in, hs_sources_t *sources, GPtrArray *findings,
                            GError **error);
