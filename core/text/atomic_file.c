#include "core/text/atomic_file.h"

#include <stdio.h>

#include "core/system/files.h"

static bool
fail_to_write(const char *path, int cause, GError **error)
{
    if (cause == EEXIST) {
        return hs_fail(error, "%s already exists. Choose another name, or replace it with --force.",
                       path);
    }
    if (cause == ENOENT || cause == ENOTDIR) {
        return hs_fail(error, "%s: its folder does not exist. Make it, or choose another.", path);
    }
    if (cause == EACCES || cause == EROFS || cause == EISDIR || cause == ENAMETOOLONG ||
        cause == ELOOP) {
        return hs_fail(error, "%s: cannot write there (%s). Choose another place.", path,
                       g_strerror(cause));
    }
    return hs_fail_machine(error, "%s: cannot write it: %s.", path, g_strerror(cause));
}

char *
hs_file_target(const char *path)
{
    enum { MOST_LINKS = 40 }; /* as in Linux */
    char *target = g_strdup(path);
    char *link = NULL;
    for (int i = 0; i < MOST_LINKS && (link = g_file_read_link(target, NULL)) != NULL; i++) {
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_build_filename(g_path_is_absolute(link) ? "" : folder, link, NULL);
        g_free(link);
    }
    return target;
}

static bool
is_input(const char *path, const hs_sources_t *inputs)
{
    bool found = inputs->stored_in != NULL && hs_paths_alias(path, inputs->stored_in);
    for (size_t i = 0; !found && i < inputs->paths->len; i++) {
        found = hs_paths_alias(path, inputs->paths->pdata[i]);
    }
    for (size_t i = 0; !found && i < inputs->guarded->len; i++) {
        found = hs_paths_alias(path, inputs->guarded->pdata[i]);
    }
    const GPtrArray *of_game = inputs->game_files != NULL ? inputs->game_files->list : NULL;
    for (size_t i = 0; !found && of_game != NULL && i < of_game->len; i++) {
        found = hs_paths_alias(path, ((hs_game_file_t *) of_game->pdata[i])->path);
    }
    return found;
}

/* Whether it is one of the files of a Minecraft world, whether or not that world was read. What
 * herdsim itself may have put there is not. */
static bool
belongs_to_save(const char *path)
{
    g_autofree char *place = hs_path_resolve(path);
    if (place == NULL || g_regex_match_simple("\\.(html|h5|csv)$", place, G_REGEX_RAW, 0)) {
        return false;
    }
    bool found = g_regex_match_simple("\\bhorse_(ancestry|whereabouts|afterlife)\\.dat$", place,
                                      G_REGEX_RAW, 0);
    for (char *end; !found && (end = strrchr(place, G_DIR_SEPARATOR)) != NULL;) {
        *end = '\0';
        g_autofree char *level = g_strconcat(place, G_DIR_SEPARATOR_S "level.dat", NULL);
        found = g_file_test(level, G_FILE_TEST_IS_REGULAR);
    }
    return found;
}

bool
hs_file_check_writable(const char *path, const hs_sources_t *inputs, bool replace, GError **error)
{
    if (path[0] == '\0') {
        return hs_fail(error, "the name of the file to write is empty.");
    }
    bool exists = hs_path_allows(path, HS_TO_FIND);
    if (!exists && errno != ENOENT) {
        return fail_to_write(path, errno, error);
    }
    /* Renaming onto a device or a pipe would replace it, not write to it. */
    if (exists && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return hs_fail(error, "%s is %s. Give the name of a file to write.", path,
                       g_file_test(path, G_FILE_TEST_IS_DIR) ? "a folder" : "not an ordinary file");
    }
    if (exists && inputs != NULL && is_input(path, inputs)) {
        return hs_fail(error, "%s is a file that this is made from. Write to another name.", path);
    }
    if (exists && belongs_to_save(path)) {
        return hs_fail(
            error,
            "%s is part of a world's save, which herdsim only reads. Write to another folder.",
            path);
    }
    if (!replace && (exists || g_file_test(path, G_FILE_TEST_IS_SYMLINK))) {
        return fail_to_write(path, EEXIST, error);
    }
    g_autofree char *target = hs_file_target(path);
    g_autofree char *folder = g_path_get_dirname(target);
    return hs_path_allows(folder, HS_TO_ADD_FILES) || fail_to_write(path, errno, error);
}

/* Closes `file`, which is the draft's, since some file systems cannot rename one that is open. */
static bool
publish(hs_fd_t file, bool written, const char *draft, const char *path, bool replace,
        GError **error)
{
    int cause = written && hs_fd_sync(file) ? 0 : errno;
    hs_fd_close(file);
    g_autofree char *target = replace ? hs_file_target(path) : g_strdup(path);
    return (cause == 0 && hs_rename(draft, target, replace)) ||
           fail_to_write(path, cause != 0 ? cause : errno, error);
}

bool
hs_file_publish(const char *draft, const char *path, bool replace, GError **error)
{
    hs_fd_t file = hs_fd_open(draft, HS_FD_READ);
    return publish(file, file >= 0, draft, path, replace, error);
}

bool
hs_file_write(const char *path, const hs_sources_t *inputs, const void *bytes, size_t size,
              bool replace, GError **error)
{
    if (!hs_file_check_writable(path, inputs, replace, error)) {
        return false;
    }
    g_autofree char *target = hs_file_target(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *draft = g_build_filename(folder, ".herdsim-XXXXXX", NULL);
    hs_fd_t file = hs_fd_open_unique(draft);
    if (file < 0) {
        return fail_to_write(path, errno, error);
    }
    bool done = publish(file, hs_fd_write(file, bytes, size, 0), draft, path, replace, error);
    if (!done) {
        (void) remove(draft);
    }
    return done;
}
