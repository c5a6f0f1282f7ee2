/* A piece's steps. Whoever fills a piece goes on with it, while it is in that processor's cache. */
#include <errno.h>
#include <stdio.h>

#include "grid/omission.h"
#include "job/slot.h"
#include "task/run.h"

/* A slow puzzle holds up the writing of its piece; so many let other work go on meanwhile. */
enum { PIECES_PER_CPU = 6 };

/* An ordered step waits, on no thread, until the piece before has passed it. */
static bool may_enter(struct slot *slot)
{
    lock(&slot->job->mutex);
    const struct slot *older = TAILQ_PREV(slot, slots, link);
    const bool waits = slot->waits_for_older = older && older->steps_passed <= slot->step;
    unlock(&slot->job->mutex);
    return !waits;
}

static void let_next_enter(struct slot *slot)
{
    struct job *job = slot->job;
    lock(&job->mutex);
    slot->steps_passed = slot->step + 1;
    struct slot *newer = TAILQ_NEXT(slot, link);
    if (newer && newer->waits_for_older) {
        newer->waits_for_older = false;
        queue_submit(&job->queue, &newer->next_step, newer->batch.batch.rank);
    }
    unlock(&job->mutex);
}

/* The first piece shows what form the result will take, and so which stages it needs. */
static void begin_sink(struct job *job)
{
    const struct task *task = job->plan.task;
    struct sink *sink = job->plan.sink;
    if (sink->begin)
        sink->begin(sink, &job->plan.source->outline, job->task_state);
    job->sink_begun = true;
    job->plan.options.pictured = sink->most_drawn;
    for (size_t i = 0; i < MAX_STAGES && task->stages[i].kind != STAGE_NONE; i++)
        if (!task->stages[i].applies || task->stages[i].applies(&job->plan.options))
            job->stages[job->stage_count++] = &task->stages[i];
}

/* False if the piece is to go no further. */
static bool admit(struct job *job, struct slot *slot)
{
    struct source *source = job->plan.source;
    struct records *records = &slot->piece->records;
    if (job->for_source.ended)
        return false;
    const int error = source->admit ? source->admit(source, slot->piece) : 0;
    if (error) {
        job_fail_in_source(job, error);
        return false;
    }
    if (!job->sink_begun)
        begin_sink(job);
    if (slot->piece->last)
        job->for_source.ended = true;

    const uint64_t before = job->records_taken, done_already = job->plan.resume.records;
    job->records_taken += records->count;
    if (before < done_already)
        records_trim(records, MIN(records->count, done_already - before), records->count);
    slot->taken = records->count;
    slot->batch.records_before = slot->taken_before = job->records_taken - records->count;
    return true;
}

static void take_steps(struct work *work, struct worker *worker)
{
    struct slot *slot = CONTAINER_OF(work, struct slot, next_step);
    struct job *job = slot->job;
    if (slot->step == 0) {
        if (!slot_is_sound(slot) || !may_enter(slot) || !admit(job, slot))
            return;
        let_next_enter(slot);
        slot->batch.batch.out_of_memory = !task_batch_open(job->plan.task, &slot->batch);
        slot->step++;
    }
    for (; slot->step <= job->stage_count; slot->step++) {
        const struct task_stage *stage = job->stages[slot->step - 1];
        const bool ordered = stage->kind == STAGE_IN_ORDER;
        if (!slot_is_sound(slot) || (ordered && !may_enter(slot)))
            return;
        slot->batch.batch.advanced = slot->step == job->stage_count ? deliver_finished_part : NULL;
        if (!stage_run(stage, &slot->batch, worker))
            return;
        if (ordered)
            let_next_enter(slot);
    }
    deliver(slot);
}

static void end_stage(struct batch *batch)
{
    struct slot *slot = slot_of(batch);
    if (++slot->step > slot->job->stage_count)
        deliver(slot);
    else
        queue_submit(batch->queue, &slot->next_step, batch->rank);
}

