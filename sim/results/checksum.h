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

/* The files that a run is resumed from. One function both saves and loads each, so that the two
 * cannot disagree. */
typedef struct {
    FILE *file;
    bool saving;
} hs_stream_t;

typedef bool hs_transfer_t(hs_stream_t stream, void *content);
bool hs_transfer_bytes(hs_stream_t stream, void *bytes, size_t size);
#define hs_transfer(stream, object) hs_transfer_bytes(stream, &(object), sizeof(object))

/* The file appears, or is replaced, only when it is whole. */
bool hs_checked_save(const char *path, hs_transfer_t *transfer, void *content, GError **error);
/* `transfer` is only given a file whose checksum is right. */
bool hs_checked_load(const char *path, hs_transfer_t *transfer, void *content, GError **error);

/* They set the error, and are false. `cause` is an errno. */
bool hs_fail_to_write(int cause, GError **error);
bool hs_fail_to_save(const char *path, int cause, GError **error);
bool hs_fail_to_resume(const char *damaged_path, GError **error);
