#include "spool/disk/stamp.h"

#include <errno.h>
#include <fcntl.h>

#include "base/io.h"
#include "spool/disk/durable.h"

int open_untrusted(int folder, const char *name)
{
    return openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

enum writer probe_writer(int fd, bool refusal_means_writer)
{
    if (fcntl(fd, F_SETLEASE, F_RDLCK) != 0)
        return errno == EAGAIN && refusal_means_writer ? WRITER_PRESENT : WRITER_UNKNOWN;
    (void)fcntl(fd, F_SETLEASE, F_UNLCK); /* or else closing the file does it */
    return WRITER_NONE;
}

bool lease_refusal_means_writer(int folder, const char *name)
{
    int fd = open_untrusted(folder, name);
    const bool always_refused = fd >= 0 && probe_writer(fd, true) == WRITER_PRESENT;
    close_quietly(&fd);
    return !always_refused && !is_on_a_share(folder);
}
