#include "task/repair.h"

#include "task/what_if.h"

/* A puzzle that is being changed, and what is needed to ask about it. */
struct workbench {
    struct task_batch *batch;
    struct turn *turn;
    struct puzzle puzzle;
    uint8_t cells[MAX_CELLS + CELLS_SLACK];
    bool stopped; /* so no answer is to be trusted */
};

static void ask(struct workbench *bench, struct change *changes, size_t count)
{
    bench->stopped =
        bench->stopped || !try_changes(bench->batch, &bench->puzzle, changes, count, bench->turn);
}

static unsigned solutions_with(struct workbench *bench, unsigned cell, unsigned value)
{
    struct change change = {(uint16_t)cell, (uint8_t)value, 0};
    ask(bench, &change, 1);
    return change.solutions;
}

static void add_clue(struct repair *repair, unsigned cell, unsigned value)
{
    repair->clues[repair->clue_count++] = (struct repair_cell){(uint16_t)cell, (uint8_t)value};
}

/* Puts the clues on an empty grid one by one, and leaves out each that would spoil it. */
static void remove_several(struct workbench *bench, const uint8_t *clues, struct repair *repair)
{
    const unsigned cells = shape_cells(bench->puzzle.shape);
    for (unsigned cell = 0; cell < cells && !bench->stopped; cell++)
        if (clues[cell] && solutions_with(bench, cell, clues[cell]))
            bench->cells[cell] = clues[cell];
        else if (clues[cell])
            add_clue(repair, cell, clues[cell]);
}

/* A clue whose removal leaves just one solution is the likeliest slip, so those go first. */
bool find_faulty_clues(struct task_batch *batch, const struct puzzle *puzzle, struct repair *repair,
                       struct turn *turn)
{
    struct change changes[MAX_CELLS];
    size_t count = 0;
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++)
        if (puzzle->cells[cell])
            changes[count++] = (struct change){.cell = (uint16_t)cell};
    *repair = (struct repair){.remedy = REMOVE_CLUES};
    if (!try_changes(batch, puzzle, changes, count, turn))
        return false;
    for (unsigned solutions = 1; solutions <= 2; solutions++)
        for (size_t i = 0; i < count; i++)
            if (changes[i].solutions == solutions)
                add_clue(repair, changes[i].cell, puzzle->cells[changes[i].cell]);
    repair->any_one = repair->clue_count > 0;
    return true;
}

/* Gives each open cell its least value until one solution is left, and takes back what it can. */
static void add_several(struct workbench *bench, struct repair *repair)
{
    unsigned solutions = 2;
    for (unsigned i = 0; i < repair->open_count && solutions > 1 && !bench->stopped; i++) {
        const unsigned cell = repair->open[i].cell;
        unsigned value = 1;
        while (!(solutions = solutions_with(bench, cell, value)) && !bench->stopped)
            value++;
        bench->cells[cell] = (uint8_t)value;
    }
    for (unsigned i = 0; i < repair->open_count; i++) {
        const unsigned cell = repair->open[i].cell;
        if (bench->cells[cell] && solutions_with(bench, cell, 0) == 1)
            bench->cells[cell] = 0;
        else if (bench->cells[cell])
            add_clue(repair, cell, bench->cells[cell]);
    }
}

/* Tries every value in every blank, a row at a time. */
static void settle_ambiguous(struct workbench *bench, struct repair *repair)
{
    const unsigned size = bench->puzzle.shape.size;
    for (unsigned row = 0; row < size && !bench->stopped; row++) {
        struct change changes[MAX_CELLS];
        size_t count = 0;
        for (unsigned cell = row * size; cell < (row + 1) * size; cell++)
            for (unsigned value = 1; value <= size && !bench->cells[cell]; value++)
                changes[count++] = (struct change){(uint16_t)cell, (uint8_t)value, 0};
        ask(bench, changes, count);
        for (const struct change *first = changes; first < changes + count; first += size) {
            unsigned possible = 0;
            for (const struct change *change = first; change < first + size; change++) {
                possible += change->solutions > 0;
                if (change->solutions == 1 && !repair->clue_count)
                    add_clue(repair, change->cell, change->value);
            }
            if (possible > 1)
                repair->open[repair->open_count++] = (struct repair_cell){.cell = first->cell};
        }
    }
    if (!(repair->any_one = repair->clue_count > 0))
        add_several(bench, repair);
}

static bool is_solvable(struct workbench *bench, uint8_t *solution)
{
    const enum finding finding = find_solution(bench->batch, &bench->puzzle, solution, bench->turn);
    bench->stopped |= finding == NOT_FOUND_IN_TIME;
    return finding == FOUND;
}

/*
 * Gives the cells their pencil marks one by one, and passes over those that would spoil it. Each of
 * those lacks the value that it has in the last solution.
 */