static void list_solution(struct batch *batch, const struct record *record, const uint8_t *solution)
{
    struct slot *slot = slot_of(batch);
    struct sink *sink = slot->job->plan.sink;
    if (!solution)
        record_qualify(&batch->records[record - batch->records]);
    const int error = slot_is_sound(slot) ? sink->list(sink, record, solution) : 0;
    if (error)
        job_fail_in_sink(slot->job, error);
}

static struct slot *create_slot(struct job *job)
{
    struct slot *slot = calloc(1, sizeof *slot);
    struct piece *piece = calloc(1, job->plan.source->piece_bytes);
    if (!slot || !piece) {
        free(slot);
        free(piece);
        return NULL;
    }
    slot->job = job;
    slot->delivery.piece = slot->piece = piece;
    slot->next_step.run = take_steps;
    slot->batch = (struct task_batch){
        .batch = {.options = &job->plan.options.solve,
                  .queue = &job->queue,
                  .done = end_stage,
                  .list = job->plan.sink->list ? list_solution : NULL,
                  .solutions_seen = &job->solutions_seen},
        .records = &piece->records,
        .options = &job->plan.options,
        .state = job->task_state,
    };
    return slot;
}

static struct slot *take_slot(struct job *job)
{
    lock(&job->mutex);
    struct slot *slot = TAILQ_FIRST(&job->spare);
    if (slot)
        TAILQ_REMOVE(&job->spare, slot, link);
    if (slot || (slot = create_slot(job))) {
        slot->step = slot->steps_passed = 0;
        slot->finished = false;
        slot->delivery.from = 0;
        slot->batch.batch.rank = RANK_FIRST + ++job->pieces_filled;
        job->room--;
        TAILQ_INSERT_TAIL(&job->in_flight, slot, link);
    }
    unlock(&job->mutex);
    if (slot) {
        task_batch_close(job->plan.task, &slot->batch);
        records_clear(&slot->piece->records);
    }
    return slot;
}

static void call_for_next_piece(struct job *job, const struct piece *piece)
{
    lock(&job->mutex);
    if (!job->started)
        job->last_write = job->started = clock_now();
    job->fill_waits = !piece->last && job->room == 0;
    const bool go_on = !piece->last && job->room > 0;
    unlock(&job->mutex);
    if (go_on)
        queue_submit(&job->queue, &job->fill, RANK_FILL);
}

static void begin_piece(struct work *work, struct worker *worker)
{
    struct job *job = CONTAINER_OF(work, struct job, fill);
    struct source *source = job->plan.source;
    if (job->queue.cancelled || job->for_source.ended)
        return;
    struct pool_turn turn;
    pool_turn_begin(&turn, worker, &job->queue, &job->for_source);
    struct references *references = job->pieces_filled ? NULL : job->plan.references;
    int error =
        references ? references->show(references, job->plan.task, job->task_state, &turn.turn) : 0;
    if (error) {
        job_fail_in_references(job, error);
        return;
    }
    struct slot *slot = take_slot(job);
    error = slot ? source->fill(source, slot->piece, &turn.turn) : ENOMEM;
    if (!error)
        call_for_next_piece(job, slot->piece);
    if (!error && source->prepare)
        error = source->prepare(source, slot->piece, &turn.turn);
    if (error)
        job_fail_in_source(job, error);
    else
        take_steps(&slot->next_step, worker);
}

static void finish_sink(struct work *work, struct worker *worker)
{
    struct job *job = CONTAINER_OF(work, struct job, finish);
    struct sink *sink = job->plan.sink;
    struct allowance allowance = {.limit = FOREVER};
    struct pool_turn turn;
    worker_finish_backlog(worker);
    pool_turn_begin(&turn, worker, &job->queue, &allowance);
    const int error =
        job->queue.cancelled ? ECANCELED : sink->finish(sink, &job->written.tally, &turn.turn);
    if (error)
        job_fail_in_sink(job, error);
}

