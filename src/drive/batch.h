/* A run of records that is being worked on, and the spreading of its records over the workers. */
#pragma once

#include "grid/record.h"
#include "pool/turn.h"
#include "solve/engines.h"
#include "solve/lanes/stream.h"

struct solve_options {
    const struct kernel *kernel;
    enum method method;
    uint64_t limit; /* of solutions */
    nanos timeout;  /* for one puzzle */
    uint64_t seed;
};

struct batch;

/* Works on one record, and then calls batch_end_visit(), perhaps later and on another thread. */
typedef void batch_visitor(struct batch *batch, struct record *record, struct pool_turn *turn);

struct batch {
    struct record *records;
    size_t count;
    atomic_bool *visited; /* room for a flag for each record */
    const struct solve_options *options;
    struct queue *queue;
    work_rank rank; /* that it takes once it has proved slow */

    /* Called once, on some worker. It may submit work, but must not start a batch itself. */
    void (*done)(struct batch *batch);
    /* If set, is called when a slow batch has finished with some record, on any thread. */
    void (*advanced)(struct batch *batch);
    /* If set, is shown each solution, and then NULL for the verdict, one puzzle after another. */
    void (*list)(struct batch *batch, const struct record *record, const uint8_t *solution);
    /* Long searches add their solutions to this as they go. */
    _Atomic uint64_t *solutions_seen;
    atomic_bool out_of_memory;

    /* The rest is the batch's own. */
    struct stream_batch in_lanes;
    struct work helper;
    bool (*wants)(const struct record *record);
    batch_visitor *visit;
    atomic_bool slow;
    atomic_size_t next, holds;
};

/*
 * Visits each record that `wants` it, in order, on as many workers as can be had. It starts on
 * `worker`, or later on some other if that is NULL.
 */
void batch_visit(struct batch *batch, bool (*wants)(const struct record *record),
                 batch_visitor *visit, struct worker *worker);
void batch_end_visit(struct batch *batch, struct record *record);
/* The first record, from `from` on, that the visits have not finished with. */
size_t batch_first_unfinished(const struct batch *batch, size_t from);
