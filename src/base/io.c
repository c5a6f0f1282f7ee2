#include "base/io.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

int write_both(int fd, struct span first, struct span second)
{
    while (first.length) {
        const struct iovec parts[] = {{(char *)first.data, first.length},
                                      {(char *)second.data, second.length}};
        const ssize_t written = TEMP_FAILURE_RETRY(writev(fd, parts, 2));
        if (written < 0)
            return errno;
        const size_t of_first = MIN((size_t)written, first.length);
        first = span_after(first, of_first);
        second = span_after(second, (size_t)written - of_first);
    }
    return write_all(fd, second);
}

int write_all(int fd, struct span bytes)
{
    while (bytes.length) {
        const ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes.data, bytes.length));
        if (written < 0)
            return errno;
        bytes = span_after(bytes, (size_t)written);
    }
    return 0;
}

static int read_rest(int fd, size_t most, struct text *contents)
{
    enum { STEP = 4096 };
    for (size_t total = 0; total <= most;) {
        char *end = text_reserve(contents, STEP);
        if (!end)
            return ENOMEM;
        const ssize_t got = TEMP_FAILURE_RETRY(read(fd, end, STEP));
        if (got <= 0)
            return got < 0 ? errno : 0;
        text_extend_to(contents, end + got);
        total += (size_t)got;
    }
    return EFBIG;
}

int read_file(int folder, const char *path, size_t most, struct text *contents)
{
    int fd = openat(folder, path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno;
    const int error = read_rest(fd, most, contents);
    close_quietly(&fd);
    return error;
}

int write_file(int folder, const char *path, const struct text *contents, bool synced)
{
    const int fd =
        openat(folder, path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0644);
    if (fd < 0)
        return errno;
    int error = contents->failed ? ENOMEM : write_all(fd, text_span(contents));
    if (!error && synced && fsync(fd) != 0)
        error = errno;
    if (close(fd) != 0 && !error)
        error = errno;
    if (error)
        (void)unlinkat(folder, path, 0);
    return error;
}

const char *temporary_folder(void)
{
    const char *folder = secure_getenv("TMPDIR");
    return folder && *folder ? folder : P_tmpdir;
}

/* Not every file system has O_TMPFILE. */
int open_temporary(int *fd)
{
    char path[PATH_MAX];
    *fd = -1;
    if (snprintf(path, sizeof path, "%s/sudokud-XXXXXX", temporary_folder()) >= PATH_MAX)
        return ENAMETOOLONG;
    if ((*fd = mkostemp(path, O_CLOEXEC)) < 0)
        return errno;
    const int error = unlink(path) == 0 ? 0 : errno;
    if (error)
        close_quietly(fd);
    return error;
}

void close_quietly(int *fd)
{
    const int saved = errno;
    if (*fd >= 0)
        (void)close(*fd);
    *fd = -1;
    errno = saved;
}
