/* What files need of the operating system, beyond ISO C and GLib. Whatever returns false or -1 sets
 * errno. */
#pragma once

#include <errno.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { HS_TO_FIND, HS_TO_READ, HS_TO_ADD_FILES } hs_access_t;

bool hs_path_allows(const char *path, hs_access_t use);
/* 0 unless it is an ordinary file. */
uint64_t hs_path_size(const char *path);
/* Whether both exist, and are one file. */
bool hs_paths_alias(const char *path, const char *other);
/* Its absolute path without symbolic links, or NULL. Free with g_free. */
char *hs_path_resolve(const char *path);
/* EEXIST if it is there already. */
bool hs_make_folder(const char *path);
/* The bytes left on the folder's disk; INFINITY if that is not known. */
double hs_disk_space(const char *folder);
/* With `replace`, the file takes the mode and owner of any old one; without, that is EEXIST. */
bool hs_rename(const char *from, const char *to, bool replace);

/* A file descriptor, or -1. g_auto(hs_fd_t) closes it, and leaves errno alone. */
typedef int hs_fd_t;

/* Flags. With HS_FD_SHARED, other machines may write to other parts of the file meanwhile. */
enum { HS_FD_READ = 0, HS_FD_WRITE = 1, HS_FD_CREATE = 2, HS_FD_SHARED = 4 };

hs_fd_t hs_fd_open(const char *path, int flags);
/* Makes a new file, and puts what makes its name unique in place of the XXXXXX in `path`. */
hs_fd_t hs_fd_open_unique(char *path);
void hs_fd_close(hs_fd_t file);

/* All the bytes, or false. Threads may share the file. */
bool hs_fd_read(hs_fd_t file, void *bytes, size_t size, uint64_t offset);
bool hs_fd_write(hs_fd_t file, const void *bytes, size_t size, uint64_t offset);
/* Waits until what was written is on disk. */
bool hs_fd_sync(hs_fd_t file);
/* A hint to start on that for a part of the file. */
void hs_fd_start_sync(hs_fd_t file, uint64_t size, uint64_t offset);
/* Cuts the file to `size`, then grows it to `reserved` if its file system can claim space. */
bool hs_fd_reserve(hs_fd_t file, uint64_t size, uint64_t reserved);

/* Until it is closed. EWOULDBLOCK if another has the lock. */
bool hs_fd_lock(hs_fd_t file);
/* Whether `path` still names the file. */
bool hs_fd_is_at(hs_fd_t file, const char *path);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(hs_fd_t, hs_fd_close, -1)
