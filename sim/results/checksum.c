#include "sim/results/checksum.h"

#include <inttypes.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/random.h"
#include "core/text/atomic_file.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

#define LABEL "\nherdsim XXH3: "

typedef char line_t[HS_CHECKSUM_BYTES + 1];

uint64_t
hs_hash(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

bool
hs_hash_range(hs_fd_t file, uint64_t offset, uint64_t size, uint64_t *hash)
{
    char block[1 << 16];
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    for (uint64_t done = 0; done < size; done += sizeof block) {
        size_t count = (size_t) MIN(size - done, sizeof block);
        if (!hs_fd_read(file, block, count, offset + done)) {
            return false;
        }
        XXH3_64bits_update(&state, block, count);
    }
    *hash = XXH3_64bits_digest(&state);
    return true;
}

static bool
make_line(hs_fd_t file, uint64_t size, line_t line)
{
    uint64_t hash = 0;
    return hs_hash_range(file, 0, size, &hash) &&
           g_snprintf(line, sizeof(line_t), LABEL "%016" PRIx64 "\n", hash) == HS_CHECKSUM_BYTES;
}

bool
hs_checksum_append(const char *path)
{
    g_auto(hs_fd_t) file = hs_fd_open(path, HS_FD_WRITE);
    uint64_t size = hs_path_size(path);
    line_t line;
    return file >= 0 && make_line(file, size, line) &&
           hs_fd_write(file, line, HS_CHECKSUM_BYTES, size);
}

static bool
ends_in_checksum(const char *path, bool verify)
{
    uint64_t size = hs_path_size(path);
    g_auto(hs_fd_t) file = size >= HS_CHECKSUM_BYTES ? hs_fd_open(path, HS_FD_READ) : -1;
    line_t stored = "";
    line_t right;
    return hs_fd_read(file, stored, HS_CHECKSUM_BYTES, size - HS_CHECKSUM_BYTES) &&
           g_str_has_prefix(stored, LABEL) &&
           (!verify ||
            (make_line(file, size - HS_CHECKSUM_BYTES, right) && g_str_equal(stored, right)));
}

bool
hs_checksum_present(const char *path)
{
    return ends_in_checksum(path, false);
}

bool
hs_checksum_right(const char *path)
{
    return ends_in_checksum(path, true);
}

bool
hs_fail_to_write(int cause, GError **error)
{
    return hs_fail_machine(error,
                           "cannot write the results: %s. Free some space, or choose another "
                           "place with -o.",
                           g_strerror(cause != 0 ? cause : EIO));
}

bool
hs_fail_to_save(const char *path, int cause, GError **error)
{
    return hs_fail_machine(error,
                           "cannot save the run's progress in %s: %s. Free some space, then go on "
                           "with --resume.",
                           path, g_strerror(cause));
}

bool
hs_fail_to_resume(const char *damaged_path, GError **error)
{
    return hs_fail_machine(error, "%s is damaged. Delete its folder, and start afresh.",
                           damaged_path);
}

bool
hs_transfer_bytes(hs_stream_t stream, void *bytes, size_t size)
{
    return size == (stream.saving ? fwrite(bytes, 1, size, stream.file)
                                  : fread(bytes, 1, size, stream.file));
}

bool
hs_checked_save(const char *path, hs_transfer_t *transfer, void *content, GError **error)
{
    g_autofree char *draft = g_strdup_printf("%s.%" PRIu32, path, (uint32_t) hs_random_seed());
    FILE *file = fopen(draft, "wbe");
    int cause = file != NULL && transfer((hs_stream_t){ file, true }, content) ? 0 : MAX(errno, 1);
    if (file != NULL && fclose(file) != 0 && cause == 0) {
        cause = errno;
    }
    if (cause == 0 && !hs_checksum_append(draft)) {
        cause = MAX(errno, 1);
    }
    if (cause != 0) {
        (void) remove(draft);
        return hs_fail_to_save(path, cause, error);
    }
    return hs_file_publish(draft, path, true, error);
}

bool
hs_checked_load(const char *path, hs_transfer_t *transfer, void *content, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "rbe");
    if (file == NULL && errno != ENOENT) {
        return hs_fail_machine(error, "%s: cannot read it: %s.", path, g_strerror(errno));
    }
    line_t rest;
    return (file != NULL && hs_checksum_right(path) &&
            transfer((hs_stream_t){ file, false }, content) &&
            fread(rest, 1, sizeof rest, file) == HS_CHECKSUM_BYTES) ||
           hs_fail_to_resume(path, error);
}
