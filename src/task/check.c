/* Applying the rules without solving, and grading answers. */
#include "task/check.h"

#include "grid/breach.h"
#include "grid/clash.h"
#include "read/answer.h"
#include "task/unsolved.h"

/* Names the first cell up to `last` that is blank, changes a clue, or differs from any reference.
 */
static bool explain_cell(struct record *record, const uint8_t *answer, const uint8_t *reference,
                         unsigned last)
{
    const struct puzzle *puzzle = &record->puzzle;
    const unsigned size = puzzle->shape.size;
    for (unsigned cell = 0; cell < size * size && cell <= last; cell++) {
        const uint8_t clue = puzzle->cells[cell], due = reference ? reference[cell] : clue;
        if (answer[cell] == 0)
            record_explain(record, "r%uc%u is blank", cell / size + 1, cell % size + 1);
        else if (due && answer[cell] != due)
            record_explain(record, "r%uc%u is %c, but the %s %c", cell / size + 1, cell % size + 1,
                           symbol_for(puzzle->alphabet, answer[cell]),
                           clue ? "clue is" : "reference has", symbol_for(puzzle->alphabet, due));
        else
            continue;
        return true;
    }
    return false;
}

/* Any answer that keeps the clues and the rules is correct, whether or not it is the only one. */
static bool keeps_rules(struct record *record, const uint8_t *answer)
{
    struct clash clash = {.second = MAX_CELLS};
    if (puzzle_is_classic(&record->puzzle))
        find_clash(record->puzzle.shape, answer, &clash);
    return !explain_cell(record, answer, NULL, clash.second) &&
           !record_explain_clash(record, answer);
}

/* By the reference, or by the rules if that is NULL. The answer is left as the solution. */
static void grade(struct record *record, const uint8_t *reference)
{
    struct result *result = &record->result;
    uint8_t *answer = result->solution;
    const bool readable = answer_read(record, record->origin.answer, answer);
    const bool correct =
        readable && (reference ? !explain_cell(record, answer, reference, MAX_CELLS)
                               : keeps_rules(record, answer));
    if (!readable)
        memset(answer, 0, shape_cells(record->puzzle.shape));
    result->status = correct ? STATUS_CORRECT : STATUS_WRONG;
    result->solutions = correct;
    /* The rules that were left out could only find more faults. */
    result->holds_anyway |= reference || !correct;
    result->accuracy =
        correct && (result->holds_anyway || !record->origin.omitted) ? FULL_ACCURACY : 0;
}

void check_record(struct record *record)
{
    struct result *result = &record->result;
    if (result->status != STATUS_PENDING)
        return;
    if (record_explain_clash(record, record->puzzle.cells)) {
        result->status = STATUS_INVALID;
        result->complete = true;
    } else if (record->origin.answer.data) {
        grade(record, NULL);
    } else if (is_full(record->puzzle.shape, record->puzzle.cells)) {
        memcpy(result->solution, record->puzzle.cells, shape_cells(record->puzzle.shape));
        result->status = STATUS_COMPLETE;
        result->solutions = 1;
        result->complete = true;
    } else {
        result->status = STATUS_VALID;
    }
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

/* For an answer that the rules found wrong. False if memory has run out. */
static bool find_accuracy(struct record *record, const struct solve_options *options,
                          struct turn *turn)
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

/* Only a full grid that keeps the clues can stand in for the rules that were left out. */
static bool read_reference(struct record *record, uint8_t *reference)
{
    const struct puzzle *puzzle = &record->puzzle;
    if (!answer_read_quietly(record, record->origin.reference, reference))
        return false;
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++)
        if (!reference[cell] || (puzzle->cells[cell] && puzzle->cells[cell] != reference[cell]))
            return false;
    return true;
}

static bool check(struct task_batch *batch, struct record *record, struct turn *turn)
{
    uint8_t reference[MAX_CELLS];
    if (record->origin.omitted && record->origin.answer.data && read_reference(record, reference)) {
        grade(record, reference);
        if (record->result.status == STATUS_WRONG)
            record->result.accuracy =
                share_right(&record->puzzle, record->result.solution, reference);
        return true;
    }
    weigh_prose(batch, record, turn);
    check_record(record);
    if (record->result.status == STATUS_WRONG &&
        !find_accuracy(record, &batch->options->solve, turn))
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
