#include "pool/batch.h"

#include "pool/split.h"

/* A worker's stream, which keeps puzzles from one task to the next. */
struct lanes {
    struct backlog backlog;
    struct stream *stream;
};

void batch_hold(struct batch *batch)
{
    batch->unfinished++;
}

void batch_release(struct batch *batch)
{
    if (--batch->unfinished == 0)
        batch->done(batch);
}

static struct record *claim_record(struct batch *batch)
{
    while (!batch->queue->cancelled) {
        const size_t index = batch->next++;
        if (index >= batch->count)
            break;
        if (batch->wants(&batch->records[index]))
            return &batch->records[index];
    }
    return NULL;
}

/* Each helper calls for the next before it sets to work, so idle workers join one by one. */
static void help(struct task *task, struct worker *worker)
{
    struct batch *batch = CONTAINER_OF(task, struct batch, helper);
    struct record *record = claim_record(batch);
    if (record && batch->next < batch->count) {
        batch_hold(batch);
        queue_submit(batch->queue, task);
    }
    for (; record; record = claim_record(batch)) {
        worker_finish_backlog(worker);
        batch->visit(batch, record, worker);
        worker_yield(worker);
    }
    batch_release(batch);
}

void batch_visit(struct batch *batch, bool (*wants)(const struct record *record),
                 void (*visit)(struct batch *batch, struct record *record, struct worker *worker))
{
    size_t first = 0;
    while (first < batch->count && !wants(&batch->records[first]))
        first++;
    if (first == batch->count) {
        batch->done(batch);
        return;
    }
    batch->wants = wants;
    batch->visit = visit;
    batch->next = first;
    batch->unfinished = 1;
    batch->helper.run = help;
    queue_submit(batch->queue, &batch->helper);
}

static bool is_pending(const struct record *record)
{
    return record->result.status == STATUS_PENDING;
}

void batch_search(struct batch *batch)
{
    batch_visit(batch, is_pending, split_search);
}

static void leave_lanes(struct stream_batch *feed)
{
    struct batch *batch = CONTAINER_OF(feed, struct batch, feed);
    struct queue *queue = batch->queue;
    if (feed->left_pending)
        batch_search(batch);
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

void batch_solve(struct batch *batch, struct worker *worker)
{
    const struct solve_options *options = batch->options;
    const bool in_bulk = options->method == METHOD_AUTO && !batch->list;
    struct lanes *lanes = in_bulk ? lanes_of(worker, options->kernel) : NULL;
    if (!lanes) {
        batch_search(batch);
        return;
    }
    batch->feed = (struct stream_batch){
        .records = batch->records,
        .count = batch->count,
        .limit = options->limit,
        .cancelled = &batch->queue->cancelled,
        .done = leave_lanes,
    };
    queue_hold(batch->queue);
    stream_add(lanes->stream, &batch->feed);
    while (stream_step(lanes->stream)) {
        lanes->backlog.waiting_since = 0;
        worker_yield(worker);
    }
    if (!lanes->backlog.waiting_since)
        lanes->backlog.waiting_since = clock_now();
}

static void carry_on(struct stream_batch *feed)
{
    (void)feed; /* draining the lanes is what waits for it */
}

bool solve_here(struct worker *worker, struct queue *queue, const struct kernel *kernel,
                uint64_t limit, struct record *records, size_t count)
{
    worker_finish_backlog(worker);
    struct lanes *lanes = lanes_of(worker, kernel);
    if (!lanes)
        return false;
    struct stream_batch feed = {.records = records,
                                .count = count,
                                .limit = limit,
                                .unbudgeted = true,
                                .cancelled = &queue->cancelled,
                                .done = carry_on};
    stream_add(lanes->stream, &feed);
    while (stream_step(lanes->stream))
        worker_yield(worker);
    drain_lanes(&lanes->backlog, worker);
    return true;
}
