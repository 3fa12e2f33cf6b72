#include "core/game/jar.h"

#include <zip.h>

#include "core/input_limits.h"
#include "core/system/files.h"
#include "core/text/sources.h"
#include "core/text/words.h"

struct hs_jar {
    char *path;
    zip_t *zip;
    uint64_t unpacked;
    char *too_large; /* the entry that was, or NULL */
};

hs_jar_t *
hs_jar_open(const char *path, GError **error)
{
    if (hs_path_size(path) > HS_MAX_JAR_BYTES) {
        (void) hs_fail(error, "%s: a jar may be at most %d MiB.", path, HS_MAX_JAR_BYTES >> 20);
        return NULL;
    }
    int code = 0;
    zip_t *zip = zip_open(path, ZIP_RDONLY, &code);
    if (zip == NULL) {
        zip_error_t cause;
        zip_error_init_with_code(&cause, code);
        (void) hs_fail(error,
                       "%s: cannot read it as a jar (%s). Give the mod's .jar file, whole, or the "
                       "game's folder.",
                       path, zip_error_strerror(&cause));
        zip_error_fini(&cause);
        return NULL;
    }
    return g_memdup2(&(hs_jar_t){ .path = g_strdup(path), .zip = zip }, sizeof(hs_jar_t));
}

void
hs_jar_close(hs_jar_t *self)
{
    zip_discard(self->zip);
    g_free(self->path);
    g_free(self->too_large);
    g_free(self);
}

bool
hs_jar_has(const hs_jar_t *self, const char *name)
{
    return zip_name_locate(self->zip, name, 0) >= 0;
}

char *
hs_jar_entry_path(const hs_jar_t *self, const char *name)
{
    return g_strconcat(self->path, "!/", name, NULL);
}

bool
hs_jar_check_limits(const hs_jar_t *self, GError **error)
{
    if (zip_get_num_entries(self->zip, 0) > HS_MAX_JAR_ENTRIES) {
        return hs_fail(error, "%s: it has more than %s entries, which is the limit.", self->path,
                       hs_count_text(HS_MAX_JAR_ENTRIES).text);
    }
    if (self->too_large != NULL) {
        return hs_fail(error, "%s: it unpacks to more than %d MiB, which is the limit.",
                       self->too_large, HS_MAX_FILE_BYTES >> 20);
    }
    return self->unpacked <= HS_MAX_UNPACKED_BYTES ||
           hs_fail(error,
                   "%s: its breeds and genes unpack to more than %d MiB, which is the limit.",
                   self->path, HS_MAX_UNPACKED_BYTES >> 20);
}

/* The bytes are counted as they come, since the sizes that a zip states may be lies. */
char *
hs_jar_read(hs_jar_t *self, const char *name, GError **error)
{
    g_autofree char *path = hs_jar_entry_path(self, name);
    zip_file_t *entry = zip_fopen(self->zip, name, 0);
    if (entry == NULL) {
        (void) hs_fail(error, "%s: cannot unpack it: %s.", path, zip_strerror(self->zip));
        return NULL;
    }
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[1 << 16];
    zip_int64_t size = 0;
    while (bytes->len <= HS_MAX_FILE_BYTES && (size = zip_fread(entry, block, sizeof block)) > 0) {
        g_string_append_len(bytes, block, (gssize) size);
    }
    bool read =
        size >= 0 || hs_fail(error, "%s: cannot unpack it: %s.", path, zip_file_strerror(entry));
    zip_fclose(entry);
    self->unpacked += bytes->len;
    if (bytes->len > HS_MAX_FILE_BYTES && self->too_large == NULL) {
        self->too_large = g_strdup(path);
    }
    return read && hs_jar_check_limits(self, error) && hs_check_utf8(bytes, path, error)
               ? g_string_free(g_steal_pointer(&bytes), false)
               : NULL;
}
