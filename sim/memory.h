/* Zeroed memory for vector loops and large herds. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Aligned to a cache line, and in huge pages if it is large. Runs check their estimate against the
 * machine first, so like g_malloc it does not return on failure. Free with hs_release. */
void *hs_allocate(uint64_t bytes);
void hs_release(void *memory);

#define hs_allocate_array(type, count) ((type *) hs_allocate(sizeof(type) * (uint64_t) (count)))
