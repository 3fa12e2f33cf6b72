#include "sim/results/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "sim/results/h5.h"

bool
hs_fail_to_write(int cause, GError **error)
{
    return hs_fail_machine(error,
                           "cannot write the results: %s. Free some space, or choose another "
                           "place with -o.",
                           g_strerror(cause != 0 ? cause : EIO));
}

static bool
waits(const hs_schema_t *schema, hs_set_t set)
{
    return !hs_holds_labels(set) && hs_sets[set].item == HS_TEXT &&
           hs_schema_bytes(schema, set, 0) > 0;
}

static bool
find_offsets(hid_t file, const hs_study_t *study, size_t point, hs_schema_t *schema,
             uint64_t *next_text)
{
    g_autofree char *path = hs_h5_point_path(study, point);
    g_auto(hs_hid_t) group = H5Gopen2(file, path, H5P_DEFAULT);
    for (hs_set_t set = 0; set < HS_NUM_SETS; set++) {
        uint64_t bytes = hs_schema_bytes(schema, set, 0);
        if (waits(schema, set)) {
            schema->offsets[set] = *next_text;
            *next_text += bytes;
        } else if (!hs_holds_labels(set) && bytes > 0) {
            g_auto(hs_hid_t) dataset = H5Dopen2(group, hs_sets[set].name, H5P_DEFAULT);
            schema->offsets[set] = H5Dget_offset(dataset);
            if (schema->offsets[set] == HADDR_UNDEF || H5Dget_storage_size(dataset) != bytes) {
                return false;
            }
        }
    }
    return true;
}

hs_draft_t *
hs_draft_open(const char *path, const hs_study_t *study, hs_schema_t *schemas, bool shared,
              GError **error)
{
    hs_h5_start();
    g_auto(hs_hid_t) file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
    uint64_t next_text = 0;
    for (size_t point = 0; point < study->points->len; point++) {
        if (!find_offsets(file, study, point, &schemas[point], &next_text)) {
            (void) hs_fail_machine(error, "%s is damaged. Delete its folder, and start afresh.",
                                   path);
            return NULL;
        }
    }
    /* Otherwise a network file system may write back a whole cached page, over another rank's
     * bytes. */
    int flags = O_RDWR | O_CLOEXEC | (shared ? O_DSYNC : 0);
    g_autofree char *texts = g_strconcat(path, "-texts", NULL);
    hs_draft_t *self = g_new(hs_draft_t, 1);
    *self = (hs_draft_t){ g_strdup(path), study, schemas, open(path, flags),
                          open(texts, flags | O_CREAT, 0666) };
    if (self->numbers < 0 || self->texts < 0) {
        hs_fail_to_write(errno, error);
        g_clear_pointer(&self, hs_draft_free);
    }
    return self;
}

void
hs_draft_free(hs_draft_t *self)
{
    close(self->numbers);
    close(self->texts);
    g_free(self->path);
    g_free(self);
}

bool
hs_draft_flush(const hs_draft_t *self, GError **error)
{
    return (fdatasync(self->numbers) == 0 && fdatasync(self->texts) == 0) ||
           hs_fail_to_write(errno, error);
}

static bool
move_texts(const hs_draft_t *self, hid_t group, const hs_schema_t *schema, hs_set_t set)
{
    size_t bytes = hs_schema_bytes(schema, set, 0);
    size_t count = bytes / schema->item_bytes[set];
    g_autofree char *slots = g_malloc0(bytes);
    g_autofree char **texts = g_new(char *, count);
    for (size_t i = 0; i < count; i++) {
        texts[i] = slots + i * schema->item_bytes[set];
    }
    g_auto(hs_hid_t) dataset = H5Dopen2(group, hs_sets[set].name, H5P_DEFAULT);
    g_auto(hs_hid_t) type = hs_h5_text_type();
    g_auto(hs_hid_t) transfer = hs_h5_text_transfer();
    /* HDF5 would follow what an earlier attempt left there, to free it. */
    size_t stored = H5Dget_storage_size(dataset);
    g_autofree char *zeros = g_malloc0(stored);
    return pwrite(self->numbers, zeros, stored, (off_t) H5Dget_offset(dataset)) ==
               (ssize_t) stored &&
           pread(self->texts, slots, bytes, (off_t) schema->offsets[set]) >= 0 &&
           H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, transfer, texts) >= 0;
}

bool
hs_draft_seal(const hs_draft_t *self, GError **error)
{
    errno = 0;
    hid_t file = H5Fopen(self->path, H5F_ACC_RDWR, H5P_DEFAULT);
    bool moved = true;
    for (size_t point = 0; moved && point < self->study->points->len; point++) {
        g_autofree char *path = hs_h5_point_path(self->study, point);
        g_auto(hs_hid_t) group = H5Gopen2(file, path, H5P_DEFAULT);
        for (hs_set_t set = 0; moved && set < HS_NUM_SETS; set++) {
            moved = !waits(&self->schemas[point], set) ||
                    move_texts(self, group, &self->schemas[point], set);
        }
    }
    return hs_h5_close_written(file, moved, error);
}

bool
hs_h5_close_written(hid_t file, bool written, GError **error)
{
    int cause = errno;
    bool closed = H5Fclose(file) >= 0;
    return (written && closed) || hs_fail_to_write(written ? errno : cause, error);
}

void
hs_sink_write(hs_sink_t *self, hs_set_t set, uint64_t offset, const void *bytes, size_t size)
{
    g_assert(offset + size <= hs_schema_bytes(self->schema, set, 0));
    int file = hs_sets[set].item == HS_TEXT ? self->draft->texts : self->draft->numbers;
    offset += self->schema->offsets[set];
    for (size_t done = 0; done < size && g_atomic_int_get(&self->failure) == 0;) {
        ssize_t written =
            pwrite(file, (const char *) bytes + done, size - done, (off_t) (offset + done));
        if (written >= 0) {
            done += (size_t) written;
        } else if (errno != EINTR) {
            g_atomic_int_set(&self->failure, errno);
        }
    }
    /* The disk can then work while we breed, and the last flush has little left to wait for. */
    if (size >= 1 << 20) {
        sync_file_range(file, (off_t) offset, (off_t) size, SYNC_FILE_RANGE_WRITE);
    }
}

bool
hs_sink_check(const hs_sink_t *self, GError **error)
{
    return self->failure == 0 || hs_fail_to_write(self->failure, error);
}
