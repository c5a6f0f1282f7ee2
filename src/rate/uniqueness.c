/* Rules that hold only because the puzzle is known to have one solution. */
#include "rate/sets.h"
#include "rate/step.h"

/*
 * A loop of cells that all have the same two candidates, with two cells or none in every unit. If
 * they held only those digits, the two could be swapped all the way round; so some cell holds
 * another.
 */
struct loop {
    const struct board *board;
    unsigned pair, most;
    cell_set eligible;
};

struct trail {
    unsigned length, extra_count, extra_digits;
    cell_set cells, extras;
    uint32_t units[2]; /* met at even and at odd steps */
};

/* The two cells with extra digits act as one cell that holds one of those. */
static bool completes_naked_set(const struct loop *loop, const struct trail *trail, unsigned unit,
                                struct step *step)
{
    nine_set digits[9];
    digits_by_place(loop->board, unit, trail->extras, digits);
    for (unsigned size = MAX(size_of_nine(trail->extra_digits), 2); size <= 4; size++)
        for (struct set_search set = sets_of(digits, size - 1, size, trail->extra_digits);
             next_set(&set);)
            if (step_remove(step, loop->board,
                            unit_cells(unit) & ~trail->extras & ~cells_at(unit, set.chosen),
                            set.covered)) {
                step->surcharge = size - 2;
                return true;
            }
    return false;
}

/* Their unit needs them, with or without other cells, for the pair; but they can take only one of
 * it. */
static bool completes_hidden_set(const struct loop *loop, const struct trail *trail, unsigned unit,
                                 struct step *step)
{
    const struct board *board = loop->board;
    cell_set homes = 0;
    EACH_OF_NINE (digit, loop->pair) {
        const cell_set others = board->cells[digit] & unit_cells(unit) & ~trail->extras;
        if (!others)
            return step_remove(step, board, trail->extras, loop->pair ^ 1U << digit);
        homes |= others;
    }
    return is_one_cell(homes) && step_remove(step, board, homes, ALL_NINE & ~loop->pair);
}

static bool avoids_loop(const struct loop *loop, const struct trail *trail, struct step *step)
{
    if (trail->extra_count == 1)
        return step_remove(step, loop->board, trail->extras, loop->pair);
    if (size_of_nine(trail->extra_digits) == 1)
        return step_remove(step, loop->board, seen_by_all(trail->extras), trail->extra_digits);
    for (unsigned kind = 0; kind < UNIT_KINDS && trail->extra_count == 2; kind++) {
        const unsigned unit = unit_around(kind, trail->extras);
        if (unit != UNITS && (completes_hidden_set(loop, trail, unit, step) ||
                              completes_naked_set(loop, trail, unit, step)))
            return true;
    }
    return false;
}

static bool follow(const struct loop *loop, struct trail trail, unsigned cell, struct step *step)
{
    const uint32_t units =
        1U << unit_with(ROW, cell) | 1U << unit_with(COLUMN, cell) | 1U << unit_with(BOX, cell);
    const unsigned extra = loop->board->digits[cell] & ~loop->pair;
    if (trail.units[trail.length % 2] & units)
        return false;
    trail.units[trail.length++ % 2] |= units;
    trail.cells |= only_cell(cell);
    trail.extras |= extra ? only_cell(cell) : 0;
    trail.extra_count += extra != 0;
    trail.extra_digits |= extra;
    if (trail.extra_count > 2 && size_of_nine(trail.extra_digits) > 1)
        return false;

    if (trail.units[0] == trail.units[1]) {
        if (!avoids_loop(loop, &trail, step))
            return false;
        explain(step, "if %C held only %D, those could be swapped to give a second solution",
                trail.cells, loop->pair);
        return true;
    }
    if (trail.length < loop->most)
        EACH_CELL (next, loop->eligible & peers_of(cell) & ~trail.cells)
            if (follow(loop, trail, next, step))
                return true;
    return false;
}

bool find_unique_loop(const struct board *board, unsigned most, struct step *step)
{
    EACH_CELL (cell, board->empty) {
        const unsigned pair = board->digits[cell];
        if (size_of_nine(pair) != 2)
            continue;
        const struct loop loop = {board, pair, most,
                                  board->cells[first_of_nine(pair)] &
                                      board->cells[first_of_nine(pair & (pair - 1))]};
        if (follow(&loop, (struct trail){0}, cell, step))
            return true;
    }
    return false;
}
