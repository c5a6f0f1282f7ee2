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
    /* If set, is shown each record that is_to_be_explained(), before its visit ends. */
    void (*explain)(struct batch *batch, struct record *record, struct pool_turn *turn);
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
 * Finding out why a puzzle has no solution costs a solve for each clue, so it is done only for the
 * first records of a job. That is all of a small file, and nothing to speak of in a large one.
 */
enum { LAST_INDEX_EXPLAINED = 100, LAST_LARGE_GRID_EXPLAINED = 10 };

static inline bool is_to_be_explained(const struct record *record)
{
    return record->result.status == STATUS_UNSOLVABLE &&
           record->origin.index <=
               (record->puzzle.shape.size > 9 ? LAST_LARGE_GRID_EXPLAINED : LAST_INDEX_EXPLAINED);
}

/*
 * Visits each record that `wants` it, in order, on as many workers as can be had. It starts on
 * `worker`, or later on some other if that is NULL.
 */
void batch_visit(struct batch *batch, bool (*wants)(const struct record *record),
                 batch_visitor *visit, struct worker *worker);
void batch_end_visit(struct batch *batch, struct record *record);

/* Ends the visit of a record that has been solved. */
static inline void batch_end_search(struct batch *batch, struct record *record,
                                    struct pool_turn *turn)
{
    if (batch->explain && is_to_be_explained(record))
        batch->explain(batch, record, turn);
    batch_end_visit(batch, record);
}

/* The first record, from `from` on, that the visits have not finished with. */
size_t batch_first_unfinished(const struct batch *batch, size_t from);
