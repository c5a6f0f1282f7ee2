/* System calls that are taken up again when interrupted. All return 0 or an errno value. */
#pragma once

#include <sys/stat.h>

#include "base/text.h"

int write_all(int fd, struct span bytes);
/* One after the other, in a single call if it can. */
int write_both(int fd, struct span first, struct span second);
/* Appends a whole regular file; EFBIG if it has more than `most` bytes. */
int read_file(int folder, const char *path, size_t most, struct text *contents);
/* Creates or replaces a file; on failure none is left. */
int write_file(int folder, const char *path, const struct text *contents, bool synced);
/* $TMPDIR, or else /tmp. */
const char *temporary_folder(void);
/* Opens a new file there, which has no name and so goes when it is closed. On failure, -1. */
int open_temporary(int *fd);
/* Closes a descriptor through which nothing was written, so that no error can be news. */
void close_quietly(int *fd);

/* Whatever paths, links or mounts have led to the two. */
static inline bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}
