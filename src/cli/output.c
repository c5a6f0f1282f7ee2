#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "cli/endings.h"

/* The staged file, while there is one to be removed. A signal handler must be able to find it. */
static char staged_path[PATH_MAX];
static atomic_bool is_copying;
static atomic_int deferred_signal;

static void remove_staged_and_die(int number)
{
    deferred_signal = number;
    if (is_copying)
        return;
    (void)unlink(staged_path);
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static int clean_up_on_signals(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU};
    const struct sigaction action = {.sa_handler = remove_staged_and_die, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction before;
        if (sigaction(endings[i], NULL, &before) != 0 ||
            (before.sa_handler != SIG_IGN && sigaction(endings[i], &action, NULL) != 0))
            return errno;
    }
    /* Passing a limit on the file's size is then a failed write like any other. */
    return signal(SIGXFSZ, SIG_IGN) == SIG_ERR ? errno : 0;
}

static int create_staged(struct span folder, mode_t mode)
{
    const int length = snprintf(staged_path, sizeof staged_path, "%.*s.sudokud-%d-%llx.tmp",
                                (int)folder.length, folder.data, getpid(), (long long)clock_now());
    errno = ENAMETOOLONG;
    const int fd =
        length < PATH_MAX ? open(staged_path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode) : -1;
    if (fd < 0)
        staged_path[0] = '\0';
    return fd;
}

/* Finds where a new file will lie. Its path may be a link, which realpath() would not follow. */
static bool follow_links(const char *path, char target[PATH_MAX])
{
    enum { MOST_LINKS = 40 };
    char link[PATH_MAX], *name = target;
    for (unsigned links = 0; links <= MOST_LINKS; links++) {
        errno = ENAMETOOLONG;
        if (!memccpy(name, path, '\0', (size_t)(target + PATH_MAX - name)))
            return false;
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return true;
        link[length] = '\0';
        path = link;
        name = *link == '/' ? target : basename(target);
    }
    errno = ELOOP;
    return false;
}

/*
 * `old` is NULL for a new file. An old one may lie in a folder where no file can be made, and is
 * then staged in the temporary folder.
 */
static int stage(struct output *output, const struct stat *old)
{
    if (old ? !realpath(output->path, output->target) || access(output->target, W_OK) != 0
            : !follow_links(output->path, output->target))
        return errno;
    const char *slash = strrchr(output->target, '/');
    const struct span folder = span_between(output->target, slash ? slash + 1 : output->target);
    const int error = clean_up_on_signals();
    if (error)
        return error;
    int fd = create_staged(folder, old ? 0600 : output->mode);
    if (fd < 0 && old && (errno == EACCES || errno == EROFS))
        fd = create_staged(span_of(P_tmpdir "/"), 0600);
    output->destination.fd = fd;
    output->staged = true;
    return fd < 0 ? errno : 0;
}

static bool is_standard_stream(const struct stat *file)
{
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        struct stat stream;
        if (fstat(fd, &stream) == 0 && is_same_file(&stream, file))
            return true;
    }
    return false;
}

static int open_path(struct output *output)
{
    struct stat old;
    const bool exists = stat(output->path, &old) == 0;
    if (!exists && (errno != ENOENT || !*output->path))
        return errno;
    if (!exists || (S_ISREG(old.st_mode) && old.st_nlink && !is_standard_stream(&old)))
        return stage(output, exists ? &old : NULL);
    output->destination.fd = open(output->path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    return output->destination.fd < 0 ? errno : 0;
}

static bool succeeds(const struct output *output, int error)
{
    if (error)
        say(LOG_ERR, "%s: %s", output->name, strerror(error));
    return !error;
}

bool output_open(struct output *output, const char *path, mode_t mode)
{
    const bool to_file = path && strcmp(path, "-") != 0;
    output->destination = (struct destination){.fd = to_file ? -1 : STDOUT_FILENO};
    output->path = to_file ? path : NULL;
    output->name = to_file ? path : "standard output";
    output->staged = false;
    output->mode = mode;
    int error = to_file ? open_path(output) : 0;
    const struct endings endings = endings_of(output->path);
    if (!error && endings.is_compressed)
        error = compressor_open(output->destination.fd, endings.compression,
                                &output->destination.compressor);
    return succeeds(output, error);
}

/* Copies the bytes from `from` to before `to`, to the same place. */
static int copy_range(int staged, int target, off_t from, off_t to)
{
    if (lseek(target, from, SEEK_SET) < 0)
        return errno;
    while (from < to) {
        const ssize_t step =
            TEMP_FAILURE_RETRY(sendfile(target, staged, &from, (size_t)(to - from)));
        if (step <= 0)
            return step ? errno : EIO;
    }
    return 0;
}

/* The file grows first, so that a full disk is met while the old contents are still whole. */
static int overwrite(int staged, int target, bool *damaged)
{
    struct stat old, new;
    if (fstat(target, &old) != 0 || fstat(staged, &new) != 0)
        return errno;
    int error = copy_range(staged, target, old.st_size, new.st_size);
    if (!error && fdatasync(target) != 0)
        error = errno;
    if (error) {
        *damaged = ftruncate(target, old.st_size) != 0;
        return error;
    }
    error = copy_range(staged, target, 0, MIN(old.st_size, new.st_size));
    if (!error && (ftruncate(target, new.st_size) != 0 || fdatasync(target) != 0))
        error = errno;
    *damaged = error;
    return error;
}

/* Signals wait meanwhile, since they would leave half of each file. */
static int copy_over(const char *path, int staged)
{
    int target = open(path, O_WRONLY | O_CLOEXEC);
    if (target < 0)
        return errno;
    bool damaged = false;
    is_copying = true;
    const int error = overwrite(staged, target, &damaged);
    is_copying = false;
    close_quietly(&target);
    if (damaged) {
        say(LOG_ERR, "%s is damaged; the whole result is in %s", path, staged_path);
        staged_path[0] = '\0';
    }
    if (deferred_signal)
        remove_staged_and_die(deferred_signal);
    return error;
}

/* A file that renaming would rob of its owner or its other names, or that is mounted, is copied. */
static int replace(const struct output *output)
{
    const int fd = output->destination.fd;
    const int twin = dup(fd); /* closing it is what reports a failed write on NFS */
    if (twin < 0 || close(twin) != 0)
        return errno;
    struct stat old;
    const bool exists = stat(output->target, &old) == 0;
    const bool alike = !exists || (old.st_nlink == 1 && fchown(fd, old.st_uid, old.st_gid) == 0 &&
                                   fchmod(fd, old.st_mode & ALLPERMS) == 0);
    if (alike && rename(staged_path, output->target) == 0) {
        staged_path[0] = '\0';
        return 0;
    }
    return exists ? copy_over(output->target, fd) : errno;
}

bool output_commit(struct output *output)
{
    struct destination *destination = &output->destination;
    int error = destination->compressor ? compressor_finish(destination->compressor) : 0;
    if (!error && output->staged)
        error = replace(output);
    if (close(destination->fd) != 0 && !error)
        error = errno;
    destination->fd = -1;
    return succeeds(output, error);
}

void output_close(struct output *output)
{
    compressor_free(output->destination.compressor);
    close_quietly(&output->destination.fd);
    if (staged_path[0])
        (void)unlink(staged_path);
}
