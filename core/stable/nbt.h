/* The records of a Minecraft .dat file: gzip over NBT, with a list of compounds under `data`. It is
 * read as a stream, so only the fields that are asked for take memory. */
#pragma once

#include "core/error.h"

/* `values` has a text for each field, or NULL if the record lacks it; they last until it returns. A
 * whole number is in decimal, four ints are a UUID, and a list of strings is joined. */
typedef bool (*hs_nbt_visit_t)(const char *const *values, void *data, GError **error);

/* `fields` is NULL-ended; "horse.id" is the `id` of the compound `horse`. A file without the list
 * has no records. */
bool hs_nbt_each(const char *path, const char *list, const char *const *fields,
                 hs_nbt_visit_t visit, void *data, GError **error);
