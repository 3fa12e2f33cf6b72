/* Virtual memory. A port may ignore the two hints, and map nothing. */
#pragma once

#include "core/system/files.h"

void hs_pages_prefer_huge(void *start, size_t size);

/* Zeros that live in the empty `file`, with their disk space claimed; or NULL. */
void *hs_pages_map(hs_fd_t file, size_t size);
void hs_pages_unmap(void *start, size_t size);
/* A hint to leave mapped pages to their file until they are next used. */
void hs_pages_evict(void *start, size_t size);
