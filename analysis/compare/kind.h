/* Which kind of thing a user gave to compare. */
#pragma once

#include "core/error.h"

typedef enum { HS_OF_BREEDS, HS_OF_RUNS, HS_OF_GAMES, HS_OF_FOLDERS } hs_compared_kind_t;

/* An error unless both are of one kind. */
bool hs_compared_kind(const char *const paths[2], hs_compared_kind_t *kind, GError **error);
