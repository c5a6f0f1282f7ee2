#include "task/run.h"

static void refuse_if_unacceptable(const struct task *task, struct record *record)
{
    const struct acceptance accepts = task->accepts;
    const struct puzzle *puzzle = &record->puzzle;
    const uint64_t line = record->origin.line;
    const unsigned size = puzzle->shape.size;
    if (accepts.only_size && size != accepts.only_size)
        record_reject(record, line, "%s is for %ux%u puzzles only, and this is %ux%u", task->name,
                      accepts.only_size, accepts.only_size, size, size);
    else if (puzzle->rules && !accepts.rules)
        record_refuse_rules(record, task->name);
    else if (puzzle->candidates && !accepts.candidates)
        record_reject(record, line, "%s is for puzzles of clues, and this has pencil marks",
                      task->name);
}

/* False if memory has run out. */
static bool add_rules(struct task_batch *batch)
{
    for (size_t i = 0; i < batch->records->count; i++) {
        struct record *record = &batch->records->items[i];
        const char *obstacle =
            is_pending(record)
                ? puzzle_add_rules(&record->puzzle, batch->options->rules, &batch->records->arena)
                : NULL;
        if (obstacle == no_memory_for_rules)
            return false;
        if (obstacle)
            record_reject(record, record->origin.line, "%s", obstacle);
    }
    return true;
}

static size_t solution_bytes(const struct record *record)
{
    return shape_cells(record->puzzle.shape) + CELLS_SLACK;
}

/* The room holds each record's details, then a flag for each, and then their solutions. */
bool task_batch_open(const struct task *task, struct task_batch *batch)
{
    struct record *records = batch->records->items;
    const size_t count = batch->records->count, details_bytes = task->details_bytes;
    const bool any_size = !task->accepts.only_size;
    if (batch->options->rules && !add_rules(batch))
        return false;
    size_t bytes = count * (details_bytes + sizeof(atomic_bool));
    for (size_t i = 0; i < count; i++) {
        if (!(any_size && puzzle_is_classic(&records[i].puzzle)) && is_pending(&records[i]))
            refuse_if_unacceptable(task, &records[i]);
        bytes += solution_bytes(&records[i]);
    }
    char *room = text_reserve(&batch->room, bytes);
    if (!room)
        return false;
    memset(room, 0, count * details_bytes);
    batch->detailed = count;
    for (size_t i = 0; details_bytes && i < count; i++, room += details_bytes)
        records[i].result.details = room;
    batch->batch.visited = (atomic_bool *)room;
    room += count * sizeof(atomic_bool);
    for (size_t i = 0; i < count; room += solution_bytes(&records[i++]))
        if (!records[i].result.solution)
            records[i].result.solution = (uint8_t *)room;
    return true;
}

void task_batch_close(const struct task *task, struct task_batch *batch)
{
    for (size_t i = 0; task->free_details && i < batch->detailed; i++)
        task->free_details(batch->room.data + i * task->details_bytes);
    batch->detailed = 0;
}

void task_batch_free(const struct task *task, struct task_batch *batch)
{
    task_batch_close(task, batch);
    text_free(&batch->room);
}

static void visit(struct batch *driven, struct record *record, struct pool_turn *turn)
{
    struct task_batch *batch = CONTAINER_OF(driven, struct task_batch, batch);
    struct allowance allowance = {.limit = batch->options->solve.timeout};
    turn->allowance = &allowance;
    if (!batch->stage->each(batch, record, &turn->turn))
        record->result.status = STATUS_TIMEOUT;
    pool_turn_charge(turn);
    turn->allowance = NULL;
    record->result.time += allowance.used;
    batch_end_visit(driven, record);
}

/* The time is not the record's, since its verdict has been given. */
static void explain(struct batch *driven, struct record *record, struct pool_turn *searching)
{
    struct task_batch *batch = CONTAINER_OF(driven, struct task_batch, batch);
    struct allowance allowance = {.limit = FOREVER};
    struct pool_turn turn;
    pool_turn_begin(&turn, searching->worker, driven->queue, &allowance);
    batch->stage->each(batch, record, &turn.turn);
    searching->uncharged_since = clock_now();
}

static void run_whole(struct task_batch *batch, struct worker *worker)
{
    struct allowance allowance = {.limit = FOREVER};
    struct pool_turn turn;
    worker_finish_backlog(worker);
    pool_turn_begin(&turn, worker, batch->batch.queue, &allowance);
    batch->stage->whole(batch, &turn.turn);
}

bool stage_run(const struct task_stage *stage, struct task_batch *batch, struct worker *worker)
{
    batch->stage = stage;
    batch->batch.records = batch->records->items;
    batch->batch.count = batch->records->count;
    switch (stage->kind) {
    case STAGE_SOLVE:
        batch->batch.explain = stage->each ? explain : NULL;
        batch_solve(&batch->batch, worker);
        return false;
    case STAGE_EACH:
        batch_visit(&batch->batch, stage->wants, visit, worker);
        return false;
    default:
        run_whole(batch, worker);
        return true;
    }
}
