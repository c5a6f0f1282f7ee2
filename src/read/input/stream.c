#include "read/input/stream.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#include "read/chars.h"
#include "read/options.h"

void fault_set(struct fault *fault, const char *format, ...)
{
    if (has_fault(fault))
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault->cause, sizeof fault->cause, format, arguments);
    va_end(arguments);
}

void fault_if_heavy(struct fault *fault, size_t held_bytes)
{
    if (fault->stays_light && held_bytes >= HEAVY_BYTES && !has_fault(fault))
        fault->error = TOO_HEAVY;
}

void byte_stream_init(struct byte_stream *stream,
                      size_t (*read)(struct byte_stream *, char *, size_t), struct fault *fault,
                      uint64_t most)
{
    stream->read = read;
    stream->fault = fault;
    stream->left = most;
    stream->head_length = stream->head_used = 0;
}

static size_t read_counted(struct byte_stream *stream, char *bytes, size_t room)
{
    if (!has_fault(stream->fault) && !turn_goes_on(stream->fault->turn))
        stream->fault->error = ECANCELED;
    size_t got = stream->read(stream, bytes, room);
    if (got > stream->left) {
        got = (size_t)stream->left;
        fault_set(stream->fault, TOO_LARGE);
    }
    stream->left -= got;
    return got;
}

struct span byte_stream_peek(struct byte_stream *stream)
{
    struct span head = {stream->head, stream->head_length};
    for (size_t got = 1; got && head.length < MOST_PEEKED &&
                         (head.length < LEAST_PEEKED || !find_line_end(head));) {
        got = read_counted(stream, stream->head + head.length, HEAD_BYTES - head.length);
        head.length += got;
    }
    stream->head_length = head.length;
    return head;
}

struct span peeked_start(struct span head)
{
    const char *end = find_line_end(head);
    const size_t line = end ? (size_t)(end - head.data) : head.length;
    return (struct span){head.data, MIN(head.length, MIN(MAX(line, LEAST_PEEKED), MOST_PEEKED))};
}

size_t byte_stream_read(struct byte_stream *stream, char *bytes, size_t room)
{
    const size_t held = MIN(stream->head_length - stream->head_used, room);
    if (held == 0)
        return read_counted(stream, bytes, room);
    memcpy(bytes, stream->head + stream->head_used, held);
    stream->head_used += held;
    return held;
}

void byte_stream_drain(struct byte_stream *stream)
{
    stream->head_used = stream->head_length;
    while (read_counted(stream, stream->head, HEAD_BYTES))
        continue;
}
