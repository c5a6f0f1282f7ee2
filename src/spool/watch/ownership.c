#include "spool/watch/ownership.h"

#include <fcntl.h>

/*
 * It is not flock(2), since scripts and systemd-tmpfiles take that on folders for their own ends.
 * The byte is one that no other program is likely to lock.
 */
static struct flock mark(short type)
{
    enum { BYTE = 0x5d0c0d };
    return (struct flock){.l_type = type, .l_start = BYTE, .l_len = 1};
}

bool is_owned_elsewhere(int folder)
{
    struct flock holder = mark(F_WRLCK);
    return fcntl(folder, F_OFD_GETLK, &holder) == 0 && holder.l_type != F_UNLCK;
}

/*
 * A folder cannot be opened for writing, so only a shared lock is to be had. Each daemon takes its
 * own before it looks for another's, so of two that start together at least one sees the other.
 */
bool take_ownership(int folder)
{
    struct flock own = mark(F_RDLCK);
    return fcntl(folder, F_OFD_SETLK, &own) != 0 || !is_owned_elsewhere(folder);
}
