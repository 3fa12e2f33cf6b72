/* Files that appear under their name only when whole. */
#pragma once

#include "core/error.h"

/* An error if `path` exists and may not be replaced, or if its folder cannot be written to. Call it
 * before long work. */
bool hs_output_check(const char *path, bool replace, GError **error);

/* An error if `path` is one of the files that the work reads: not even --force replaces those. */
bool hs_output_spares(const char *path, const char *const *inputs, size_t count, GError **error);

/* Flushes the finished file `draft` to disk and gives it the name `path`, in the same file system.
 * Without `replace`, a file that has taken the name meanwhile is an error and `draft` is kept. */
bool hs_output_publish(const char *draft, const char *path, bool replace, GError **error);

/* Writes a draft beside `path` and publishes it. */
bool hs_output_write(const char *path, const void *bytes, size_t size, bool replace,
                     GError **error);
