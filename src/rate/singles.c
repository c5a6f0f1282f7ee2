/* Singles, and locked candidates. */
#include "rate/step.h"

bool find_last_cell(const struct board *board, unsigned variant, struct step *step)
{
    (void)variant;
    for (unsigned unit = 0; unit < UNITS; unit++) {
        const cell_set empty = board->empty & unit_cells(unit);
        if (is_one_cell(empty)) {
            explain(step, "%u has only one empty cell", unit);
            return step_place(step, first_cell(empty),
                              first_of_nine(board->digits[first_cell(empty)]));
        }
    }
    return false;
}

static bool is_single(unsigned set)
{
    return set && !(set & (set - 1));
}

static unsigned first_unit(unsigned where)
{
    return where == IN_BOX ? FIRST_BOX : 0;
}

static unsigned unit_limit(unsigned where)
{
    return where == IN_BOX ? UNITS : FIRST_BOX;
}

bool find_hidden_single(const struct board *board, unsigned where, struct step *step)
{
    for (unsigned unit = first_unit(where); unit < unit_limit(where); unit++)
        for (unsigned digit = 0; digit < 9; digit++)
            if (is_single(board->places[unit][digit])) {
                explain(step, "%d has only one place in %u", digit, unit);
                return step_place(step, cell_at(unit, first_of_nine(board->places[unit][digit])),
                                  digit);
            }
    return false;
}

bool find_naked_single(const struct board *board, unsigned variant, struct step *step)
{
    (void)variant;
    EACH_CELL (cell, board->empty)
        if (is_single(board->digits[cell])) {
            explain(step, "%c has only one candidate left", cell);
            return step_place(step, cell, first_of_nine(board->digits[cell]));
        }
    return false;
}

/* Looks for a unit like `unit` in which losing `lost` leaves the digit one place. */
static bool place_directly(const struct board *board, unsigned unit, unsigned digit, cell_set lost,
                           struct step *step, unsigned *found)
{
    EACH_CELL (cell, lost) {
        *found = unit_with(unit / 9, cell);
        const cell_set left = board->cells[digit] & unit_cells(*found) & ~lost;
        if (is_one_cell(left))
            return step_place(step, first_cell(left), digit);
    }
    return false;
}

/* If a digit's places in one unit all lie in another, it has no other place in that other. */
bool find_locked(const struct board *board, unsigned variant, struct step *step)
{
    const unsigned where = variant & ~(unsigned)DIRECT, changed = changed_digits(step, board);
    for (unsigned kind = where == IN_BOX ? ROW : BOX; kind <= (where == IN_BOX ? COLUMN : BOX);
         kind++)
        for (unsigned unit = first_unit(where); unit < unit_limit(where); unit++)
            EACH_OF_NINE (digit, changed) {
                if (!board->places[unit][digit])
                    continue;
                const cell_set cells = board->cells[digit] & unit_cells(unit);
                const unsigned other = unit_around(kind, cells);
                const cell_set lost =
                    other == UNITS ? 0 : board->cells[digit] & unit_cells(other) & ~cells;
                unsigned third = 0;
                if (variant & DIRECT ? !place_directly(board, unit, digit, lost, step, &third)
                                     : !step_remove(step, board, lost, 1U << digit))
                    continue;
                explain(step, "in %u, %d can only be in %u (%C)", unit, digit, other, cells);
                if (variant & DIRECT)
                    explain(step, ", which leaves it one place in %u", third);
                return true;
            }
    return false;
}
