/* Random equivalents of each puzzle. A copy depends only on the seed, its index and its number. */
#include "symmetry/transform.h"
#include "task/unsolved.h"

static void shuffle(struct task_batch *batch, struct record *record)
{
    struct puzzle *puzzle = &record->puzzle;
    const unsigned count = shape_cells(puzzle->shape);
    uint8_t *cells = records_take(batch->records, count + CELLS_SLACK);
    if (!cells)
        return;
    const struct random of_record = random_for(batch->options->solve.seed, record->origin.index);
    struct random random = random_for(of_record.state, record->origin.copy);
    const struct transform transform = random_transform(puzzle->shape, &random);
    transform_cells(&transform, puzzle->cells, cells);
    puzzle->cells = cells;
    carry_answer(record);
    if (record->result.carries_answer) {
        uint8_t answer[MAX_CELLS];
        memcpy(answer, record->result.solution, count);
        transform_cells(&transform, answer, record->result.solution);
    }
    judge_clues(record, true);
}

static void shuffle_all(struct task_batch *batch, struct turn *turn)
{
    visit_quickly(batch, turn, shuffle);
}

static uint32_t copies(const struct task_options *options)
{
    return (uint32_t)MAX(options->copies, 1);
}

const struct task task_shuffle = {
    .name = "shuffle",
    .summary = "Write random equivalents of each puzzle, with its answer changed alike",
    .example = "sudokud shuffle train.csv --copies 10 --seed 7 -o augmented.csv",
    .settings = "copies seed",
    .schema = {.bare_grid = clues_unless_error},
    .stages = {{.kind = STAGE_WHOLE, .whole = shuffle_all}},
    .copies = copies,
    .uses_seed = always,
};
