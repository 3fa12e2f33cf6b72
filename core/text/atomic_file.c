#include "core/text/atomic_file.h"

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
is_same_file(const char *path, const struct stat *file)
{
    struct stat other;
    return path != NULL && stat(path, &other) == 0 && other.st_dev == file->st_dev &&
           other.st_ino == file->st_ino;
}

static bool
is_input(const struct stat *file, const hs_sources_t *inputs)
{
    bool found = is_same_file(inputs->stored_in, file);
    for (size_t i = 0; !found && i < inputs->paths->len; i++) {
        found = is_same_file(inputs->paths->pdata[i], file);
    }
    return found;
}

bool
hs_file_check_writable(const char *path, const hs_sources_t *inputs, bool replace, GError **error)
{
    if (path[0] == '\0') {
        return hs_fail(error, "the name of the file to write is empty.");
    }
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && errno != ENOENT) {
        return fail_to_write(path, errno, error);
    }
    /* Renaming onto a device or a pipe would replace it, not write to it. */
    if (exists && !S_ISREG(status.st_mode)) {
        return hs_fail(error, "%s is %s. Give the name of a file to write.", path,
                       S_ISDIR(status.st_mode) ? "a folder" : "not an ordinary file");
    }
    if (exists && inputs != NULL && is_input(&status, inputs)) {
        return hs_fail(error, "%s is a file that this is made from. Write to another name.", path);
    }
    if (!replace && lstat(path, &status) == 0) {
        return fail_to_write(path, EEXIST, error);
    }
    g_autofree char *target = hs_file_target(path);
    g_autofree char *folder = g_path_get_dirname(target);
    return access(folder, W_OK | X_OK) == 0 || fail_to_write(path, errno, error);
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

/* NFS has only the second way, and VirtualBox's shared folders only the third, which alone leaves a
 * moment for another program to take the name. */
static int
rename_if_free(const char *draft, const char *path)
{
    if (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0) {
        return 0;
    }
    if (link(draft, path) == 0) {
        unlink(draft);
        return 0;
    }
    struct stat status;
    if (lstat(path, &status) == 0) {
        return EEXIST;
    }
    return rename(draft, path) == 0 ? 0 : errno;
}

static int
rename_over(const char *draft, const char *path)
{
    g_autofree char *target = hs_file_target(path);
    struct stat old;
    /* Neither is worth failing for: some file systems have no modes, and only root gives files
     * away. */
    if (stat(target, &old) == 0) {
        G_GNUC_UNUSED int refused =
            chown(draft, geteuid() == 0 ? old.st_uid : geteuid(), old.st_gid);
        chmod(draft, old.st_mode & ACCESSPERMS);
    }
    return rename(draft, target) == 0 ? 0 : errno;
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
hs_file_publish(const char *draft, const char *path, bool replace, GError **error)
{
    int cause = flush_to_disk(draft);
    if (cause == 0) {
        cause = replace ? rename_over(draft, path) : rename_if_free(draft, path);
    }
    return cause == 0 || fail_to_write(path, cause, error);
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
    int file = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
    if (file < 0) {
        return fail_to_write(path, errno, error);
    }
    int cause = write_and_close(file, bytes, size);
    bool done = cause == 0 ? hs_file_publish(draft, path, replace, error)
                           : fail_to_write(path, cause, error);
    if (!done) {
        unlink(draft);
    }
    return done;
}
