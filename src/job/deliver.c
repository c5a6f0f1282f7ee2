/* The end of a piece's way: rendered by whoever finished it, and written in the source's order. */
#include <errno.h>
#include <stdio.h>

#include "grid/omission.h"
#include "job/slot.h"

/* How long the finished part of a slow piece may wait for more to join it. */
#define WRITE_PERIOD (50 * MILLISECOND)

static void fail(struct job *job, int error, bool in_writing, const char *file, const char *words)
{
    struct job_outcome *outcome = &job->outcome;
    char buffer[sizeof outcome->failure];
    lock(&job->mutex);
    if (!outcome->error) {
        outcome->error = error;
        outcome->in_writing = in_writing;
        outcome->file = file;
        (void)snprintf(outcome->failure, sizeof outcome->failure, "%s",
                       words ? words : strerror_r(error, buffer, sizeof buffer));
    }
    unlock(&job->mutex);
    job->queue.cancelled = true;
}

void job_fail(struct job *job, int error)
{
    fail(job, error, false, NULL, NULL);
}

void job_fail_in_source(struct job *job, int error)
{
    /* Once the source has ended, what becomes of later pieces does not matter. */
    const struct source *source = job->plan.source;
    if (error == ENOMEM && !job->for_source.ended)
        job_fail(job, error);
    else if (!job->for_source.ended)
        fail(job, error, false, source->failed_file, source->failure);
}

void job_fail_in_references(struct job *job, int error)
{
    const struct references *references = job->plan.references;
    fail(job, error, false, error == ENOMEM ? NULL : references->failed_file,
         *references->failure ? references->failure : NULL);
}

void job_fail_in_sink(struct job *job, int error)
{
    fail(job, error, error != ENOMEM, NULL, job->plan.sink->failure);
}

bool slot_is_sound(struct slot *slot)
{
    if (slot->batch.batch.out_of_memory || slot->piece->records.failed)
        job_fail(slot->job, ENOMEM);
    return !slot->job->queue.cancelled;
}

static void render(struct slot *slot, size_t to, bool last)
{
    const struct job_plan *plan = &slot->job->plan;
    struct delivery *delivery = &slot->delivery;
    delivery->to = to;
    delivery->last = last;
    delivery->text.length = 0;
    struct record *records = slot->piece->records.items;
    for (size_t i = delivery->from; i < to; i++) {
        if (records[i].origin.omitted)
            record_qualify(&records[i]);
        delivery->text.failed |= records[i].result.lost_message;
    }
    /* Local search stops at its first solution, so nothing has cut it short. */
    const struct solve_options *solve = &plan->options.solve;
    tally_count(&slot->tally, records + delivery->from, to - delivery->from,
                solve->method == METHOD_LOCAL_SEARCH ? 1 : solve->limit);
    if (plan->sink->render)
        plan->sink->render(plan->sink, delivery);
}

/* Called with the mutex, which it drops while it writes. */
static void write_rendered(struct job *job, struct slot *slot)
{
    struct sink *sink = job->plan.sink;
    struct delivery *delivery = &slot->delivery;
    const uint64_t taken = slot->finished ? slot->taken : delivery->to;
    job->writing = true;
    job->written.tally.time = job->plan.resume.tally.time + job->ended - job->started;
    unlock(&job->mutex);

    job->written.records = MAX(job->written.records, slot->taken_before + taken);
    tally_add(&job->written.tally, &slot->tally);
    const bool writes = sink->write && !job->queue.cancelled;
    const int error = delivery->text.failed ? ENOMEM
                      : writes              ? sink->write(sink, delivery, &job->written)
                                            : 0;
    if (error)
        job_fail_in_sink(job, error);
    delivery->from = delivery->to;
    const uint64_t bytes = slot->piece->bytes_read - job->bytes_before;

    lock(&job->mutex);
    job->writing = false;
    job->progress.records = job->written.records;
    job->progress.bytes = job->bytes_before + (slot->taken ? bytes * taken / slot->taken : bytes);
    if (!job->task_state)
        job->progress.checkpoint = sink->reached;
}

void deliver_finished_part(struct batch *batch)
{
    struct slot *slot = slot_of(batch);
    struct job *job = slot->job;
    const nanos now = clock_now();
    lock(&job->mutex);
    if (slot == TAILQ_FIRST(&job->in_flight) && !job->writing &&
        now - job->last_write >= WRITE_PERIOD) {
        const size_t to = batch_first_unfinished(batch, slot->delivery.from);
        if (to > slot->delivery.from && !job->queue.cancelled && !batch->out_of_memory) {
            job->last_write = job->ended = MAX(job->ended, now);
            render(slot, to, false);
            write_rendered(job, slot);
        }
    }
    unlock(&job->mutex);
}

/* Called with the mutex. */
static void retire(struct job *job, struct slot *slot)
{
    job->bytes_before = slot->piece->bytes_read;
    TAILQ_REMOVE(&job->in_flight, slot, link);
    TAILQ_INSERT_HEAD(&job->spare, slot, link);
    job->room++;
    if (slot->piece->last) {
        job->all_written = !job->queue.cancelled;
        if (job->plan.sink->finish)
            queue_submit(&job->queue, &job->finish, RANK_FIRST);
    } else if (job->fill_waits) {
        queue_submit(&job->queue, &job->fill, RANK_FILL);
    }
    job->fill_waits = false;
}

void deliver(struct slot *slot)
{
    struct job *job = slot->job;
    const nanos now = clock_now();
    if (!slot_is_sound(slot))
        return;
    render(slot, slot->piece->records.count, slot->piece->last);

    lock(&job->mutex);
    slot->finished = true;
    if (slot->taken || !job->ended)
        job->ended = MAX(job->ended, now);
    while (!job->writing && (slot = TAILQ_FIRST(&job->in_flight)) && slot->finished) {
        write_rendered(job, slot);
        retire(job, slot);
    }
    unlock(&job->mutex);
}
