#include "job/memory.h"

#include <errno.h>

#include "base/latch.h"

/* Enough to fill the lanes, and few enough to stay in the cache. */
enum { FEWEST_IN_PIECE = 256, MOST_IN_PIECE = 1536 };

struct memory_piece {
    struct piece piece;
    size_t from, to;
};

/* It lives on the caller's stack, so there is nothing to destroy. */
struct memory_ends {
    struct source source;
    struct sink sink;
    const struct memory *memory;
    size_t next, piece_records;
};

static int fill(struct source *source, struct piece *piece, struct turn *turn)
{
    (void)turn;
    struct memory_ends *ends = CONTAINER_OF(source, struct memory_ends, source);
    struct memory_piece *range = CONTAINER_OF(piece, struct memory_piece, piece);
    range->from = ends->next;
    range->to = ends->next = MIN(ends->memory->count, ends->next + ends->piece_records);
    piece->last = range->to == ends->memory->count;
    return 0;
}

static int load(struct source *source, struct piece *piece, struct turn *turn)
{
    (void)turn;
    const struct memory *memory = CONTAINER_OF(source, struct memory_ends, source)->memory;
    const struct memory_piece *range = CONTAINER_OF(piece, struct memory_piece, piece);
    struct records *records = &piece->records;
    for (size_t number = range->from; number < range->to; number++) {
        memory->load(memory->context, number, records);
        if (records->failed)
            return ENOMEM;
        records->items[records->count - 1].origin.index = number + 1;
    }
    return 0;
}

static void store(struct sink *sink, struct delivery *delivery)
{
    const struct memory *memory = CONTAINER_OF(sink, struct memory_ends, sink)->memory;
    for (size_t i = delivery->from; i < delivery->to; i++)
        memory->store(memory->context, &delivery->piece->records.items[i]);
}

static void leave_source(struct source *source)
{
    (void)source;
}

static void leave_sink(struct sink *sink)
{
    (void)sink;
}

int run_in_memory(struct pool *pool, const struct task *task, const struct task_options *options,
                  const struct memory *memory)
{
    const size_t share = memory->count / (2 * (size_t)pool_cpus(pool));
    struct memory_ends ends = {
        .source = {.piece_bytes = sizeof(struct memory_piece),
                   .fill = fill,
                   .prepare = load,
                   .destroy = leave_source},
        .sink = {.render = store, .destroy = leave_sink},
        .memory = memory,
        .piece_records = MIN(MAX(share, FEWEST_IN_PIECE), MOST_IN_PIECE),
    };
    const struct job_plan plan = {&ends.source, task, *options, .sink = &ends.sink};
    struct latch done = CLOSED_LATCH;
    struct job *job = job_start(pool, &plan, latch_open, &done);
    if (!job)
        return ENOMEM;
    latch_wait(&done, FOREVER);
    const int error = job_outcome(job)->error;
    job_free(job);
    return error;
}
