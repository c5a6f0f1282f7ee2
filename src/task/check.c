/* Applying the rules without solving, and grading answers. */
#include "task/check.h"

#include "grid/breach.h"
#include "grid/clash.h"
#include "read/answer.h"
#include "task/unsolved.h"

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
        const bool readable = answer_read(record, record->origin.answer, record->result.solution),
                   correct = readable && is_correct(record, record->result.solution);
        if (!readable)
            memset(record->result.solution, 0, shape_cells(record->puzzle.shape));
        record->result.accuracy = correct ? FULL_ACCURACY : 0;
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

/* With no one solution to judge by, a cell is right if it clashes with no other and no clue. */
static void strike_clashes(const struct puzzle *puzzle, const uint8_t *answer, uint8_t *right)
{
    const unsigned cells = shape_cells(puzzle->shape);
    uint8_t filled[MAX_CELLS];
    for (unsigned cell = 0; cell < cells; cell++)
        filled[cell] = puzzle->cells[cell] ? puzzle->cells[cell] : answer[cell];
    for (unsigned cell = 0; cell < cells; cell++)
        right[cell] = is_clashing(puzzle->shape, filled, cell) ? 0 : filled[cell];
}

/* A sum or a line has no one cell to blame, so the cell that completes a breach is struck. */
static void strike_breaches(const struct puzzle *puzzle, const uint8_t *answer, uint8_t *right)
{
    const unsigned cells = shape_cells(puzzle->shape);
    memcpy(right, puzzle->cells, cells);
    for (unsigned cell = 0; cell < cells; cell++) {
        if (right[cell])
            continue;
        right[cell] = answer[cell];
        if (find_breach(puzzle, right, NULL))
            right[cell] = 0;
    }
}

/* The cells that count are the blanks, and any clues that the answer has changed. */
static uint16_t share_right(const struct puzzle *puzzle, const uint8_t *answer,
                            const uint8_t *right)
{
    unsigned counted = 0, hits = 0;
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++) {
        const uint8_t clue = puzzle->cells[cell];
        counted += !clue || answer[cell] != clue;
        hits += !clue && answer[cell] && answer[cell] == right[cell];
    }
    return (uint16_t)(counted ? (hits * FULL_ACCURACY + counted / 2) / counted : 0);
}

bool check_accuracy(struct record *record, const struct solve_options *options, struct turn *turn)
{
    const struct puzzle *puzzle = &record->puzzle;
    const uint8_t *answer = record->result.solution;
    uint8_t right[MAX_CELLS + CELLS_SLACK];
    struct record solved = blank_record;
    solved.puzzle = *puzzle;
    solved.result.solution = right;
    struct solve_options proving = *options;
    proving.limit = 2;
    proving.method = METHOD_AUTO;
    const bool enough_memory = solve_here(turn, &proving, &solved, 1);
    free(solved.result.message);
    if (solved.result.status != STATUS_UNIQUE)
        (puzzle_is_classic(puzzle) ? strike_clashes : strike_breaches)(puzzle, answer, right);
    record->result.accuracy = share_right(puzzle, answer, right);
    return enough_memory;
}

static bool check(struct task_batch *batch, struct record *record, struct turn *turn)
{
    weigh_prose(batch, record, turn);
    check_record(record);
    record->result.holds_anyway |= record->result.status == STATUS_WRONG;
    if (record->result.status == STATUS_WRONG &&
        !check_accuracy(record, &batch->options->solve, turn))
        batch->batch.out_of_memory = true;
    return true;
}

static struct value accuracy_of(const struct record *record)
{
    if (record->result.status != STATUS_CORRECT && record->result.status != STATUS_WRONG)
        return NO_VALUE;
    return (struct value){VALUE_NUMBER, ACCURACY_DECIMALS, .number = record->result.accuracy};
}

static const struct field fields[] = {{.name = "accuracy", .of = accuracy_of}, {0}};

const struct task task_check = {
    .name = "check",
    .summary = "Apply the rules without solving, and grade answers",
    .example = "sudokud check answers.csv",
    .settings = "",
    .accepts = {.candidates = true, .rules = true},
    .schema = {.fields = fields},
    .grades = true,
    .stages = {{.kind = STAGE_EACH, .wants = is_pending, .each = check}},
};
