#include "sim/memory.h"

#include "core/system/pages.h"

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

/* g_malloc0 gets large blocks from the kernel untouched, so pages that are never used cost nothing.
 * The block's own address sits just before the aligned one. */
void *
hs_allocate(uint64_t bytes)
{
    size_t alignment = bytes >= HUGE_PAGE / 2 ? HUGE_PAGE : CACHE_LINE;
    g_assert(bytes < PTRDIFF_MAX - 4 * HUGE_PAGE);
    size_t rounded = ((size_t) bytes + alignment - 1) / alignment * alignment;
    char *block = g_malloc0(rounded + alignment + sizeof(void *));
    char *first = block + sizeof(void *);
    void **aligned = (void **) (first + (-GPOINTER_TO_SIZE(first) & (alignment - 1)));
    aligned[-1] = block;
    if (alignment == HUGE_PAGE) {
        hs_pages_prefer_huge(aligned, rounded);
    }
    return aligned;
}

void
hs_release(void *memory)
{
    if (memory != NULL) {
        g_free(((void **) memory)[-1]);
    }
}
