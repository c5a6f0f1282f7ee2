/* The values that each cell has in some solution. */
#include "task/candidates.h"

#include "task/what_if.h"
#include "write/marks.h"

/* The search for one puzzle's candidates. */
struct census {
    struct task_batch *batch;
    struct turn *turn;
    const struct puzzle *puzzle;
    unsigned cells;
    candidates *marks, *undecided;
};

static void note_solution(const struct census *census, const uint8_t *solution)
{
    for (unsigned cell = 0; cell < census->cells; cell++)
        census->undecided[cell] &= ~(1U << (solution[cell] - 1));
}

/* Spares the solver the questions that a clue in the same row or column answers. */
static void rule_out_by_clues(const struct census *census)
{
    const struct puzzle *puzzle = census->puzzle;
    candidates in_row[MAX_SIZE] = {0}, in_column[MAX_SIZE] = {0};
    const unsigned size = puzzle->shape.size;
    for (unsigned cell = 0; cell < census->cells; cell++) {
        in_row[cell / size] |= 1U << puzzle->cells[cell] >> 1;
        in_column[cell % size] |= 1U << puzzle->cells[cell] >> 1;
    }
    for (unsigned cell = 0; cell < census->cells; cell++)
        if (!puzzle->cells[cell])
            census->marks[cell] &= ~(in_row[cell / size] | in_column[cell % size]);
}

/*
 * Holds up to `most` cells to their undecided values, and returns how many. They are taken along
 * the diagonals, so that few of them compete for a value.
 */
static unsigned demand_new_values(const struct census *census, unsigned most, candidates *demand,
                                  unsigned *last)
{
    unsigned count = 0;
    memcpy(demand, census->marks, census->cells * sizeof *demand);
    for (unsigned i = 0; i < census->cells && count < most; i++) {
        const unsigned cell = i * (census->puzzle->shape.size + 1U) % census->cells;
        if (census->undecided[cell]) {
            demand[ *last = cell] = census->undecided[cell];
            count++;
        }
    }
    return count;
}

/*
 * Every solution that is found proves a value in each cell. While solutions are plentiful, more
 * cells are asked for a new value at once. Only a question about one cell can rule values out.
 */
static bool decide_all(const struct census *census)
{
    candidates demand[MAX_CELLS];
    uint8_t solution[MAX_CELLS + CELLS_SLACK];
    struct puzzle question = *census->puzzle;
    question.candidates = demand;
    for (unsigned most = 1, cell, asked;
         (asked = demand_new_values(census, most, demand, &cell));) {
        const enum finding finding =
            find_solution(census->batch, &question, solution, census->turn);
        if (finding == NOT_FOUND_IN_TIME)
            return false;
        if (finding == FOUND) {
            note_solution(census, solution);
            most = MIN(2 * asked, question.shape.size);
        } else if (asked > 1) {
            most = 1;
        } else {
            census->marks[cell] &= ~census->undecided[cell];
            census->undecided[cell] = 0;
        }
    }
    return true;
}

static bool take_census(const struct census *census, const struct result *result)
{
    if (result->status == STATUS_UNSOLVABLE || result->status == STATUS_INVALID)
        return true;
    if (result->solutions == 1 && result->complete) {
        for (unsigned cell = 0; cell < census->cells; cell++)
            census->marks[cell] = 1U << (result->solution[cell] - 1);
        return true;
    }
    puzzle_candidates(census->puzzle, census->marks);
    rule_out_by_clues(census);
    for (unsigned cell = 0; cell < census->cells; cell++)
        census->undecided[cell] = census->puzzle->cells[cell] ? 0 : census->marks[cell];
    if (result->solutions)
        note_solution(census, result->solution);
    /* With fewer than two solutions, the first search has used up the time. */
    return result->solutions > 1 && decide_all(census);
}

