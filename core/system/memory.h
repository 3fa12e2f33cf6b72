/* Zeroed memory for vector loops, large herds and long runs. A port need map nothing. */
#pragma once

#include "core/system/files.h"

/* Aligned to a cache line, and in huge pages if it is large. Runs check their estimate against the
 * machine first, so like g_malloc it does not return on failure. Free with hs_release. */
void *hs_allocate(uint64_t bytes);
void hs_release(void *memory);

/* Zeros that live in the empty `file`, with their disk space claimed; or NULL. */
void *hs_pages_map(hs_fd_t file, size_t size);
void hs_pages_unmap(void *start, size_t size);
/* A hint to leave mapped pages to their file until they are next used. */
void hs_pages_evict(void *start, size_t size);
