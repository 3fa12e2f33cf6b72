/* Preloaded into herdsim, this makes the file system lack what SHIM_LACKS lists. It also kills the
 * process before it gives a file a name that ends in SHIM_KILL_AT, after SHIM_SPARES such names. */
#define _GNU_SOURCE
/* As in herdsim, so that these functions get the names that it calls, such as pread64. */
#define _FILE_OFFSET_BITS 64
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_FILES = 1024 };

/* By descriptor: the copy that a client of NFS would read from, or 0. */
static int caches[MOST_FILES];

static bool
lacks(const char *feature)
{
    const char *list = getenv("SHIM_LACKS");
    return list != NULL && strstr(list, feature) != NULL;
}

static int
fail(int cause)
{
    errno = cause;
    return -1;
}

static bool
ends_as_in(const char *variable, const char *path)
{
    const char *end = getenv(variable);
    return end != NULL && strlen(path) >= strlen(end) &&
           strcmp(path + strlen(path) - strlen(end), end) == 0;
}

static void
kill_if_asked(const char *path)
{
    static long seen;
    const char *spares = getenv("SHIM_SPARES");
    if (ends_as_in("SHIM_KILL_AT", path) &&
        seen++ == (spares != NULL ? strtol(spares, NULL, 10) : 0)) {
        (void) raise(SIGKILL);
    }
}

int
renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    kill_if_asked(to);
    if (ends_as_in("SHIM_TAKEN", to)) {
        close(creat(to, 0666));
    }
    return flags != 0 && lacks("noreplace")
               ? fail(EINVAL)
               : (int) syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
}

int
rename(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int
link(const char *from, const char *to)
{
    return lacks("links") ? fail(EPERM) : linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int
flock(int file, int operation)
{
    return lacks("flock")         ? fail(ENOSYS)
           : lacks("lock-server") ? fail(ENOLCK)
                                  : (int) syscall(SYS_flock, file, operation);
}

int
fallocate(int file, int mode, off_t offset, off_t size)
{
    return lacks("fallocate") || (mode != 0 && lacks("keep-size")) ? fail(EOPNOTSUPP)
           : lacks("space")                                        ? fail(ENOSPC)
                            : (int) syscall(SYS_fallocate, file, mode, offset, size);
}

/* Without coherence, an open draft shows what it held then, and this process's own writes. */
int
open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int file = openat(AT_FDCWD, path, flags, flags & O_CREAT ? va_arg(rest, int) : 0);
    va_end(rest);
    if (file >= 0 && file < MOST_FILES && lacks("coherence") && strstr(path, "/draft") != NULL &&
        (flags & O_ACCMODE) == O_RDWR && (flags & O_CLOEXEC)) {
        caches[file] = memfd_create("cache", 0);
        sendfile(caches[file], file, &(off_t){ 0 }, 1 << 30);
    }
    return file;
}

static int
cache_of(int file)
{
    return file >= 0 && file < MOST_FILES ? caches[file] : 0;
}

int
close(int file)
{
    if (cache_of(file) > 0) {
        syscall(SYS_close, caches[file]);
        caches[file] = 0;
    }
    return (int) syscall(SYS_close, file);
}

ssize_t
pread(int file, void *bytes, size_t size, off_t offset)
{
    return syscall(SYS_pread64, cache_of(file) > 0 ? caches[file] : file, bytes, size, offset);
}

ssize_t
pwrite(int file, const void *bytes, size_t size, off_t offset)
{
    if (cache_of(file) > 0) {
        syscall(SYS_pwrite64, caches[file], bytes, size, offset);
    }
    return syscall(SYS_pwrite64, file, bytes, size, offset);
}
