#include "job/memory.h"

#include <errno.h>

#include "base/latch.h"

#define CANCEL_PERIOD (10 * MILLISECOND)

/* Enough to fill the lanes, and few enough to stay in the cache. */
enum { FEWEST_IN_PIECE = 512, MOST_IN_PIECE = 1536 };

struct memory_piece {
    struct piece piece;
    size_t from, to;
};

struct memory_source {
    struct source source;
    record_loader *load;
    void *context;
    size_t count, next, piece_records;
};

static struct memory_source *memory_of(struct source *source)
{
    return CONTAINER_OF(source, struct memory_source, source);
}

static int fill(struct source *source, struct piece *piece, struct turn *turn)
{
    (void)turn;
    struct memory_source *memory = memory_of(source);
    struct memory_piece *range = CONTAINER_OF(piece, struct memory_piece, piece);
    range->from = memory->next;
    range->to = memory->next = MIN(memory->count, memory->next + memory->piece_records);
    piece->last = range->to == memory->count;
    return 0;
}

static int load_records(struct source *source, struct piece *piece, struct turn *turn)
{
    (void)turn;
    const struct memory_source *memory = memory_of(source);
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

static void destroy_source(struct source *source)
{
    free(memory_of(source));
}

struct source *memory_source_create(struct pool *pool, size_t count, record_loader *load,
                                    void *context)
{
    const size_t share = pool ? count / (2 * (size_t)pool_cpus(pool)) : count;
    struct memory_source *memory = malloc(sizeof *memory);
    if (!memory)
        return NULL;
    *memory = (struct memory_source){
        .source = {.piece_bytes = sizeof(struct memory_piece),
                   .fill = fill,
                   .prepare = load_records,
                   .destroy = destroy_source},
        .load = load,
        .context = context,
        .count = count,
        .piece_records = MIN(MAX(share, FEWEST_IN_PIECE), MOST_IN_PIECE),
    };
    return &memory->source;
}

struct memory_sink {
    struct sink sink;
    record_storer *store;
    void *context;
};

static void store_records(struct sink *sink, struct delivery *delivery)
{
    const struct memory_sink *memory = CONTAINER_OF(sink, struct memory_sink, sink);
    for (size_t i = delivery->from; i < delivery->to; i++)
        memory->store(memory->context, &delivery->piece->records.items[i]);
}

static void leave_sink(struct sink *sink)
{
    (void)sink; /* it is on the caller's stack */
}

void run_to_memory(struct pool *pool, struct job_plan plan, record_storer *store, void *context,
                   const volatile int *cancel, struct job_outcome *outcome)
{
    struct memory_sink memory = {{.render = store_records, .destroy = leave_sink}, store, context};
    struct latch done = CLOSED_LATCH;
    plan.sink = &memory.sink;
    struct pool *here = pool ? NULL : pool_create_threadless();
    struct job *job = job_start(pool ? pool : here, &plan, latch_open, &done);
    if (job && here)
        pool_work_here(here);
    while (job && !latch_wait(&done, cancel ? CANCEL_PERIOD : FOREVER))
        if (cancel && __atomic_load_n(cancel, __ATOMIC_RELAXED))
            job_cancel(job);
    *outcome =
        job ? *job_outcome(job) : (struct job_outcome){.error = ENOMEM, .failure = "out of memory"};
    job_free(job);
    pool_destroy(here);
}
