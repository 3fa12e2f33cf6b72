/* Whose horses to take from a save. */
#pragma once

#include "core/stable/save.h"

/* The records, borrowed, of the horses not known to be dead that `owner` has: a player's name or
 * UUID, or NULL for every player. Having none is an error. */
GPtrArray *hs_save_horses_of(const hs_save_t *save, const char *owner, GPtrArray *findings,
                             GError **error);
