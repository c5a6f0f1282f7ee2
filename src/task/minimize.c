/* Takes clues out of each unique puzzle until every one is needed. */
#include <inttypes.h>

#include "generate/draft.h"
#include "task/what_if.h"

static bool is_unique(const struct record *record)
{
    return record->result.status == STATUS_UNIQUE;
}

/* The lanes answer so quickly that these are thinned together, and need no timeout. */
static bool is_thinned_in_bulk(const struct record *record)
{
    return is_unique(record) && puzzle_is_classic_9x9(&record->puzzle);
}

static bool is_thinned_alone(const struct record *record)
{
    return is_unique(record) && !is_thinned_in_bulk(record);
}

static void thin(struct task_batch *batch, struct draft *drafts, size_t count, struct turn *turn)
{
    const struct thinning thinning = {.kernel = batch->options->solve.kernel};
    if (!thin_drafts(drafts, count, &thinning, turn))
        batch->batch.out_of_memory = true;
}

/* Gives each unique puzzle a draft, as its details. Those for the lanes stand first. */
static void begin_drafts(struct task_batch *batch, struct turn *turn)
{
    struct records *records = batch->records;
    struct draft *drafts = records_take(records, records->count * sizeof *drafts);
    size_t in_bulk = 0, alone = 0;
    for (size_t i = 0; drafts && i < records->count; i++) {
        struct record *record = &records->items[i];
        record->result.falls_short = !is_unique(record);
        if (record->result.status == STATUS_MULTIPLE)
            record_explain(record,
                           "puzzle %" PRIu64 " has several solutions, so it has no minimal form",
                           record->origin.index);
        if (!is_unique(record))
            continue;
        struct draft *draft =
            &drafts[is_thinned_in_bulk(record) ? in_bulk++ : records->count - ++alone];
        struct random random = random_for(batch->options->solve.seed, record->origin.index);
        if (!draft_init(draft, &record->puzzle, record->result.solution, batch->options->symmetry,
                        &random, &records->arena)) {
            batch->batch.out_of_memory = true;
            return;
        }
        record->result.details = draft;
        if (is_thinned_in_bulk(record))
            record->puzzle = draft->puzzle;
    }
    const nanos started = clock_now();
    thin(batch, drafts, in_bulk, turn);
    const nanos share = (clock_now() - started) / (nanos)MAX(in_bulk, 1);
    for (size_t i = 0; i < records->count; i++)
        records->items[i].result.time += is_thinned_in_bulk(&records->items[i]) ? share : 0;
}

static bool is_ruled_out(struct task_batch *batch, const struct puzzle *puzzle, unsigned cell,
                         unsigned value, struct turn *turn)
{
    return puzzle->cells[cell] ||
           find_solution_with(batch, puzzle, cell, value, turn) == NONE_EXISTS;
}

/* Among pencil marks a clue is a candidate that is absent, so taking it out puts the mark back. */
static void restore_marks(struct task_batch *batch, struct draft *draft,
                          const struct record *record, struct turn *turn)
{
    const struct shape shape = draft->puzzle.shape;
    candidates *marks = (candidates *)draft->puzzle.candidates; /* the batch's own memory */
    uint8_t order[MAX_VARIANT_CELLS];
    const unsigned cells = MIN(shape_cells(shape), MAX_VARIANT_CELLS);
    for (unsigned cell = 0; cell < cells; cell++)
        order[cell] = (uint8_t)cell;
    struct random random = random_for(batch->options->solve.seed, record->origin.index);
    random_shuffle(&random, order, cells);
    for (unsigned i = 0; i < cells; i++)
        EACH_BIT (bit, every_value(shape) & ~marks[order[i]])
            if (is_ruled_out(batch, &draft->puzzle, order[i], (unsigned)bit + 1, turn))
                marks[order[i]] |= 1U << bit;
}

static bool thin_alone(struct task_batch *batch, struct record *record, struct turn *turn)
{
    struct draft *draft = record->result.details;
    thin(batch, draft, 1, turn);
    if (draft->puzzle.candidates)
        restore_marks(batch, draft, record, turn);
    if (!turn_goes_on(turn))
        return false;
    record->puzzle = draft->puzzle;
    return true;
}

static const uint8_t *minimal_clues(const struct record *record)
{
    return is_unique(record) ? record->puzzle.cells : NULL;
}

const struct task task_minimize = {
    .name = "minimize",
    .summary = "Take clues out of each puzzle until every one is needed",
    .example = "sudokud minimize puzzles.txt --symmetry rotate180 --seed 7",
    .settings = "kernel timeout seed symmetry",
    .accepts = {.candidates = true, .rules = true},
    .schema = {.bare_grid = minimal_clues},
    .stages = {{.kind = STAGE_SOLVE},
               {.kind = STAGE_WHOLE, .whole = begin_drafts},
               {.kind = STAGE_EACH, .wants = is_thinned_alone, .each = thin_alone}},
    .limit = 2,
    .uses_seed = always,
};
