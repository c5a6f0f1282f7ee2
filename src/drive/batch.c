/*
 * A quick batch is best left to the worker that has it in its cache, so its call for help ranks
 * last. One that proves slow ranks by its age, and every worker looks again after each spell; so
 * the workers gather on the oldest records, and results can be written as they come.
 */
#include "drive/batch.h"

#define SPELL (10 * MILLISECOND)

static void release(struct batch *batch)
{
    if (--batch->holds == 0)
        batch->done(batch);
}

static void call_for_help(struct batch *batch)
{
    batch->holds++;
    queue_submit(batch->queue, &batch->helper, batch->slow ? batch->rank : RANK_LAST);
}

static bool withdraw_call(struct batch *batch)
{
    const bool withdrawn = queue_withdraw(batch->queue, &batch->helper);
    batch->holds -= withdrawn;
    return withdrawn;
}

static void mark_visited(struct batch *batch, const struct record *record)
{
    atomic_store_explicit(&batch->visited[record - batch->records], true, memory_order_release);
}

static struct record *claim_record(struct batch *batch)
{
    for (size_t index; !batch->queue->cancelled && (index = batch->next++) < batch->count;) {
        struct record *record = &batch->records[index];
        if (batch->wants(record))
            return record;
        if (batch->list)
            batch->list(batch, record, NULL);
        mark_visited(batch, record);
    }
    return NULL;
}

/* A list is of one puzzle at a time, so there the next is called for only when a visit ends. */
static void help(struct work *work, struct worker *worker)
{
    struct batch *batch = CONTAINER_OF(work, struct batch, helper);
    struct record *record = claim_record(batch);
    const bool calls = record && !batch->list && batch->next < batch->count;
    if (calls)
        call_for_help(batch);
    worker_finish_backlog(worker);

    struct pool_turn turn;
    pool_turn_begin(&turn, worker, batch->queue, NULL);
    const nanos spell_ends = turn.uncharged_since + SPELL;
    while (record) {
        batch->holds++;
        batch->visit(batch, record, &turn);
        if (!calls || turn.uncharged_since >= spell_ends)
            break;
        if (worker_yield(worker))
            turn.uncharged_since = clock_now();
        record = claim_record(batch);
    }
    if (calls && withdraw_call(batch) && record && batch->next < batch->count) {
        batch->slow = true;
        call_for_help(batch);
    }
    release(batch);
}

void batch_visit(struct batch *batch, bool (*wants)(const struct record *record),
                 batch_visitor *visit, struct worker *worker)
{
    for (size_t i = 0; i < batch->count; i++)
        atomic_init(&batch->visited[i], false);
    batch->wants = wants;
    batch->visit = visit;
    batch->slow = false;
    batch->next = 0;
    batch->holds = 1;
    batch->helper = (struct work){.run = help};
    if (worker)
        help(&batch->helper, worker);
    else
        queue_submit(batch->queue, &batch->helper, batch->rank);
}

void batch_end_visit(struct batch *batch, struct record *record)
{
    if (batch->list)
        batch->list(batch, record, NULL);
    mark_visited(batch, record);
    if (batch->advanced && (batch->slow || batch->list || record->result.time >= SPELL))
        batch->advanced(batch);
    if (batch->list)
        call_for_help(batch);
    release(batch);
}

size_t batch_first_unfinished(const struct batch *batch, size_t from)
{
    while (from < batch->count && atomic_load_explicit(&batch->visited[from], memory_order_acquire))
        from++;
    return from;
}
