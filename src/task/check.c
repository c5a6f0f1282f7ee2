/* Applying the rules without solving, and grading answers. */
#include "task/check.h"

#include "grid/clash.h"
#include "read/line.h"
#include "task/task.h"

/* Any answer that keeps the clues and the rules is correct, whether or not it is the only one. */
static bool is_correct(struct record *record, const uint8_t *answer)
{
    const unsigned size = record->puzzle.shape.size, cells = size * size;
    struct clash clash = {.second = cells};
    if (puzzle_is_classic(&record->puzzle))
        find_clash(record->puzzle.shape, answer, &clash);
    for (unsigned cell = 0; cell < cells && cell <= clash.second; cell++) {
        const uint8_t clue = record->puzzle.cells[cell];
        if (answer[cell] == 0)
            record_explain(record, "r%uc%u is blank", cell / size + 1, cell % size + 1);
        else if (clue && answer[cell] != clue)
            record_explain(record, "r%uc%u is %c, but the clue is %c", cell / size + 1,
                           cell % size + 1, symbol_for(record->puzzle.alphabet, answer[cell]),
                           symbol_for(record->puzzle.alphabet, clue));
        else
            continue;
        return false;
    }
    return !record_explain_clash(record, answer);
}

void check_record(struct record *record)
{
    if (record->result.status != STATUS_PENDING)
        return;
    if (record_explain_clash(record, record->puzzle.cells)) {
        record->result.status = STATUS_INVALID;
    } else if (record->origin.answer.data) {
        const bool correct = answer_read(record, record->result.solution) &&
                             is_correct(record, record->result.solution);
        record->result.status = correct ? STATUS_CORRECT : STATUS_WRONG;
    } else if (is_full(record->puzzle.shape, record->puzzle.cells)) {
        memcpy(record->result.solution, record->puzzle.cells, shape_cells(record->puzzle.shape));
        record->result.status = STATUS_COMPLETE;
    } else {
        record->result.status = STATUS_VALID;
    }
    record->result.solutions =
        record->result.status == STATUS_CORRECT || record->result.status == STATUS_COMPLETE;
    record->result.complete =
        record->result.status == STATUS_INVALID || record->result.status == STATUS_COMPLETE;
}

static bool check(struct task_batch *batch, struct record *record, struct turn *turn)
{
    (void)batch, (void)turn;
    check_record(record);
    return true;
}

const struct task task_check = {
    .name = "check",
    .summary = "Apply the rules without solving, and grade answers",
    .example = "sudokud check answers.csv",
    .settings = "",
    .accepts = {.candidates = true, .rules = true},
    .stages = {{STAGE_EACH, .wants = is_pending, .each = check}},
};
