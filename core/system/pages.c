#include "core/system/pages.h"

#include <fcntl.h>
#include <sys/mman.h>

void
hs_pages_prefer_huge(void *start, size_t size)
{
    madvise(start, size, MADV_HUGEPAGE);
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
