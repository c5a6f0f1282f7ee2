/*
 * The bulk engine: many 9x9 puzzles at a time, each starting in a lane of its own. Puzzles from
 * one batch are still in the lanes when the next is taken up, so lanes stay full across files.
 *
 * A puzzle that outgrows its budget of guesses is left pending, for a search of its own.
 */
#pragma once

#include <stdatomic.h>

#include "grid/record.h"
#include "solve/lanes/kernel.h"

struct stream_batch {
    struct record *records; /* those that are pending, and that the lanes may take */
    size_t count;
    uint64_t limit;
    bool unbudgeted; /* every puzzle stays until it has its verdict */
    const atomic_bool *cancelled;
    /* Called once the stream has let go of every record. It must not call the stream. */
    void (*done)(struct stream_batch *batch);

    bool left_pending;       /* some record still needs a verdict */
    size_t next, unfinished; /* the stream's own */
};

struct stream *stream_create(const struct kernel *kernel);
void stream_destroy(struct stream *stream);
const struct kernel *stream_kernel(const struct stream *stream);

/* Follow with stream_step() until it returns false. */
void stream_add(struct stream *stream, struct stream_batch *batch);
/* Runs a round, unless the batch has ended and a lane is free for the next. */
bool stream_step(struct stream *stream);
/* Runs a round, unless every puzzle has been let go. */
bool stream_drain(struct stream *stream);
