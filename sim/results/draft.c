#include "sim/results/draft.h"

#include "sim/results/h5.h"
#include "sim/results/layout.h"

static bool
in_texts_file(const hs_schema_t *schema, hs_dataset_t dataset)
{
    return hs_datasets[dataset].fill != HS_FILL_LABELS && hs_datasets[dataset].item == HS_TEXT &&
           hs_schema_bytes(schema, dataset, 0) > 0;
}

hs_draft_t *
hs_draft_new(const char *path, const hs_study_t *study, hs_schema_t *schemas, bool shared)
{
    hs_draft_t *self = g_new(hs_draft_t, 1);
    *self = (hs_draft_t){ g_strdup(path), study, schemas, shared, .numbers = -1, .texts = -1 };
    g_mutex_init(&self->lock);
    g_cond_init(&self->moved_on);
    for (size_t point = 0; point < study->points->len; point++) {
        for (hs_dataset_t dataset = 0; dataset < HS_NUM_DATASETS; dataset++) {
            if (in_texts_file(&schemas[point], dataset)) {
                schemas[point].offsets[dataset] = self->text_bytes;
                self->text_bytes += hs_schema_bytes(&schemas[point], dataset, 0);
            }
        }
    }
    return self;
}

void
hs_draft_free(hs_draft_t *self)
{
    hs_fd_close(self->numbers);
    hs_fd_close(self->texts);
    g_mutex_clear(&self->lock);
    g_cond_clear(&self->moved_on);
    g_free(self->path);
    g_free(self);
}

bool
hs_draft_open(hs_draft_t *self, int create, GError **error)
{
    hs_fd_close(self->numbers);
    hs_fd_close(self->texts);
    int flags = HS_FD_WRITE | (self->shared ? HS_FD_SHARED : 0);
    g_autofree char *texts = g_strconcat(self->path, "-texts", NULL);
    self->numbers = hs_fd_open(self->path, flags | create);
    self->texts = self->numbers >= 0 ? hs_fd_open(texts, flags | HS_FD_CREATE) : -1;
    return self->texts >= 0 || hs_fail_to_write(errno, error);
}

/* So that a disk that is too small says so now, not after the breeding. Sealing cuts the file back.
 */
static bool
claim_space(const hs_draft_t *self, GError **error)
{
    /* What sealing adds, with room for HDF5's heaps to be half empty. */
    uint64_t size = self->size + (64 << 10) + 2 * self->text_bytes;
    return hs_fd_reserve(self->numbers, self->size, size) || hs_fail_to_write(errno, error);
}

static void
announce(hs_draft_t *self, size_t num_placed, bool settled)
{
    g_mutex_lock(&self->lock);
    self->num_placed = num_placed;
    self->settled = settled;
    g_cond_broadcast(&self->moved_on);
    g_mutex_unlock(&self->lock);
}

static void
announce_point(void *self, size_t point)
{
    announce(self, point + 1, false);
}

bool
hs_draft_await(hs_draft_t *self, size_t point)
{
    g_mutex_lock(&self->lock);
    while (point >= self->num_placed && !self->settled) {
        g_cond_wait(&self->moved_on, &self->lock);
    }
    bool placed = point < self->num_placed;
    g_mutex_unlock(&self->lock);
    return placed;
}

bool
hs_draft_lay_out(hs_draft_t *self, const hs_sources_t *sources, uint64_t seed,
                 const char *fingerprint, GError **error)
{
    bool made = hs_lay_out(self->path, self->study, sources, self->schemas, seed, fingerprint,
                           announce_point, self, error);
    self->size = hs_path_size(self->path);
    /* No thread writes yet where the file is shared, and its cache may not show what HDF5 wrote. */
    made = made && (!self->shared || hs_draft_open(self, 0, error)) && claim_space(self, error);
    announce(self, made ? self->study->points->len : 0, true);
    return made;
}

static int
compare_extents(const void *left, const void *right)
{
    uint64_t a = ((const hs_extent_t *) left)->offset;
    uint64_t b = ((const hs_extent_t *) right)->offset;
    return (a > b) - (a < b);
}

/* The datasets that we fill, in the order of the file, and its end. */
static GArray *
filled_extents(const hs_draft_t *self)
{
    GArray *extents = g_array_new(false, false, sizeof(hs_extent_t));
    g_array_append_vals(extents, &(hs_extent_t){ .offset = self->size }, 1);
    HS_FOR_EACH_OF (const hs_schema_t, schema, self->schemas, self->study->points->len) {
        for (hs_dataset_t dataset = 0; dataset < HS_NUM_DATASETS; dataset++) {
            hs_extent_t extent = { .offset = schema->offsets[dataset],
                                   .size = hs_schema_bytes(schema, dataset, 0) & INT64_MAX };
            g_array_append_vals(extents, &extent, hs_filled_in_place(dataset) && extent.size > 0);
        }
    }
    g_array_sort(extents, compare_extents);
    return extents;
}

