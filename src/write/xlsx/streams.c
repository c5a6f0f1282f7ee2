#include "write/xlsx/streams.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/io.h"
#include "base/macros.h"

struct stream {
    struct streams *all;
    FILE *file;
    off_t start, end, next_read; /* in the temporary file */
    LIST_ENTRY(stream) link;
};

static void fail(struct streams *streams, int error)
{
    if (!streams->error)
        streams->error = error;
}

static ssize_t write_stream(void *cookie, const char *bytes, size_t length)
{
    struct stream *stream = cookie;
    struct streams *all = stream->all;
    if (!all->error)
        fail(all, stream->end == all->size
                      ? write_both(all->fd, (struct span){bytes, length}, span_of(""))
                      : ESPIPE);
    if (all->error)
        return 0;
    all->size = stream->end += (off_t)length;
    all->longest = MAX(all->longest, stream->end - stream->start);
    return (ssize_t)length;
}

static ssize_t read_stream(void *cookie, char *bytes, size_t room)
{
    struct stream *stream = cookie;
    const size_t wanted = MIN(room, (size_t)(stream->end - stream->next_read));
    const ssize_t length =
        TEMP_FAILURE_RETRY(pread(stream->all->fd, bytes, wanted, stream->next_read));
    if (length < 0) {
        fail(stream->all, errno);
        return -1;
    }
    stream->next_read += length;
    stream->all->read += length;
    return length;
}

// NOLINTNEXTLINE(readability-non-const-parameter): fopencookie() sets the type
static int rewind_stream(void *cookie, off64_t *offset, int whence)
{
    struct stream *stream = cookie;
    if (*offset != 0 || whence != SEEK_SET) {
        errno = ESPIPE;
        return -1;
    }
    stream->next_read = stream->start;
    return 0;
}

static int close_stream(void *cookie)
{
    struct stream *stream = cookie;
    LIST_REMOVE(stream, link);
    free(stream);
    return 0;
}

int streams_open(struct streams *streams)
{
    *streams = (struct streams){0};
    return open_temporary(&streams->fd);
}

FILE *streams_add(struct streams *streams)
{
    static const cookie_io_functions_t functions = {read_stream, write_stream, rewind_stream,
                                                    close_stream};
    struct stream *stream = malloc(sizeof *stream);
    FILE *file = stream ? fopencookie(stream, "w+", functions) : NULL;
    if (!file) {
        free(stream);
        return NULL;
    }
    *stream = (struct stream){streams, file, streams->size, streams->size, streams->size, {0}};
    LIST_INSERT_HEAD(&streams->open, stream, link);
    return file;
}

void streams_close(struct streams *streams)
{
    while (!LIST_EMPTY(&streams->open))
        (void)fclose(LIST_FIRST(&streams->open)->file);
    close_quietly(&streams->fd);
}
