/* Telling whether a file is still as it was, and whether someone is writing to it. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

#include "base/clock.h"

/* Renaming a file leaves its stamp alone; writing to it does not. */
struct stamp {
    uint64_t inode, size;
    nanos modified;
};

static inline struct stamp stamp_of(const struct stat *status)
{
    return (struct stamp){status->st_ino, (uint64_t)status->st_size, nanos_of(status->st_mtim)};
}

/* The inode is left out, since a spool may be copied, and some file systems make theirs up. */
static inline bool stamps_agree(struct stamp a, struct stamp b)
{
    return a.size == b.size && a.modified == b.modified;
}

enum writer { WRITER_NONE, WRITER_PRESENT, WRITER_UNKNOWN };

/* Opens for reading what a sender made, which may be a link or a FIFO. -1 with errno on failure. */
int open_untrusted(int folder, const char *name);
/* Asks for a read lease, which the kernel refuses on a file that anyone has open for writing. */
enum writer probe_writer(int fd, bool refusal_means_writer);
/*
 * False where a lease may be refused though nobody is writing: NFS without a delegation, and SMB
 * without an oplock. `name` is a file that nobody has open.
 */
bool lease_refusal_means_writer(int folder, const char *name);
