/* Random equivalents of each puzzle. A copy depends only on the seed, its index and its number. */
#include "read/answer.h"
#include "symmetry/transform.h"
#include "task/unsolved.h"

static void transform_in_place(const struct transform *transform, struct shape shape,
                               uint8_t *cells)
{
    uint8_t before[MAX_CELLS];
    memcpy(before, cells, shape_cells(shape));
    transform_cells(transform, before, cells);
}

/*
 * The column of the answer gets the grid that `check` would grade, changed like the puzzle, so that
 * it scores as before. A reply that has no grid is as wrong as ever, and stays.
 */
static void shuffle_answer(const struct transform *transform, struct record *record,
                           struct records *records)
{
    const struct puzzle *puzzle = &record->puzzle;
    uint8_t cells[MAX_CELLS];
    char line[MAX_CELLS];
    if (!record->origin.kept || !answer_read_quietly(record, record->origin.answer, cells))
        return;
    transform_in_place(transform, puzzle->shape, cells);
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++)
        line[cell] = symbol_for(puzzle->alphabet, cells[cell]);
    struct text columns = {0};
    struct kept_column column;
    for (size_t at = 0; kept_next_in_row(record->origin.kept, &at, &column);) {
        if (column.is_answer) {
            column.value = (struct span){line, shape_cells(puzzle->shape)};
            column.is_json = false;
        }
        kept_add_column(&columns, column);
    }
    record->origin.kept = kept_finish(&columns, records);
}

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
    carry_reference(record);
    if (record->result.carries_answer)
        transform_in_place(&transform, puzzle->shape, record->result.solution);
    shuffle_answer(&transform, record, batch->records);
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
    .summary = "Write random equivalents of each puzzle, with its solution changed alike",
    .example = "sudokud shuffle train.csv --copies 10 --seed 7 -o augmented.csv",
    .settings = "copies seed",
    .schema = {.bare_grid = clues_unless_error},
    .stages = {{.kind = STAGE_WHOLE, .whole = shuffle_all}},
    .copies = copies,
    .carries_reference = true,
    .uses_seed = always,
};
