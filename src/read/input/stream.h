/* Bytes that come a stretch at a time. Streams are stacked: each unpacks or decodes the
 * one below. */
#pragma once

#include <stdint.h>

#include "base/macros.h"
#include "base/span.h"
#include "base/turn.h"

/* Why a stack of streams has stopped before its end. */
struct fault {
    int error;         /* an errno value: the system has failed */
    char cause[240];   /* or else the file is at fault; "" if neither */
    struct turn *turn; /* polled at each read; its end is the error ECANCELED */
    bool stays_light;  /* see struct read_options */
};

enum { HEAD_BYTES = 4096, LEAST_PEEKED = 16, MOST_PEEKED = 512 };

struct byte_stream {
    /* Waits for at least one byte. Returns 0 at the end, or after a fault. */
    size_t (*read)(struct byte_stream *stream, char *bytes, size_t room);
    struct fault *fault;
    uint64_t left; /* of max_file_size */
    size_t head_length, head_used;
    char head[HEAD_BYTES];
};

void byte_stream_init(struct byte_stream *stream,
                      size_t (*read)(struct byte_stream *, char *, size_t), struct fault *fault,
                      uint64_t most);
/* The first bytes, which are then still to be read. From a pipe it waits only for the
 * first line. */
struct span byte_stream_peek(struct byte_stream *stream);
/* The part of a head that is always there, however the bytes arrive: about its first line. */
struct span peeked_start(struct span head);
size_t byte_stream_read(struct byte_stream *stream, char *bytes, size_t room);
/* Reads to the end, and keeps nothing. */
void byte_stream_drain(struct byte_stream *stream);

/* For whatever cannot stream its input: says how much of it is being held. */
void fault_if_heavy(struct fault *fault, size_t held_bytes);

static inline bool has_fault(const struct fault *fault)
{
    return fault->error || fault->cause[0];
}

/* Only the first cause is kept. */
void fault_set(struct fault *fault, const char *format, ...) PRINTF_LIKE(2, 3);

#define TOO_LARGE "the input is larger than max_file_size; split it, or raise that setting"
