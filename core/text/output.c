#include "core/text/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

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
    if (cause == EACCES || cause == EROFS || cause == EISDIR || cause == ENAMETOOLONG) {
        return hs_fail(error, "%s: cannot write there (%s). Choose another place.", path,
                       g_strerror(cause));
    }
    return hs_fail_machine(error, "%s: cannot write it: %s.", path, g_strerror(cause));
}

bool
hs_output_check(const char *path, bool replace, GError **error)
{
    struct stat status;
    if (path[0] == '\0') {
        return hs_fail(error, "the name of the file to write is empty.");
    }
    /* Renaming onto a device or a pipe would replace it, not write to it. */
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return hs_fail(error, "%s is %s. Give the name of a file to write.", path,
                       S_ISDIR(status.st_mode) ? "a folder" : "not an ordinary file");
    }
    int cause = lstat(path, &status) == 0 ? EEXIST : errno;
    if (cause != ENOENT && !(cause == EEXIST && replace)) {
        return fail_to_write(path, cause, error);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    return access(folder, W_OK | X_OK) == 0 || fail_to_write(path, errno, error);
}

bool
hs_output_spares(const char *path, const char *const *inputs, size_t count, GError **error)
{
    struct stat output;
    struct stat input;
    bool exists = stat(path, &output) == 0;
    for (size_t i = 0; exists && i < count; i++) {
        if (stat(inputs[i], &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino) {
            return hs_fail(error, "%s is a file that this is made from. Write to another name.",
                           path);
        }
    }
    return true;
}

/* These return 0 or an errno. */

static int
flush_to_disk(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    int cause = fsync(file) == 0 ? 0 : errno;
    close(file);
    return cause;
}

static int
rename_if_free(const char *draft, const char *path)
{
    if (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0) {
        return 0;
    }
    /* Network file systems lack that flag, but have links. */
    if (errno != EINVAL || link(draft, path) != 0) {
        return errno;
    }
    unlink(draft);
    return 0;
}

static int
write_and_close(int file, const char *bytes, size_t size)
{
    int cause = 0;
    while (size > 0 && cause == 0) {
        ssize_t written = write(file, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t) written;
        } else if (errno != EINTR) {
            cause = errno;
        }
    }
    return close(file) == 0 || cause != 0 ? cause : errno;
}

bool
hs_output_publish(const char *draft, const char *path, bool replace, GError **error)
{
    int cause = flush_to_disk(draft);
    if (cause == 0 && !replace) {
        cause = rename_if_free(draft, path);
    } else if (cause == 0 && rename(draft, path) != 0) {
        cause = errno;
    }
    return cause == 0 || fail_to_write(path, cause, error);
}

bool
hs_output_write(const char *path, const void *bytes, size_t size, bool replace, GError **error)
{
    if (!hs_output_check(path, replace, error)) {
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *draft = g_build_filename(folder, ".herdsim-XXXXXX", NULL);
    int file = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
    if (file < 0) {
        return fail_to_write(path, errno, error);
    }
    int cause = write_and_close(file, bytes, size);
    bool done = cause == 0 ? hs_output_publish(draft, path, replace, error)
                           : fail_to_write(path, cause, error);
    if (!done) {
        unlink(draft);
    }
    return done;
}
