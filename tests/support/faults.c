/*
 * Preloaded into the real binary, to make its system calls go wrong.
 *
 *   FAULT_AT=N       at the N-th call that changes the spool...
 *   FAULT=kill       ...die as by kill -9; or, as FAULT=28, fail once with that errno
 *   FAULT_LOG=FILE   created when the fault has struck
 *   CRASH_ON=TEXT    crash on reading a file that starts with TEXT
 *   NO_EVENTS=1      inotify watches nothing, as on a network share
 *   NO_LEASES=1      leases are refused, as on another user's file
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static bool strikes(void)
{
    static atomic_long calls;
    const char *at = getenv("FAULT_AT"), *fault = getenv("FAULT"), *log = getenv("FAULT_LOG");
    if (!at || !fault || !log || ++calls != strtol(at, NULL, 10))
        return false;
    close(creat(log, 0600));
    if (strcmp(fault, "kill") == 0)
        kill(getpid(), SIGKILL);
    errno = (int)strtol(fault, NULL, 10);
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    return strikes() ? -1 : REAL(renameat2)(from_folder, from, to_folder, to, flags);
}

int mkdirat(int folder, const char *name, mode_t mode)
{
    return strikes() ? -1 : REAL(mkdirat)(folder, name, mode);
}

int unlinkat(int folder, const char *name, int flags)
{
    return strikes() ? -1 : REAL(unlinkat)(folder, name, flags);
}

int fsync(int fd)
{
    return strikes() ? -1 : REAL(fsync)(fd);
}

int fdatasync(int fd)
{
    return strikes() ? -1 : REAL(fdatasync)(fd);
}

int syncfs(int fd)
{
    return strikes() ? -1 : REAL(syncfs)(fd);
}

int openat64(int folder, const char *name, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return flags & O_CREAT && strikes() ? -1 : REAL(openat64)(folder, name, flags, mode);
}

ssize_t write(int fd, const void *bytes, size_t count)
{
    return fd > STDERR_FILENO && strikes() ? -1 : REAL(write)(fd, bytes, count);
}

ssize_t read(int fd, void *bytes, size_t count)
{
    const ssize_t got = REAL(read)(fd, bytes, count);
    const char *poison = getenv("CRASH_ON");
    if (poison && got >= (ssize_t)strlen(poison) && memcmp(bytes, poison, strlen(poison)) == 0)
        abort();
    return got;
}

int inotify_add_watch(int fd, const char *path, uint32_t mask)
{
    return REAL(inotify_add_watch)(fd, path,
                                   getenv("NO_EVENTS") ? IN_UNMOUNT | IN_DELETE_SELF : mask);
}

int fcntl64(int fd, int command, ...)
{
    va_list arguments;
    va_start(arguments, command);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    errno = EACCES;
    return command == F_SETLEASE && getenv("NO_LEASES") ? -1 : REAL(fcntl64)(fd, command, argument);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
