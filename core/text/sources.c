#include "core/text/sources.h"

#include <errno.h>
#include <stdio.h>

#include "core/input_limits.h"
#include "core/text/strings.h"
#include "core/text/words.h"

static GPtrArray *
disk_names(const char *folder, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &cause);
    if (listing == NULL) {
        return hs_fail_null(error, "%s. Check the folder's name.", cause->message);
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing)) != NULL;) {
        g_ptr_array_add(names, g_strdup(name));
    }
    return names;
}

static bool
fail_missing(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *typed = g_path_get_basename(path);
    g_autofree char *with_suffix = g_strconcat(typed, ".json", NULL);
    g_autoptr(GPtrArray) names = disk_names(folder, NULL);
    if (names == NULL) {
        return hs_fail(error, "%s: there is no such file, and no folder %s.", path, folder);
    }
    g_ptr_array_add(names, NULL);
    const char *nearest = hs_nearest_name(strchr(typed, '.') != NULL ? typed : with_suffix,
                                          (const char *const *) names->pdata);
    if (nearest != NULL) {
        return hs_fail(error, "%s: there is no such file. Did you mean '%s'?", path, nearest);
    }
    return hs_fail(error, "%s: there is no such file. Check its name and folder.", path);
}

static bool
fail_to_read(const char *path, int cause, GError **error)
{
    if (cause == ENOENT) {
        return fail_missing(path, error);
    }
    if (cause == EISDIR) {
        return hs_fail(error, "%s: this is a folder. Name a file in it.", path);
    }
    if (cause == EIO || cause == ENOMEM || cause == EMFILE) {
        return hs_fail_machine(error, "%s: cannot read it: %s.", path, g_strerror(cause));
    }
    return hs_fail(error, "%s: cannot read it: %s.", path, g_strerror(cause));
}

bool
hs_check_utf8(const GString *bytes, const char *path, GError **error)
{
    const char *end = NULL;
    if (g_utf8_validate_len(bytes->str, bytes->len, &end)) {
        return true;
    }
    int line = 1;
    for (const char *c = bytes->str; c < end; c++) {
        line += *c == '\n';
    }
    return hs_fail(error, "%s:%d: this is not UTF-8 text. Save the file with the encoding UTF-8.",
                   path, line);
}

/* Stops soon after `max_bytes`, so an endless input is refused too. */
static bool
read_utf8(const char *path, size_t max_bytes, GString *bytes, GError **error)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return fail_to_read(path, errno, error);
    }
    char block[1 << 16];
    size_t size = sizeof(block);
    while (size == sizeof(block) && bytes->len <= max_bytes) {
        size = fread(block, 1, sizeof(block), file);
        g_string_append_len(bytes, block, (gssize) size);
    }
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause != 0) {
        return fail_to_read(path, cause, error);
    }
    if (bytes->len > max_bytes) {
        g_autofree char *limit = g_format_size_full(max_bytes, G_FORMAT_SIZE_IEC_UNITS);
        return hs_fail(error, "%s: the file is larger than the limit of %s.", path, limit);
    }
    return hs_check_utf8(bytes, path, error);
}

char *
hs_read_whole_text(const char *path, size_t max_bytes, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    return read_utf8(path, max_bytes, bytes, error) ? g_string_free(g_steal_pointer(&bytes), false)
                                                    : NULL;
}

size_t
hs_bom_length(const char *text)
{
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

char *
hs_read_text(const char *path, size_t max_bytes, GError **error)
{
    char *text = hs_read_whole_text(path, max_bytes, error);
    size_t bom = text != NULL ? hs_bom_length(text) : 0;
    return bom > 0 ? memmove(text, text + bom, strlen(text + bom) + 1) : text;
}

hs_sources_t *
hs_sources_new(void)
{
    hs_sources_t *self = g_new0(hs_sources_t, 1);
    self->paths = g_ptr_array_new_with_free_func(g_free);
    self->texts = g_ptr_array_new_with_free_func(g_free);
    self->guarded = g_ptr_array_new_with_free_func(g_free);
    return self;
}

void
hs_sources_free(hs_sources_t *self)
{
    if (self != NULL) {
        g_ptr_array_unref(self->paths);
        g_ptr_array_unref(self->texts);
        g_ptr_array_unref(self->guarded);
        g_free(self->game);
        g_clear_pointer(&self->game_files, hs_game_files_unref);
        g_free(self);
    }
}

void
hs_sources_add(hs_sources_t *self, const char *path, const char *text)
{
    g_ptr_array_add(self->paths, g_strdup(path));
    g_ptr_array_add(self->texts, g_strdup(text));
}

void
hs_sources_guard(hs_sources_t *self, const char *path)
{
    g_ptr_array_add(self->guarded, g_strdup(path));
}

const char *
hs_sources_read(hs_sources_t *self, const char *path, GError **error)
{
    unsigned index = self->paths->len;
    if (!g_ptr_array_find_with_equal_func(self->paths, path, g_str_equal, &index)) {
        if (self->sealed) {
            (void) hs_fail(error, "%s: this file was not stored with the results.", path);
            return NULL;
        }
        g_autofree char *text = hs_read_whole_text(path, HS_MAX_FILE_BYTES, error);
        if (text == NULL) {
            return NULL;
        }
        hs_sources_add(self, path, text);
    }
    const char *stored = g_ptr_array_index(self->texts, index);
    return stored + hs_bom_length(stored);
}

bool
hs_sources_has_bom(const hs_sources_t *self, const char *path)
{
    unsigned index = 0;
    return g_ptr_array_find_with_equal_func(self->paths, path, g_str_equal, &index) &&
           hs_bom_length(self->texts->pdata[index]) > 0;
}

/* The names of the stored files that lie directly in the folder. */
static GPtrArray *
stored_names(const hs_sources_t *self, const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_POINTER (const char, path, self->paths) {
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *inside = g_build_filename(folder, name, NULL);
        if (g_str_equal(inside, path)) {
            g_ptr_array_add(names, g_steal_pointer(&name));
        }
    }
    return names;
}

bool
hs_sources_is_folder(const hs_sources_t *self, const char *path)
{
    if (self == NULL || !self->sealed) {
        return g_file_test(path, G_FILE_TEST_IS_DIR);
    }
    /* A run stored every file that it named, so whatever else it named was a folder. */
    return !g_ptr_array_find_with_equal_func(self->paths, path, g_str_equal, NULL);
}

bool
hs_sources_is_file(const hs_sources_t *self, const char *path)
{
    return !hs_sources_is_folder(self, path) &&
           ((self != NULL && self->sealed) || g_file_test(path, G_FILE_TEST_EXISTS));
}

char **
hs_sources_list(hs_sources_t *self, const char *folder, const char *suffix, GError **error)
{
    g_autoptr(GPtrArray) names =
        self != NULL && self->sealed ? stored_names(self, folder) : disk_names(folder, error);
    if (names == NULL) {
        return NULL;
    }
    hs_strings_sort(names);
    GPtrArray *paths = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const char, name, names) {
        /* Hidden files are editors' and file managers' own. */
        if (name[0] != '.' && hs_ends_in(name, suffix)) {
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        }
    }
    g_ptr_array_add(paths, NULL);
    return (char **) g_ptr_array_free(paths, false);
}

char *
hs_path_beside(const char *file, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(file);
    /* A path written on Windows has backslashes. */
    g_autofree char *written = g_strdelimit(g_strdup(path), "\\", '/');
    if (g_path_is_absolute(written) || strcmp(folder, ".") == 0) {
        return g_steal_pointer(&written);
    }
    return g_build_filename(folder, written, NULL);
}
