#include "pool/wait.h"

#include "base/latch.h"

enum { BATCH_RECORDS = 512 };

struct waiter {
    struct queue queue;
    struct latch done;
};

struct slice {
    struct task task;
    struct batch batch;
};

static void wake_waiter(struct queue *queue)
{
    latch_open(&CONTAINER_OF(queue, struct waiter, queue)->done);
}

static void solve_slice(struct task *task, struct worker *worker)
{
    batch_solve(&CONTAINER_OF(task, struct slice, task)->batch, worker);
}

static void ignore(struct batch *batch)
{
    (void)batch; /* the queue finishes with its last batch */
}

bool solve_and_wait(struct pool *pool, const struct solve_options *options, struct record *records,
                    size_t count)
{
    const size_t slice_count = (count + BATCH_RECORDS - 1) / BATCH_RECORDS;
    struct slice *slices = calloc(slice_count + 1, sizeof *slices);
    if (!slices)
        return false;
    struct waiter waiter = {.done = CLOSED_LATCH};
    queue_init(&waiter.queue, pool, wake_waiter);
    queue_hold(&waiter.queue);
    for (size_t i = 0; i < slice_count; i++) {
        slices[i].task.run = solve_slice;
        slices[i].batch = (struct batch){
            .records = records + i * BATCH_RECORDS,
            .count = MIN(BATCH_RECORDS, count - i * BATCH_RECORDS),
            .options = options,
            .queue = &waiter.queue,
            .done = ignore,
        };
        queue_submit(&waiter.queue, &slices[i].task);
    }
    queue_release(&waiter.queue);
    latch_wait(&waiter.done, FOREVER);

    bool good = true;
    for (size_t i = 0; i < slice_count; i++)
        good &= !slices[i].batch.out_of_memory;
    free(slices);
    return good;
}