static void free_slots(const struct job_plan *plan, struct slots *slots)
{
    for (struct slot *slot = TAILQ_FIRST(slots), *next; slot; slot = next) {
        next = TAILQ_NEXT(slot, link);
        task_batch_free(plan->task, &slot->batch);
        text_free(&slot->delivery.text);
        source_free_piece(plan->source, slot->piece);
        free(slot);
    }
}

static void destroy_ends(const struct job_plan *plan)
{
    if (plan->source)
        plan->source->destroy(plan->source);
    if (plan->sink)
        plan->sink->destroy(plan->sink);
}

static void destroy_references(const struct job_plan *plan)
{
    if (plan->references)
        plan->references->destroy(plan->references);
}

static void summarize(struct job *job)
{
    struct text words = {0};
    if (job->plan.task->summarize)
        job->plan.task->summarize(job->task_state, &words);
    if (words.length)
        (void)snprintf(job->outcome.summary, sizeof job->outcome.summary, "%s",
                       text_string(&words));
    text_free(&words);
}

static void end_job(struct queue *queue)
{
    struct job *job = CONTAINER_OF(queue, struct job, queue);
    if (!job->all_written)
        job_fail(job, ECANCELED);
    job->outcome.format = job->plan.sink->format;
    job->outcome.refused = job->outcome.in_writing && job->plan.sink->refuses;
    job->outcome.warnings = job->plan.sink->warnings;
    job->outcome.outline = job->plan.source->outline;
    job->outcome.tally = job->written.tally;
    free_slots(&job->plan, &job->in_flight);
    free_slots(&job->plan, &job->spare);
    destroy_ends(&job->plan);
    summarize(job);
    if (job->plan.task->free_state)
        job->plan.task->free_state(job->task_state);
    free(job->task_state);
    job->done(job->context);
}

struct job *job_start(struct pool *pool, const struct job_plan *plan, void (*done)(void *context),
                      void *context)
{
    const struct task *task = plan->task;
    const int error = pool ? ENOMEM : errno;
    struct job *job = pool && plan->source && plan->sink ? malloc(sizeof *job) : NULL;
    void *state = task->state_bytes ? calloc(1, task->state_bytes) : NULL;
    if (!job || (task->state_bytes && !state)) {
        free(job);
        free(state);
        destroy_references(plan);
        destroy_ends(plan);
        errno = error;
        return NULL;
    }
    *job = (struct job){
        .plan = *plan,
        .task_state = state,
        .done = done,
        .context = context,
        .fill.run = begin_piece,
        .finish.run = finish_sink,
        .for_source.limit = FOREVER,
        .written = plan->resume,
        .mutex = PTHREAD_MUTEX_INITIALIZER,
        /* A list is written as it is found, so there a piece must wait for the one before. */
        .room = plan->sink->list ? 1 : PIECES_PER_CPU * pool_cpus(pool),
        .progress = {.records = plan->resume.records, .checkpoint = plan->resume},
    };
    if (task->limit)
        job->plan.options.solve.limit = task->limit;
    TAILQ_INIT(&job->in_flight);
    TAILQ_INIT(&job->spare);
    queue_init(&job->queue, pool, end_job);
    queue_submit(&job->queue, &job->fill, RANK_FILL);
    return job;
}

void job_cancel(struct job *job)
{
    job->queue.cancelled = true;
}

struct job_progress job_progress(struct job *job)
{
    lock(&job->mutex);
    struct job_progress progress = job->progress;
    unlock(&job->mutex);
    progress.solutions = job->solutions_seen;
    progress.worked = job->queue.worked;
    return progress;
}

const struct job_outcome *job_outcome(const struct job *job)
{
    return &job->outcome;
}

void job_free(struct job *job)
{
    if (job)
        destroy_references(&job->plan); /* only now, since the outcome may name one */
    free(job);
}
