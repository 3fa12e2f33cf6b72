#include "sim/run/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/text/output.h"

static const char SUFFIX[] = ".parts";

hs_workspace_t *
hs_workspace_new(const char *output)
{
    hs_workspace_t *self = g_new(hs_workspace_t, 1);
    /* Beside the file itself, since a link may lead to another disk. */
    g_autofree char *target = hs_output_target(output);
    self->folder = g_strconcat(target, SUFFIX, NULL);
    self->draft = g_build_filename(self->folder, "draft", NULL);
    self->lock = -1;
    return self;
}

void
hs_workspace_free(hs_workspace_t *self)
{
    if (self->lock >= 0) {
        close(self->lock);
    }
    g_free(self->folder);
    g_free(self->draft);
    g_free(self);
}

static char *
inside(const hs_workspace_t *self, const char *name)
{
    return g_build_filename(self->folder, name, NULL);
}

bool
hs_workspace_lock(hs_workspace_t *self, GError **error)
{
    g_autofree char *path = inside(self, "lock");
    /* A run that is finishing deletes the lock file, so ours may no longer be the one at the path.
     */
    while (true) {
        int lock = mkdir(self->folder, 0777) == 0 || errno == EEXIST
                       ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666)
                       : -1;
        if (lock < 0) {
            return hs_fail_machine(error, "cannot work in %s: %s.", self->folder,
                                   g_strerror(errno));
        }
        if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
            int cause = errno;
            close(lock);
            return cause == EWOULDBLOCK
                       ? hs_fail(error,
                                 "another run is writing %.*s. Wait for it, or choose another "
                                 "name with -o.",
                                 (int) (strlen(self->folder) - strlen(SUFFIX)), self->folder)
                       : hs_fail_machine(error, "cannot lock %s: %s.", path, g_strerror(cause));
        }
        struct stat ours;
        struct stat named;
        if (fstat(lock, &ours) == 0 && stat(path, &named) == 0 && ours.st_ino == named.st_ino) {
            self->lock = lock;
            return true;
        }
        close(lock);
    }
}

bool
hs_workspace_read(const hs_workspace_t *self, hs_manifest_t *manifest)
{
    g_autofree char *path = inside(self, "manifest");
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, NULL) || size != sizeof *manifest ||
        !g_file_test(self->draft, G_FILE_TEST_IS_REGULAR)) {
        return false;
    }
    memcpy(manifest, bytes, size);
    manifest->fingerprint[sizeof manifest->fingerprint - 1] = '\0';
    return manifest->num_portions > 0;
}

bool
hs_workspace_write(const hs_workspace_t *self, const hs_manifest_t *manifest, GError **error)
{
    g_autofree char *path = inside(self, "manifest");
    return hs_output_write(path, NULL, manifest, sizeof *manifest, true, error);
}

void
hs_workspace_empty(const hs_workspace_t *self)
{
    /* The manifest goes first: without it, the rest counts for nothing. */
    g_autofree char *manifest = inside(self, "manifest");
    unlink(manifest);

    g_autoptr(GDir) folder = g_dir_open(self->folder, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        if (g_str_has_prefix(name, "draft") || g_str_has_prefix(name, "point-") ||
            g_str_has_prefix(name, ".herdsim-")) {
            g_autofree char *path = inside(self, name);
            unlink(path);
        }
    }
}

void
hs_workspace_remove(hs_workspace_t *self)
{
    hs_workspace_empty(self);
    g_autofree char *path = inside(self, "lock");
    unlink(path);
    /* Before rmdir, since a network file system keeps a deleted file in the folder while it is
     * open. */
    close(self->lock);
    self->lock = -1;
    rmdir(self->folder);
}

char *
hs_workspace_portion_path(const hs_workspace_t *self, size_t point, uint64_t portion)
{
    return g_strdup_printf("%s/point-%zu.part-%" G_GUINT64_FORMAT, self->folder, point, portion);
}

char *
hs_free_result_name(const char *folder, const char *stem, bool resume, GError **error)
{
    bool usable = g_mkdir_with_parents(folder, 0777) == 0;
    for (unsigned number = 1; usable; number++) {
        g_autofree char *base = number == 1 ? g_strdup_printf("%s/%s", folder, stem)
                                            : g_strdup_printf("%s/%s-%u", folder, stem, number);
        g_autofree char *results = g_strconcat(base, ".h5", NULL);
        g_autofree char *report = g_strconcat(base, ".html", NULL);
        g_autofree char *parts = g_strconcat(results, SUFFIX, NULL);
        struct stat status;
        if (lstat(results, &status) == 0 || lstat(report, &status) == 0) {
            continue;
        }
        if (mkdir(parts, 0777) == 0 || (resume && errno == EEXIST)) {
            return g_steal_pointer(&results);
        }
        usable = errno == EEXIST;
    }
    (void) hs_fail(error, "cannot write to the folder %s: %s. Choose a place with -o.", folder,
                   g_strerror(errno));
    return NULL;
}