typedef struct {
    hs_draft_t *draft;
    bool restore;
} layout_t;

/* The offsets, and then whatever lies between the datasets that we fill. */
static bool
transfer_layout(hs_stream_t stream, void *content)
{
    hs_draft_t *self = ((layout_t *) content)->draft;
    bool restore = ((layout_t *) content)->restore;
    bool ok = hs_transfer(stream, self->size);
    for (size_t point = 0; ok && point < self->study->points->len; point++) {
        ok = hs_transfer(stream, self->schemas[point].offsets);
    }
    g_autoptr(GArray) extents = filled_extents(self);
    char block[1 << 16];
    uint64_t at = 0;
    for (size_t i = 0; ok && i < extents->len; i++) {
        hs_extent_t next = g_array_index(extents, hs_extent_t, i);
        for (; ok && at < next.offset; at += sizeof block) {
            size_t size = (size_t) MIN(next.offset - at, sizeof block);
            ok = (!stream.saving || hs_fd_read(self->numbers, block, size, at)) &&
                 hs_transfer_bytes(stream, block, size) &&
                 (!restore || hs_fd_write(self->numbers, block, size, at));
        }
        at = next.offset + next.size;
    }
    return ok;
}

bool
hs_draft_save_layout(hs_draft_t *self, GError **error)
{
    g_autofree char *path = g_strconcat(self->path, "-layout", NULL);
    return hs_checked_save(path, transfer_layout, &(layout_t){ self, false }, error);
}

bool
hs_draft_load(hs_draft_t *self, bool restore, GError **error)
{
    g_autofree char *path = g_strconcat(self->path, "-layout", NULL);
    announce(self, self->study->points->len, true);
    return hs_draft_open(self, 0, error) &&
           hs_checked_load(path, transfer_layout, &(layout_t){ self, restore }, error) &&
           (!restore || claim_space(self, error));
}

bool
hs_draft_flush(const hs_draft_t *self, GError **error)
{
    return (hs_fd_sync(self->numbers) && hs_fd_sync(self->texts)) || hs_fail_to_write(errno, error);
}

static bool
move_texts(const hs_draft_t *self, hid_t group, const hs_schema_t *schema, hs_dataset_t dataset)
{
    size_t bytes = (size_t) hs_schema_bytes(schema, dataset, 0);
    size_t count = bytes / schema->item_bytes[dataset];
    g_autofree char *slots = g_malloc(bytes);
    g_autofree char **texts = g_new(char *, count);
    for (size_t i = 0; i < count; i++) {
        texts[i] = slots + i * schema->item_bytes[dataset];
    }
    g_auto(hs_hid_t) handle = H5Dopen2(group, hs_datasets[dataset].name, H5P_DEFAULT);
    g_auto(hs_hid_t) type = hs_h5_text_type();
    g_auto(hs_hid_t) transfer = hs_h5_text_transfer();
    return hs_fd_read(self->texts, slots, bytes, schema->offsets[dataset]) &&
           H5Dwrite(handle, type, H5S_ALL, H5S_ALL, transfer, texts) >= 0;
}

bool
hs_draft_seal(const hs_draft_t *self, GError **error)
{
    g_auto(hs_hid_t) access = hs_h5_start();
    errno = 0;
    hid_t file = H5Fopen(self->path, H5F_ACC_RDWR, access);
    bool moved = true;
    for (size_t point = 0; moved && point < self->study->points->len; point++) {
        g_autofree char *path = hs_h5_point_path(self->study, point);
        g_auto(hs_hid_t) group = H5Gopen2(file, path, H5P_DEFAULT);
        for (hs_dataset_t dataset = 0; moved && dataset < HS_NUM_DATASETS; dataset++) {
            moved = !in_texts_file(&self->schemas[point], dataset) ||
                    move_texts(self, group, &self->schemas[point], dataset);
        }
    }
    if (!hs_h5_close_written(file, moved, error)) {
        return false;
    }
    /* The disk can work while we hash. */
    hs_fd_start_sync(self->numbers, self->size, 0);
    return hs_checksum_append(self->path) || hs_fail_to_write(errno, error);
}