static void restore_marks(struct workbench *bench, const candidates *original, uint8_t *solution,
                          struct repair *repair)
{
    const struct shape shape = bench->puzzle.shape;
    candidates marks[MAX_CELLS];
    uint8_t other[MAX_CELLS + CELLS_SLACK];
    for (unsigned cell = 0; cell < shape_cells(shape); cell++)
        marks[cell] = every_value(shape);
    bench->puzzle.candidates = marks;
    for (unsigned cell = 0; cell < shape_cells(shape) && !bench->stopped; cell++) {
        marks[cell] = original[cell];
        if (marks[cell] >> (solution[cell] - 1) & 1)
            continue;
        if (is_solvable(bench, other))
            memcpy(solution, other, shape_cells(shape));
        else
            marks[cell] = every_value(shape);
    }
    bench->puzzle.candidates = NULL;
    repair->remedy = RESTORE_MARKS;
    for (unsigned cell = 0; cell < shape_cells(shape); cell++)
        if (!(original[cell] >> (solution[cell] - 1) & 1))
            add_clue(repair, cell, solution[cell]);
}

/* False if the search must go on. */
static bool blame_one_clue(struct workbench *bench, const struct puzzle *puzzle,
                           struct repair *repair)
{
    bench->stopped |= !find_faulty_clues(bench->batch, puzzle, repair, bench->turn);
    return bench->stopped || repair->any_one;
}

/* The marks are at fault if the clues alone have a solution; else the clues, or the rules. */
static void mend_unsolvable(struct workbench *bench, const struct puzzle *puzzle,
                            struct repair *repair)
{
    uint8_t solution[MAX_CELLS + CELLS_SLACK];
    bench->puzzle.candidates = NULL;
    if (puzzle->candidates && is_solvable(bench, solution)) {
        restore_marks(bench, puzzle->candidates, solution, repair);
        return;
    }
    if (puzzle->candidates && blame_one_clue(bench, puzzle, repair))
        return;
    const bool blamed = blame_one_clue(bench, &bench->puzzle, repair);
    repair->marks_aside = puzzle->candidates != NULL;
    if (blamed)
        return;
    memset(bench->cells, 0, shape_cells(puzzle->shape));
    if (!puzzle->rules || is_solvable(bench, solution))
        remove_several(bench, puzzle->cells, repair);
    else
        repair->remedy = CHANGE_RULES;
}

bool find_repair(struct task_batch *batch, const struct record *record, struct repair *repair,
                 struct turn *turn)
{
    struct workbench bench = {batch, turn, .puzzle = record->puzzle};
    bench.puzzle.cells =
        memcpy(bench.cells, record->puzzle.cells, shape_cells(record->puzzle.shape));
    *repair = (struct repair){.remedy = ADD_CLUES};
    if (record->result.solutions)
        settle_ambiguous(&bench, repair);
    else
        mend_unsolvable(&bench, &record->puzzle, repair);
    return !bench.stopped;
}

/* "r1c1, r1c2 and r1c3", or "5 in r1c1 or 3 in r1c2" for cells with values. */
static void add_cells(const struct repair_cell *cells, unsigned count, const char *last_joint,
                      const struct puzzle *puzzle, struct text *out)
{
    const unsigned size = puzzle->shape.size;
    for (unsigned i = 0; i < count; i++) {
        text_add(out, i == 0 ? "" : i + 1 < count ? ", " : last_joint);
        if (cells[i].value)
            text_format(out, "%c in ", symbol_for(puzzle->alphabet, cells[i].value));
        text_format(out, "r%uc%u", cells[i].cell / size + 1, cells[i].cell % size + 1);
    }
}

void repair_describe(const struct repair *repair, const struct puzzle *puzzle, struct text *out)
{
    enum { MOST_NAMED = 20 };
    if (repair->remedy == CHANGE_RULES) {
        text_add(out, "its rules leave no solution, whatever the clues");
    } else if (repair->remedy == RESTORE_MARKS) {
        text_add(out, "it has a solution if its pencil marks get back ");
    } else if (repair->remedy == REMOVE_CLUES) {
        text_add(out, repair->marks_aside ? "with its pencil marks set aside, " : "");
        text_add(out, repair->any_one
                          ? "it has a solution without the clue "
                          : "no one clue is at fault, but it has a solution without the clues ");
    } else if (repair->open_count > MOST_NAMED) {
        text_format(out, "the solutions differ in %u cells", repair->open_count);
    } else {
        text_add(out, "the solutions differ in ");
        add_cells(repair->open, repair->open_count, " and ", puzzle, out);
    }
    if (repair->remedy == ADD_CLUES)
        text_add(out, repair->any_one ? "; it is settled by the clue "
                                      : "; no one clue settles it, but these do together: ");
    add_cells(repair->clues, repair->clue_count, repair->any_one ? " or " : " and ", puzzle, out);
}
