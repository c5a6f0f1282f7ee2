/*
 * Preloaded into the real binary, to make its system calls go wrong.
 *
 *   FAULT_AT=N       at the N-th call that changes the spool...
 *   FAULT=kill       ...die as by kill -9; or, as FAULT=28, fail once with that errno
 *   FAULT_LOG=FILE   created when the fault has struck
 *   CRASH_ON=TEXT    crash on reading a file that starts with TEXT
 *   CRASH_BY_OVERFLOW=1   ...by using up the stack
 *   NO_TMPFILE=1     no file can be made without a name, as on NFS
 *   NO_EVENTS=1      inotify watches nothing, as on a network share
 *   NO_LEASES=1      leases are refused, as on another user's file
 *   NO_LEASES=share  leases are refused as if for a writer, as on NFS without delegations
 *   ON_FUSE=1        every file system says it is FUSE, and syncfs ends the process
 *   LOST_WRITES=N    the N-th syncfs succeeds, but the staged files have turned to zeros, and only
 *                    each file's own descriptor says so; with FAULT_LOG
 *   LOST_SYNC=1      likewise, the first sync of a staged file that is still open for writing
 *   RACE=FILE        at the first claim, wait before the rename until FILE is made and deleted
 *   COUNT_MARKERS=FILE    gets a line for each .superseded file that is written
 *   HASTY_POLLS=1    a poll() with a time limit does not wait, so that long limits run out quickly
 *   THREADS=N        no more than N threads can be started
 */
#include <alloca.h>
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>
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

static long number_in(const char *variable)
{
    const char *value = getenv(variable);
    return value ? strtol(value, NULL, 10) : 0;
}

static void note_strike(void)
{
    const char *log = getenv("FAULT_LOG");
    if (log)
        close(creat(log, 0600));
}

static void await_sender(const char *flag)
{
    static atomic_bool raced;
    if (!flag || atomic_exchange(&raced, true))
        return;
    close(creat(flag, 0600));
    while (access(flag, F_OK) == 0)
        usleep(1000);
}

/* A file whose writes were lost is marked by a mode bit, until it has reported that once. */
static void lose_writes(int fd)
{
    struct stat status;
    if (fstat(fd, &status) == 0 && ftruncate(fd, 0) == 0 && ftruncate(fd, status.st_size) == 0 &&
        fchmod(fd, status.st_mode | S_IXUSR) == 0)
        note_strike();
}

static bool reports_loss(int fd)
{
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) || !(status.st_mode & S_IXUSR))
        return false;
    fchmod(fd, status.st_mode & ~S_IXUSR);
    errno = EIO;
    return true;
}

static void lose_writes_in(int folder)
{
    DIR *listing = fdopendir(openat(folder, ".", O_RDONLY));
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const int fd = openat(folder, entry->d_name, O_WRONLY);
        if (fd >= 0) {
            lose_writes(fd);
            close(fd);
        }
    }
    if (listing)
        closedir(listing);
}

static void crash(void)
{
    for (; getenv("CRASH_BY_OVERFLOW"); sched_yield())
        *(volatile char *)alloca(1024) = 0;
    abort();
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    await_sender(getenv("RACE"));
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
    static atomic_bool lost;
    if (getenv("LOST_SYNC") && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_WRONLY &&
        !atomic_exchange(&lost, true))
        lose_writes(fd);
    return strikes() || reports_loss(fd) ? -1 : REAL(fdatasync)(fd);
}

int sync_file_range(int fd, off64_t offset, off64_t count, unsigned flags)
{
    return strikes() || reports_loss(fd) ? -1 : REAL(sync_file_range)(fd, offset, count, flags);
}

int syncfs(int fd)
{
    static atomic_long calls;
    if (getenv("ON_FUSE"))
        _exit(EXIT_FAILURE);
    if (++calls == number_in("LOST_WRITES"))
        lose_writes_in(fd);
    return strikes() ? -1 : REAL(syncfs)(fd);
}

int fstatfs64(int fd, struct statfs64 *system)
{
    const int result = REAL(fstatfs64)(fd, system);
    if (getenv("ON_FUSE"))
        system->f_type = FUSE_SUPER_MAGIC;
    return result;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument)
{
    static atomic_long threads;
    if (getenv("THREADS") && ++threads > number_in("THREADS"))
        return EAGAIN;
    return REAL(pthread_create)(thread, attributes, run, argument);
}

int openat64(int folder, const char *name, int flags, ...)
{
    const bool nameless = (flags & O_TMPFILE) == O_TMPFILE;
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = flags & O_CREAT || nameless ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    if (nameless && getenv("NO_TMPFILE")) {
        errno = EOPNOTSUPP;
        return -1;
    }
    const char *log = getenv("COUNT_MARKERS");
    FILE *markers = log && flags & O_CREAT && strstr(name, ".superseded") ? fopen(log, "a") : NULL;
    if (markers) {
        (void)fprintf(markers, "%s\n", name);
        (void)fclose(markers);
    }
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
        crash();
    return got;
}

int poll(struct pollfd *fds, nfds_t count, int milliseconds)
{
    return REAL(poll)(fds, count, milliseconds > 0 && getenv("HASTY_POLLS") ? 0 : milliseconds);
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
    const char *no_leases = getenv("NO_LEASES");
    if (command != F_SETLEASE || !no_leases)
        return REAL(fcntl64)(fd, command, argument);
    errno = strcmp(no_leases, "share") == 0 ? EAGAIN : EACCES;
    return -1;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
