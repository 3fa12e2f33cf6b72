/* Files that end in a line with the XXH3 hash of all that comes before it. */
#pragma once

#include <stdio.h>

#include "core/error.h"
#include "core/system/files.h"

enum { HS_CHECKSUM_BYTES = 32 };

uint64_t hs_hash(const void *bytes, size_t size);
/* The same, of part of an open file. False if that cannot all be read. */
bool hs_hash_range(hs_fd_t file, uint64_t offset, uint64_t size, uint64_t *hash);

/* False, with errno set, if it cannot. */
bool hs_checksum_append(const char *path);

bool hs_checksum_present(const char *path);
/* False too if it has none, or cannot be read. */
bool hs_checksum_right(const char *path);

/* The files that a run is resumed from. A transfer moves their content one way or the other. */
typedef bool hs_transfer_t(FILE *file, void *content);
/* The file appears, or is replaced, only when it is whole. */
bool hs_checked_save(const char *path, hs_transfer_t *put, void *content, GError **error);
/* `get` is only given a file whose checksum is right. */
bool hs_checked_load(const char *path, hs_transfer_t *get, void *content, GError **error);

/* They set the error, and are false. `cause` is an errno. */
bool hs_fail_to_write(int cause, GError **error);
bool hs_fail_to_save(const char *path, int cause, GError **error);
bool hs_fail_to_resume(const char *damaged_path, GError **error);

static inline bool
hs_put_bytes(FILE *file, const void *bytes, size_t size)
{
    return size == 0 || fwrite(bytes, 1, size, file) == size;
}

static inline bool
hs_get_bytes(FILE *file, void *bytes, size_t size)
{
    return fread(bytes, 1, size, file) == size;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)
