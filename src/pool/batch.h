/* Solving many records on the pool: 9x9 puzzles in the lanes first, then each one left by itself.
 */
#pragma once

#include "pool/pool.h"
#include "solve/engines.h"
#include "solve/lanes/stream.h"

struct solve_options {
    const struct kernel *kernel;
    enum method method;
    uint64_t limit; /* of solutions */
    nanos timeout;  /* for one puzzle */
    uint64_t seed;
};

struct batch {
    struct record *records;
    size_t count;
    const struct solve_options *options;
    struct queue *queue;
    /* Called once, on some worker. It may submit tasks, but must not start a batch itself. */
    void (*done)(struct batch *batch);
    /* If set, is shown every solution, by one thread at a time for each puzzle. */
    void (*list)(struct batch *batch, const struct record *record, const uint8_t *solution);
    /* If set, long searches add their solutions to it as they go. */
    _Atomic uint64_t *solutions_seen;
    atomic_bool out_of_memory;

    /* The rest is the batch's own. */
    struct stream_batch feed;
    struct task helper;
    bool (*wants)(const struct record *record);
    void (*visit)(struct batch *batch, struct record *record, struct worker *worker);
    atomic_size_t next, unfinished;
};

/* Gives each pending record a verdict, unless the queue is cancelled or memory runs out. */
void batch_solve(struct batch *batch, struct worker *worker);

/* The same, with a search of its own for every puzzle. */
void batch_search(struct batch *batch);

/*
 * Solves 9x9 records on this worker alone, and returns when all have their verdicts, or the queue
 * is cancelled. For many small questions that a task must have answered. False if memory has run
 * out.
 */
bool solve_here(struct worker *worker, struct queue *queue, const struct kernel *kernel,
                uint64_t limit, struct record *records, size_t count);

/* Calls `visit` for each record that `wants` it, spread over the workers. */
void batch_visit(struct batch *batch, bool (*wants)(const struct record *record),
                 void (*visit)(struct batch *batch, struct record *record, struct worker *worker));

/* A `visit` that leaves work behind it on the pool keeps the batch open with these. */
void batch_hold(struct batch *batch);
void batch_release(struct batch *batch);
