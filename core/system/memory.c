#include "core/system/memory.h"

#include <fcntl.h>
#include <sys/mman.h>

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
        madvise(aligned, rounded, MADV_HUGEPAGE);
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

/* Without the claim, a full disk would be a crash. */
void *
hs_pages_map(hs_fd_t file, size_t size)
{
    void *start = posix_fallocate(file, 0, (off_t) size) == 0
                      ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                      : MAP_FAILED;
    return start != MAP_FAILED ? start : NULL;
}

void
hs_pages_unmap(void *start, size_t size)
{
    munmap(start, size);
}

void
hs_pages_evict(void *start, size_t size)
{
    madvise(start, size, MADV_DONTNEED);
}
