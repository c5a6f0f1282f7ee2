#include "task/what_if.h"

/* Enough questions to fill the lanes. */
enum { AT_A_TIME = 512 };

bool try_changes(struct task_batch *batch, const struct puzzle *puzzle, struct change *changes,
                 size_t count, struct turn *turn)
{
    const struct solve_options options = {.kernel = batch->options->solve.kernel, .limit = 2};
    const struct span cells = {(const char *)puzzle->cells, shape_cells(puzzle->shape)};
    struct records probes = {0};
    bool good = true;
    for (size_t done = 0; good && done < count; records_clear(&probes)) {
        for (size_t i = done; i < MIN(count, done + AT_A_TIME) && !probes.failed; i++) {
            struct record *probe = records_add(&probes, 0, FORM_LINE);
            probe->puzzle = *puzzle;
            /* They share no room, since a solution among pencil marks is checked afterwards. */
            probe->result.solution = records_take(&probes, cells.length + CELLS_SLACK);
            if ((probe->puzzle.cells = (uint8_t *)records_keep(&probes, cells).data))
                probe->puzzle.cells[changes[i].cell] = changes[i].value;
        }
        if (probes.failed || !solve_here(turn, &options, probes.items, probes.count))
            batch->batch.out_of_memory = true;
        good = !batch->batch.out_of_memory && turn_goes_on(turn);
        for (size_t i = 0; i < probes.count; i++)
            changes[done++].solutions = (uint8_t)probes.items[i].result.solutions;
    }
    records_free(&probes);
    return good;
}

enum finding find_solution(struct task_batch *batch, const struct puzzle *puzzle, uint8_t *solution,
                           struct turn *turn)
{
    const struct solve_options options = {.kernel = batch->options->solve.kernel, .limit = 1};
    struct record question = {*puzzle, .result = {.solution = solution, .status = STATUS_PENDING}};
    if (!solve_here(turn, &options, &question, 1))
        batch->batch.out_of_memory = true;
    free(question.result.message);
    if (question.result.status == STATUS_UNSOLVABLE || question.result.status == STATUS_INVALID)
        return NONE_EXISTS;
    return question.result.solutions ? FOUND : NOT_FOUND_IN_TIME;
}

enum finding find_solution_with(struct task_batch *batch, const struct puzzle *puzzle,
                                unsigned cell, unsigned value, struct turn *turn)
{
    candidates marks[MAX_CELLS];
    uint8_t cells[MAX_CELLS + CELLS_SLACK], unread_solution[MAX_CELLS + CELLS_SLACK];
    struct puzzle changed = *puzzle;
    puzzle_candidates(puzzle, marks);
    marks[cell] = 1U << (value - 1);
    changed.candidates = marks;
    changed.cells = memcpy(cells, puzzle->cells, shape_cells(puzzle->shape));
    cells[cell] = 0;
    return find_solution(batch, &changed, unread_solution, turn);
}
