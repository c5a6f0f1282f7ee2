#include "drive/solve.h"

#include "drive/split.h"

/* A worker's stream, which keeps puzzles from one batch to the next. */
struct lanes {
    struct backlog backlog;
    struct stream *stream;
};

static bool has_any_to_explain(const struct batch *batch)
{
    for (size_t i = 0; i < batch->count && batch->records[i].origin.index <= LAST_INDEX_EXPLAINED;
         i++)
        if (is_to_be_explained(&batch->records[i]))
            return true;
    return false;
}

static bool is_unfinished(const struct record *record)
{
    return is_pending(record) || is_to_be_explained(record);
}

static void finish_record(struct batch *batch, struct record *record, struct pool_turn *turn)
{
    if (is_pending(record))
        search_on_pool(batch, record, turn);
    else
        batch_end_search(batch, record, turn);
}

static void leave_lanes(struct stream_batch *in_lanes)
{
    struct batch *batch = CONTAINER_OF(in_lanes, struct batch, in_lanes);
    struct queue *queue = batch->queue;
    if (in_lanes->left_pending || has_any_to_explain(batch))
        batch_visit(batch, is_unfinished, finish_record, NULL);
    else
        batch->done(batch);
    queue_release(queue);
}

static void drain_lanes(struct backlog *backlog, struct worker *worker)
{
    while (stream_drain(CONTAINER_OF(backlog, struct lanes, backlog)->stream))
        worker_yield(worker);
}

static void destroy_lanes(struct backlog *backlog)
{
    struct lanes *lanes = CONTAINER_OF(backlog, struct lanes, backlog);
    stream_destroy(lanes->stream);
    free(lanes);
}

/* NULL if memory has run out. */
static struct lanes *lanes_of(struct worker *worker, const struct kernel *kernel)
{
    struct backlog **kept = worker_backlog(worker);
    if (*kept) {
        struct lanes *lanes = CONTAINER_OF(*kept, struct lanes, backlog);
        if (stream_kernel(lanes->stream) == kernel)
            return lanes;
        worker_finish_backlog(worker);
        destroy_lanes(*kept);
        *kept = NULL;
    }
    struct lanes *lanes = malloc(sizeof *lanes);
    if (!lanes || !(lanes->stream = stream_create(kernel))) {
        free(lanes);
        return NULL;
    }
    lanes->backlog = (struct backlog){.finish = drain_lanes, .destroy = destroy_lanes};
    *kept = &lanes->backlog;
    return lanes;
}

static bool is_for_lanes(const struct solve_options *options, const struct record *records,
                         size_t count)
{
    for (size_t i = 0; i < count && options->method == METHOD_AUTO; i++)
        if (is_pending(&records[i]) && lanes_may_take(&records[i].puzzle))
            return true;
    return false;
}

void batch_solve(struct batch *batch, struct worker *worker)
{
    const struct solve_options *options = batch->options;
    const bool in_bulk = !batch->list && is_for_lanes(options, batch->records, batch->count);
    struct lanes *lanes = in_bulk ? lanes_of(worker, options->kernel) : NULL;
    if (!lanes) {
        batch_visit(batch, is_pending, search_on_pool, worker);
        return;
    }
    batch->in_lanes = (struct stream_batch){
        .records = batch->records,
        .count = batch->count,
        .limit = options->limit,
        .cancelled = &batch->queue->cancelled,
        .done = leave_lanes,
    };
    queue_hold(batch->queue);
    stream_add(lanes->stream, &batch->in_lanes);
    while (stream_step(lanes->stream)) {
        lanes->backlog.waiting_since = 0;
        worker_yield(worker);
    }
    if (!lanes->backlog.waiting_since)
        lanes->backlog.waiting_since = clock_now();
}

static void carry_on(struct stream_batch *in_lanes)
{
    (void)in_lanes; /* draining the lanes is what waits for it */
}

static bool solve_in_own_lanes(struct turn *turn, const struct solve_options *options,
                               struct record *records, size_t count)
{
    struct worker *worker = pool_turn_of(turn)->worker;
    worker_finish_backlog(worker);
    struct lanes *lanes = lanes_of(worker, options->kernel);
    if (!lanes)
        return false;
    atomic_bool ended = false;
    struct stream_batch in_lanes = {.records = records,
                                    .count = count,
                                    .limit = options->limit,
                                    .cancelled = &ended,
                                    .done = carry_on};
    stream_add(lanes->stream, &in_lanes);
    while (stream_step(lanes->stream))
        atomic_store_explicit(&ended, !turn_goes_on(turn), memory_order_relaxed);
    while (stream_drain(lanes->stream))
        atomic_store_explicit(&ended, !turn_goes_on(turn), memory_order_relaxed);
    return true;
}

bool solve_here(struct turn *turn, const struct solve_options *options, struct record *records,
                size_t count)
{
    if (is_for_lanes(options, records, count) && !solve_in_own_lanes(turn, options, records, count))
        return false;
    for (struct record *record = records; record < records + count; record++)
        if (is_pending(record) && turn_goes_on(turn) && !search_here(turn, options, record))
            return false;
    return true;
}
