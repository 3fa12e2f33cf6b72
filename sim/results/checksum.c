#include "sim/results/checksum.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/text/atomic_file.h"

#define LABEL "\nherdsim XXH3: "

typedef struct {
    char text[HS_CHECKSUM_BYTES + 1];
} line_t;

uint64_t
hs_hash(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

bool
hs_hash_range(int file, uint64_t offset, uint64_t size, uint64_t *hash)
{
    char block[1 << 16];
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    for (uint64_t done = 0; done < size;) {
        ssize_t read = pread(file, block, MIN(size - done, sizeof block), (off_t) (offset + done));
        if (read <= 0) {
            return false;
        }
        XXH3_64bits_update(&state, block, (size_t) read);
        done += (uint64_t) read;
    }
    *hash = XXH3_64bits_digest(&state);
    return true;
}

static bool
make_line(int file, off_t size, line_t *line)
{
    uint64_t hash = 0;
    return hs_hash_range(file, 0, (uint64_t) size, &hash) &&
           g_snprintf(line->text, sizeof line->text, LABEL "%016" PRIx64 "\n", hash) ==
               HS_CHECKSUM_BYTES;
}

bool
hs_checksum_append(const char *path)
{
    g_autoptr(FILE) file = fopen(path, "r+be");
    line_t line;
    return file != NULL && fseeko(file, 0, SEEK_END) == 0 &&
           make_line(fileno(file), ftello(file), &line) &&
           hs_put_bytes(file, line.text, HS_CHECKSUM_BYTES) && fflush(file) == 0;
}

/* The file, at its end; or NULL if that is no checksum. */
static FILE *
open_checksum(const char *path, line_t *line)
{
    g_autoptr(FILE) file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    *line = (line_t){ "" };
    return file != NULL && fseeko(file, -HS_CHECKSUM_BYTES, SEEK_END) == 0 &&
                   hs_get_bytes(file, line->text, HS_CHECKSUM_BYTES) &&
                   g_str_has_prefix(line->text, LABEL)
               ? g_steal_pointer(&file)
               : NULL;
}

bool
hs_checksum_present(const char *path)
{
    line_t stored;
    g_autoptr(FILE) file = open_checksum(path, &stored);
    return file != NULL;
}

bool
hs_checksum_right(const char *path)
{
    line_t stored;
    line_t right;
    g_autoptr(FILE) file = open_checksum(path, &stored);
    return file != NULL && make_line(fileno(file), ftello(file) - HS_CHECKSUM_BYTES, &right) &&
           g_str_equal(stored.text, right.text);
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
hs_checked_save(const char *path, hs_transfer_t *put, void *content, GError **error)
{
    g_autofree char *draft = g_strdup_printf("%s.%d", path, (int) getpid());
    FILE *file = fopen(draft, "wbe");
    int cause = file != NULL && put(file, content) ? 0 : MAX(errno, 1);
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
hs_checked_load(const char *path, hs_transfer_t *get, void *content, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "rbe");
    if (file == NULL && errno != ENOENT) {
        return hs_fail_machine(error, "%s: cannot read it: %s.", path, g_strerror(errno));
    }
    line_t rest;
    return (file != NULL && hs_checksum_right(path) && get(file, content) &&
            fread(rest.text, 1, sizeof rest.text, file) == HS_CHECKSUM_BYTES) ||
           hs_fail_to_resume(path, error);
}
