/* Reads texts from a jar into memory, within the limits on input. */
#pragma once

#include "core/error.h"

typedef struct hs_jar hs_jar_t;

hs_jar_t *hs_jar_open(const char *path, GError **error);
void hs_jar_close(hs_jar_t *self);

bool hs_jar_has(const hs_jar_t *self, const char *name);
/* "mods/x.jar!/name", as Java writes it. Free with g_free. */
char *hs_jar_entry_path(const hs_jar_t *self, const char *name);
/* An entry as UTF-8 text. Free with g_free. */
char *hs_jar_read(hs_jar_t *self, const char *name, GError **error);
/* An error if it has too many entries, or if what was read of it passed a limit. */
bool hs_jar_check_limits(const hs_jar_t *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_jar_t, hs_jar_close)
