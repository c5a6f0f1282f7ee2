#include "pool/split.h"

#include "base/sync.h"

/* What the branches of one puzzle have in common. The mutex guards the record and the fields below
 * it. */
struct split {
    struct batch *batch;
    struct record *record;
    engine *engine;
    nanos started, deadline;
    uint64_t seen_in_lanes; /* solutions that this search counts again */
    atomic_bool stopped;    /* so the search has not covered everything */
    pthread_mutex_t mutex;
    unsigned parts;
};

struct part {
    struct task task;
    struct search search;
    struct split *split;
    struct worker *worker;
    uint64_t unreported; /* solutions that the record does not count yet */
    candidates branch[];
};

/* A search must have run this long before a share of it is worth waking a thread for. */
#define WORTH_SHARING (200 * MICROSECOND)

static void add_solutions(struct split *split, const uint8_t *cells, uint64_t count)
{
    struct batch *batch = split->batch;
    struct record *record = split->record;
    lock(&split->mutex);
    if (cells && record->result.solutions == 0)
        memcpy(record->result.solution, cells, shape_cells(record->puzzle.shape));
    if (batch->list && record->result.solutions < batch->options->limit)
        batch->list(batch, record, cells);
    record->result.solutions += count;
    if (record->result.solutions >= batch->options->limit)
        split->stopped = true;
    unlock(&split->mutex);
    if (batch->solutions_seen)
        *batch->solutions_seen += count;
}

static bool found(struct search *search, const uint8_t *cells, uint64_t count)
{
    enum { REPORT_EVERY = 1 << 16 };
    struct part *part = CONTAINER_OF(search, struct part, search);
    part->unreported += count;
    /* With no limit to watch, threads need not meet at the mutex for each solution. */
    if (cells || search->limit != ALL_SOLUTIONS || part->unreported >= REPORT_EVERY) {
        add_solutions(part->split, cells, part->unreported);
        part->unreported = 0;
    }
    return !part->split->stopped;
}

static enum order poll(struct search *search)
{
    const struct part *part = CONTAINER_OF(search, struct part, search);
    struct split *split = part->split;
    struct queue *queue = split->batch->queue;
    worker_yield(part->worker);
    const nanos now = clock_now();
    if (split->stopped || queue->cancelled || now >= split->deadline)
        return ORDER_STOP;
    return pool_is_hungry(queue->pool) && now - split->started > WORTH_SHARING ? ORDER_SHARE
                                                                               : ORDER_GO_ON;
}

static void conclude(struct split *split)
{
    struct batch *batch = split->batch;
    split->record->result.time += clock_now() - split->started;
    split->record->result.solutions = MAX(split->record->result.solutions, split->seen_in_lanes);
    record_conclude(split->record, batch->options->limit, !split->stopped);
    if (batch->options->method == METHOD_LOCAL_SEARCH && split->record->result.solutions) {
        split->record->result.status = STATUS_SOLVED;
        split->record->result.complete = false;
    }
    free(split);
    batch_release(batch);
}

static void run_part(struct task *task, struct worker *worker)
{
    struct part *part = CONTAINER_OF(task, struct part, task);
    struct split *split = part->split;
    worker_finish_backlog(worker);
    part->worker = worker;
    const enum ending ending = split->stopped ? ENDING_STOPPED : split->engine(&part->search);
    if (part->unreported)
        add_solutions(split, NULL, part->unreported);
    if (ending != ENDING_EXHAUSTED)
        split->stopped = true;
    if (ending == ENDING_NO_MEMORY)
        split->batch->out_of_memory = true;

    lock(&split->mutex);
    split->record->result.guesses += part->search.guesses;
    const bool last = --split->parts == 0;
    unlock(&split->mutex);
    free(part);
    if (last)
        conclude(split);
}

static bool give(struct search *search, const candidates *branch);

/* The caller fills in the branch. */
static struct part *add_part(struct split *split)
{
    const struct solve_options *options = split->batch->options;
    const struct shape shape = split->record->puzzle.shape;
    struct part *part = malloc(sizeof *part + shape_cells(shape) * sizeof(candidates));
    if (!part)
        return NULL;
    *part = (struct part){.task.run = run_part, .split = split};
    part->search = (struct search){
        .shape = shape,
        .rules = split->record->puzzle.rules,
        .branch = part->branch,
        .kernel = options->kernel,
        .limit = options->limit,
        .seed = options->seed,
        .listing = split->batch->list != NULL,
        .poll = poll,
        .found = found,
        .give = give,
    };
    lock(&split->mutex);
    split->parts++;
    unlock(&split->mutex);
    return part;
}

static bool give(struct search *search, const candidates *branch)
{
    struct split *split = CONTAINER_OF(search, struct part, search)->split;
    struct part *part = add_part(split);
    if (!part)
        return false;
    memcpy(part->branch, branch, shape_cells(search->shape) * sizeof *branch);
    queue_submit(split->batch->queue, &part->task);
    return true;
}

void split_search(struct batch *batch, struct record *record, struct worker *worker)
{
    /* A textbook method might search for ever without noticing that two clues clash. */
    if (record_explain_clash(record, record->puzzle.cells)) {
        record_conclude_empty(record, true);
        return;
    }
    struct split *split = malloc(sizeof *split);
    struct part *part = NULL;
    if (split) {
        const nanos now = clock_now();
        *split = (struct split){
            .batch = batch,
            .record = record,
            .engine =
                engine_for(batch->options->method, &record->puzzle, record->result.solutions > 1),
            .seen_in_lanes = record->result.solutions,
            .started = now,
            .deadline = now + batch->options->timeout,
            .mutex = PTHREAD_MUTEX_INITIALIZER,
        };
        part = add_part(split);
    }
    if (!part) {
        free(split);
        batch->out_of_memory = true;
        return;
    }
    record->result.solutions = 0;
    puzzle_candidates(&record->puzzle, part->branch);
    batch_hold(batch);
    run_part(&part->task, worker);
}
