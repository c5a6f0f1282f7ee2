#include "spool/checkpointer.h"

#include "base/sync.h"
#include "spool/checkpoint.h"
#include "spool/durable.h"

/* If only the checkpoint cannot be written, the one before it still holds. */
static void save(const struct layout *layout, struct run *run)
{
    run->sync_error = sync_data(run->request.output);
    if (!run->sync_error)
        (void)checkpoint_write(layout, run->claim, run->request.treatment.fingerprint, &run->point);
    run->saving = false;
}

static void *serve_queue(void *argument)
{
    struct checkpointer *checkpointer = argument;
    lock(&checkpointer->mutex);
    while (!checkpointer->stopping) {
        struct run *run = STAILQ_FIRST(&checkpointer->queue);
        if (!run) {
            await(&checkpointer->changed, &checkpointer->mutex);
            continue;
        }
        STAILQ_REMOVE_HEAD(&checkpointer->queue, link);
        unlock(&checkpointer->mutex);
        save(checkpointer->layout, run);
        lock(&checkpointer->mutex);
    }
    unlock(&checkpointer->mutex);
    return NULL;
}

int checkpointer_start(struct checkpointer *checkpointer, const struct layout *layout)
{
    *checkpointer = (struct checkpointer){
        .layout = layout, .mutex = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    STAILQ_INIT(&checkpointer->queue);
    const int error = thread_start(&checkpointer->thread, serve_queue, checkpointer);
    checkpointer->started = !error;
    return error;
}

void checkpointer_stop(struct checkpointer *checkpointer)
{
    if (!checkpointer->started)
        return;
    lock(&checkpointer->mutex);
    checkpointer->stopping = true;
    wake(&checkpointer->changed);
    unlock(&checkpointer->mutex);
    must(pthread_join(checkpointer->thread, NULL));
}

void checkpointer_add(struct checkpointer *checkpointer, struct run *run)
{
    run->claim->has_checkpoint = true;
    run->saving = true;
    lock(&checkpointer->mutex);
    STAILQ_INSERT_TAIL(&checkpointer->queue, run, link);
    wake(&checkpointer->changed);
    unlock(&checkpointer->mutex);
}
