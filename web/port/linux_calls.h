/* The calls of core/system/ that emscripten lacks. Its files are in memory, and no other process
 * sees them. */
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>

#define renameat2(...) (errno = ENOSYS, -1)
#define fallocate(file, mode, offset, size) ((void) (size), errno = ENOSYS, -1)
#define posix_fallocate(...) ENOSYS
#define sync_file_range(file, offset, size, flags) ((void) (file), (void) (offset), (void) (size))
#define madvise(start, size, advice) ((void) (start), (void) (size))
#define flock(file, operation) ((void) (file), 0)
