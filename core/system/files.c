#include "core/system/files.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

_Static_assert(sizeof(off_t) == sizeof(uint64_t), "build with _FILE_OFFSET_BITS=64");

bool
hs_path_allows(const char *path, hs_access_t use)
{
    return access(path, use == HS_TO_FIND ? F_OK : use == HS_TO_READ ? R_OK : W_OK | X_OK) == 0;
}

uint64_t
hs_path_size(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) ? (uint64_t) file.st_size : 0;
}

static bool
is_at(const struct stat *file, const char *path)
{
    struct stat named;
    return stat(path, &named) == 0 && named.st_dev == file->st_dev && named.st_ino == file->st_ino;
}

char *
hs_path_resolve(const char *path)
{
    return realpath(path, NULL);
}

bool
hs_paths_alias(const char *path, const char *other)
{
    struct stat file;
    return stat(path, &file) == 0 && is_at(&file, other);
}

bool
hs_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

double
hs_disk_space(const char *folder)
{
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 ? (double) disk.f_bavail * (double) disk.f_frsize : INFINITY;
}

/* NFS has only the second way, and VirtualBox's shared folders only the third, which alone leaves
 * another program time to take the name. */
static bool
rename_if_free(const char *from, const char *to)
{
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) {
        return true;
    }
    if (link(from, to) == 0) {
        unlink(from);
        return true;
    }
    struct stat old;
    bool taken = lstat(to, &old) == 0;
    errno = EEXIST;
    return !taken && rename(from, to) == 0;
}

bool
hs_rename(const char *from, const char *to, bool replace)
{
    struct stat old;
    /* Neither is worth failing for: some file systems have no modes, and only root gives files
     * away. */
    if (replace && stat(to, &old) == 0) {
        G_GNUC_UNUSED int refused =
            chown(from, geteuid() == 0 ? old.st_uid : geteuid(), old.st_gid);
        chmod(from, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    return replace ? rename(from, to) == 0 : rename_if_free(from, to);
}

hs_fd_t
hs_fd_open(const char *path, int flags)
{
    /* Without O_DSYNC, a network file system may write back a whole cached page, over another
     * machine's bytes. */
    int mode = (flags != HS_FD_READ ? O_RDWR : O_RDONLY) | (flags & HS_FD_CREATE ? O_CREAT : 0) |
               (flags & HS_FD_SHARED ? O_DSYNC : 0);
    return open(path, mode | O_CLOEXEC, 0666);
}

hs_fd_t
hs_fd_open_unique(char *path)
{
    return g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0666);
}

void
hs_fd_close(hs_fd_t file)
{
    int cause = errno;
    if (file >= 0) {
        close(file);
    }
    errno = cause;
}

static bool
transfer(hs_fd_t file, char *bytes, size_t size, uint64_t offset, bool writing)
{
    for (size_t done = 0; done < size;) {
        off_t at = (off_t) (offset + done);
        ssize_t moved = writing ? pwrite(file, bytes + done, size - done, at)
                                : pread(file, bytes + done, size - done, at);
        if (moved > 0) {
            done += (size_t) moved;
        } else if (moved == 0 || errno != EINTR) {
            errno = moved == 0 ? EIO : errno;
            return false;
        }
    }
    return true;
}

bool
hs_fd_read(hs_fd_t file, void *bytes, size_t size, uint64_t offset)
{
    return transfer(file, bytes, size, offset, false);
}

bool
hs_fd_write(hs_fd_t file, const void *bytes, size_t size, uint64_t offset)
{
    return transfer(file, (char *) bytes, size, offset, true);
}

bool
hs_fd_sync(hs_fd_t file)
{
    return fdatasync(file) == 0;
}

void
hs_fd_start_sync(hs_fd_t file, uint64_t size, uint64_t offset)
{
    sync_file_range(file, (off_t) offset, (off_t) size, SYNC_FILE_RANGE_WRITE);
}

/* NFS cannot claim space past the end of a file, which is why the file grows. */
bool
hs_fd_reserve(hs_fd_t file, uint64_t size, uint64_t reserved)
{
    return ftruncate(file, (off_t) size) == 0 &&
           (fallocate(file, 0, 0, (off_t) reserved) == 0 || errno == EOPNOTSUPP || errno == ENOSYS);
}

bool
hs_fd_lock(hs_fd_t file)
{
    return flock(file, LOCK_EX | LOCK_NB) == 0;
}

bool
hs_fd_is_at(hs_fd_t file, const char *path)
{
    struct stat open_file;
    return fstat(file, &open_file) == 0 && is_at(&open_file, path);
}