static void name_undecided(struct record *record, struct true_candidates *found)
{
    const unsigned size = record->puzzle.shape.size;
    struct text *names = &found->undecided_cells;
    for (unsigned cell = 0; cell < size * size; cell++)
        if (found->undecided[cell])
            text_format(names, "%sr%uc%u", names->length ? " " : "", cell / size + 1,
                        cell % size + 1);
    if (names->length)
        record_explain(record, "these cells are undecided, and may show too many digits: %s",
                       text_string(names));
}

static void spell_out(const struct puzzle *puzzle, struct true_candidates *found)
{
    write_marks_line(puzzle, found->marks, &found->line);
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++) {
        const candidates marks = found->marks[cell];
        found->drawn[cell] = (struct diagram_cell){
            .marks = marks,
            .value = at_most_one(marks) && marks ? (uint8_t)(lowest_bit(marks) + 1)
                                                 : puzzle->cells[cell],
            .involvement = found->undecided[cell] ? IN_ITS_HOUSE : UNINVOLVED};
    }
}

static bool find_candidates(struct task_batch *batch, struct record *record, struct turn *turn)
{
    struct true_candidates *found = record->result.details;
    const unsigned cells = shape_cells(record->puzzle.shape);
    found->marks = calloc(cells, sizeof *found->marks);
    found->undecided = calloc(cells, sizeof *found->undecided);
    found->drawn = calloc(cells, sizeof *found->drawn);
    if (!found->marks || !found->undecided || !found->drawn) {
        batch->batch.out_of_memory = true;
        return true;
    }
    const struct census census = {batch, turn,         &record->puzzle,
                                  cells, found->marks, found->undecided};
    const bool decided = take_census(&census, &record->result);
    name_undecided(record, found);
    spell_out(&record->puzzle, found);
    if (found->line.failed || found->undecided_cells.failed)
        batch->batch.out_of_memory = true;
    return decided;
}

static bool is_puzzle(const struct record *record)
{
    return record->result.status != STATUS_ERROR;
}

static const struct true_candidates *found_for(const struct record *record)
{
    const struct true_candidates *found = record->result.details;
    return found && found->line.length ? found : NULL;
}

static struct value candidates_of(const struct record *record)
{
    const struct true_candidates *found = found_for(record);
    return found ? (struct value){VALUE_TEXT, .text = text_span(&found->line)} : NO_VALUE;
}

static struct value undecided_of(const struct record *record)
{
    const struct true_candidates *found = found_for(record);
    return found && found->undecided_cells.length
               ? (struct value){VALUE_TEXT, .text = text_span(&found->undecided_cells)}
               : NO_VALUE;
}

static const candidates *marks_of(const struct record *record)
{
    return found_for(record) && record->result.solutions ? found_for(record)->marks : NULL;
}

static struct diagrams diagrams_of(const struct record *record)
{
    const struct true_candidates *found = found_for(record);
    return found && record->result.solutions ? (struct diagrams){found->drawn, 1}
                                             : (struct diagrams){0};
}

static void free_found(void *details)
{
    struct true_candidates *found = details;
    free(found->marks);
    free(found->undecided);
    free(found->drawn);
    text_free(&found->line);
    text_free(&found->undecided_cells);
}

static const struct field fields[] = {
    {.name = "candidates", .of = candidates_of}, {.name = "undecided", .of = undecided_of}, {0}};

const struct task task_candidates = {
    .name = "candidates",
    .summary = "Find the digits that each cell has in some solution",
    .example = "sudokud candidates draft.txt -o marks.png",
    .settings = "kernel timeout",
    .accepts = {.candidates = true, .rules = true},
    .schema = {.fields = fields,
               .conceals_solution = true,
               .marks = marks_of,
               .diagrams = diagrams_of},
    .stages = {{.kind = STAGE_SOLVE},
               {.kind = STAGE_EACH, .wants = is_puzzle, .each = find_candidates}},
    .limit = 2,
    .details_bytes = sizeof(struct true_candidates),
    .free_details = free_found,
};
