/* Files that appear under their name only when whole. */
#pragma once

#include "core/text/document.h"

/* An error if `path` exists and may not be replaced, or if its folder cannot be written to. Not
 * even `replace` replaces one of the `inputs`, which may be NULL. Call it before long work. */
bool hs_file_check_writable(const char *path, const hs_sources_t *inputs, bool replace,
                            GError **error);

/* The file that writing to `path` makes or replaces, past any symbolic links. Free with g_free. */
char *hs_file_target(const char *path);

/* Flushes the finished file `draft` to disk and makes it the target of `path`, in the same file
 * system, with the mode of any file that it replaces. Without `replace`, a file that has taken the
 * name meanwhile is an error. After an error `draft` is kept. */
bool hs_file_publish(const char *draft, const char *path, bool replace, GError **error);

/* Checks `path`, writes a draft beside its target and publishes that. */
bool hs_file_write(const char *path, const hs_sources_t *inputs, const void *bytes, size_t size,
                   bool replace, GError **error);
