#include "sim/run/workspace.h"

#include <glib/gstdio.h>

#include "core/text/atomic_file.h"
#include "sim/results/checksum.h"

static const char SUFFIX[] = ".parts";

hs_workspace_t *
hs_workspace_new(const char *output)
{
    hs_workspace_t *self = g_new(hs_workspace_t, 1);
    /* Beside the file itself, since a link may lead to another disk. */
    g_autofree char *target = hs_file_target(output);
    self->folder = g_strconcat(target, SUFFIX, NULL);
    self->draft = g_build_filename(self->folder, "draft", NULL);
    self->manifest = g_build_filename(self->folder, "manifest", NULL);
    self->lock_path = g_build_filename(self->folder, "lock", NULL);
    self->lock = -1;
    return self;
}

void
hs_workspace_free(hs_workspace_t *self)
{
    hs_fd_close(self->lock);
    g_free(self->folder);
    g_free(self->draft);
    g_free(self->manifest);
    g_free(self->lock_path);
    g_free(self);
}

bool
hs_workspace_lock(hs_workspace_t *self, GPtrArray *findings, GError **error)
{
    /* A run that is finishing deletes the lock file, so the path may name another by then. */
    while (true) {
        hs_fd_t lock = hs_make_folder(self->folder) || errno == EEXIST
                           ? hs_fd_open(self->lock_path, HS_FD_WRITE | HS_FD_CREATE)
                           : -1;
        if (lock < 0) {
            return hs_fail_machine(error, "cannot work in %s: %s.", self->folder,
                                   g_strerror(errno));
        }
        int cause = hs_fd_lock(lock) ? 0 : errno;
        if (cause == EWOULDBLOCK) {
            hs_fd_close(lock);
            return hs_fail(error,
                           "another run is writing %.*s. Wait for it, or choose another name with "
                           "-o.",
                           (int) (strlen(self->folder) - strlen(SUFFIX)), self->folder);
        }
        if (cause != 0) {
            hs_findings_add(findings, HS_WARNING, "no-lock", self->folder,
                            "this file system has no locks (%s), so nothing stops a second run "
                            "from writing here at the same time.",
                            g_strerror(cause));
        }
        if (hs_fd_is_at(lock, self->lock_path)) {
            self->lock = lock;
            return true;
        }
        hs_fd_close(lock);
    }
}

bool
hs_workspace_has_work(const hs_workspace_t *self)
{
    return g_file_test(self->manifest, G_FILE_TEST_EXISTS) &&
           g_file_test(self->draft, G_FILE_TEST_EXISTS);
}

static int64_t
time_written(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? status.st_mtime : 0;
}

bool
hs_workspace_is_worth_keeping(const hs_workspace_t *self)
{
    enum { SECONDS = 60 };
    int64_t last_save = 0;
    g_autoptr(GDir) folder = g_dir_open(self->folder, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *path = g_build_filename(self->folder, name, NULL);
        last_save = MAX(last_save, g_str_has_prefix(name, "point-") ? time_written(path) : 0);
    }
    return last_save - time_written(self->lock_path) >= SECONDS || hs_checksum_right(self->draft);
}

bool
hs_workspace_is_of_0_1_0(const hs_workspace_t *self)
{
    /* Its manifest has no checksum. */
    return hs_path_size(self->manifest) == sizeof(hs_manifest_t);
}

static bool
transfer_manifest(hs_stream_t stream, void *manifest)
{
    return hs_transfer_bytes(stream, manifest, sizeof(hs_manifest_t));
}

bool
hs_workspace_read(const hs_workspace_t *self, hs_manifest_t *manifest, GError **error)
{
    return hs_checked_load(self->manifest, transfer_manifest, manifest, error);
}

bool
hs_workspace_write(const hs_workspace_t *self, hs_manifest_t *manifest, GError **error)
{
    return hs_checked_save(self->manifest, transfer_manifest, manifest, error);
}

static void
delete_work(const hs_workspace_t *self)
{
    /* The manifest goes first: without it, the rest counts for nothing. */
    (void) remove(self->manifest);

    g_autoptr(GDir) folder = g_dir_open(self->folder, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        if (g_str_has_prefix(name, "draft") || g_str_has_prefix(name, "point-") ||
            g_str_has_prefix(name, "manifest")) {
            g_autofree char *path = g_build_filename(self->folder, name, NULL);
            (void) remove(path);
        }
    }
}

void
hs_workspace_start_afresh(const hs_workspace_t *self)
{
    delete_work(self);
    /* The lock's date is when the work began. Left older, it only makes that seem longer. */
    (void) hs_fd_write(self->lock, "\n", 1, 0);
}

void
hs_workspace_remove(hs_workspace_t *self)
{
    delete_work(self);
    (void) remove(self->lock_path);
    /* Before the folder goes, since a network file system keeps a deleted file in the folder while
     * it is open. */
    hs_fd_close(self->lock);
    self->lock = -1;
    (void) remove(self->folder);
}

char *
hs_workspace_shard_path(const hs_workspace_t *self, size_t point, uint64_t shard)
{
    return g_strdup_printf("%s/point-%zu.part-%" G_GUINT64_FORMAT, self->folder, point, shard);
}

static char *
numbered_name(const char *folder, const char *stem, unsigned number, const char *suffix)
{
    return number == 1 ? g_strdup_printf("%s/%s%s", folder, stem, suffix)
                       : g_strdup_printf("%s/%s-%u%s", folder, stem, number, suffix);
}

static bool
is_taken(const char *folder, const char *stem, unsigned number)
{
    g_autofree char *results = numbered_name(folder, stem, number, ".h5");
    g_autofree char *report = numbered_name(folder, stem, number, ".html");
    GFileTest present = G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK;
    return g_file_test(results, present) || g_file_test(report, present);
}

char *
hs_last_result_name(const char *folder, const char *stem)
{
    unsigned number = 1;
    while (is_taken(folder, stem, number)) {
        number++;
    }
    g_autofree char *next = numbered_name(folder, stem, number, ".h5");
    g_autoptr(hs_workspace_t) workspace = hs_workspace_new(next);
    return number > 1 && !g_file_test(workspace->folder, G_FILE_TEST_EXISTS)
               ? numbered_name(folder, stem, number - 1, ".h5")
               : NULL;
}

char *
hs_free_result_name(const char *folder, const char *stem, bool resume, GError **error)
{
    bool usable = g_mkdir_with_parents(folder, 0777) == 0;
    for (unsigned number = 1; usable; number++) {
        if (is_taken(folder, stem, number)) {
            continue;
        }
        g_autofree char *results = numbered_name(folder, stem, number, ".h5");
        g_autofree char *parts = g_strconcat(results, SUFFIX, NULL);
        if (hs_make_folder(parts) || (resume && errno == EEXIST)) {
            return g_steal_pointer(&results);
        }
        usable = errno == EEXIST;
    }
    return hs_fail_null(error, "cannot write to the folder %s: %s. Choose a place with -o.", folder,
                        g_strerror(errno));
}
