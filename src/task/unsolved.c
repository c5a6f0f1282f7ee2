#include "task/unsolved.h"

#include "grid/clash.h"
#include "grid/omission.h"
#include "read/answer.h"

void judge_clues(struct record *record, bool may_clash)
{
    const struct puzzle *puzzle = &record->puzzle;
    if (may_clash && record_explain_clash(record, puzzle->cells))
        record->result.status = STATUS_INVALID;
    else if (is_full(puzzle->shape, puzzle->cells))
        record->result.status = STATUS_COMPLETE;
    else
        record->result.status = STATUS_VALID;
}

void carry_reference(struct record *record)
{
    const struct span reference = record->origin.reference;
    record->result.carries_answer =
        reference.length && answer_read(record, reference, record->result.solution);
}

void weigh_prose(struct task_batch *batch, struct record *record, struct turn *turn)
{
    if (!omits_only_prose(record))
        return;
    uint8_t solution[MAX_CELLS + CELLS_SLACK];
    struct record question = {record->puzzle,
                              .result = {.solution = solution, .status = STATUS_PENDING}};
    const struct solve_options proving = {.kernel = batch->options->solve.kernel, .limit = 2};
    if (!solve_here(turn, &proving, &question, 1))
        batch->batch.out_of_memory = true;
    free(question.result.message);
    record->result.holds_anyway = question.result.status == STATUS_UNIQUE;
}

void visit_quickly(struct task_batch *batch, struct turn *turn,
                   void (*visit)(struct task_batch *batch, struct record *record))
{
    enum { TOGETHER = 32 };
    struct record *record = batch->records->items, *const end = record + batch->records->count;
    while (record < end && turn_goes_on(turn)) {
        struct record *const first = record;
        const nanos started = clock_now();
        /* The canonical form of a grid that breaks the rules is not quick. */
        do
            if (is_pending(record)) {
                weigh_prose(batch, record, turn);
                visit(batch, record);
            }
        while (record++->result.status != STATUS_INVALID && record < end &&
               record - first < TOGETHER);
        const nanos share = (clock_now() - started) / (record - first);
        for (struct record *timed = first; timed < record; timed++)
            timed->result.time += share;
    }
}

const uint8_t *clues_unless_error(const struct record *record)
{
    return record->result.status == STATUS_ERROR ? NULL : record->puzzle.cells;
}
