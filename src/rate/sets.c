#include "rate/sets.h"

#include "rate/step.h"

/* Boxes first, where a person looks first; then columns, then rows. */
static unsigned nth_unit(unsigned n)
{
    return FIRST_BOX - n / 9 * 9 + n % 9;
}

bool find_naked_set(const struct board *board, unsigned size, struct step *step)
{
    const cell_set changed = changed_cells(step, board);
    for (unsigned n = 0; n < UNITS; n++) {
        const unsigned unit = nth_unit(n);
        if (!(unit_cells(unit) & changed))
            continue;
        nine_set digits[9];
        digits_by_place(board, unit, 0, digits);
        for (struct set_search set = sets_of(digits, size, size, 0); next_set(&set);) {
            const cell_set cells = cells_at(unit, set.chosen);
            if (step_remove(step, board, unit_cells(unit) & ~cells, set.covered)) {
                explain(step, "in %u, %C can hold only %D", unit, cells, set.covered);
                return true;
            }
        }
    }
    return false;
}

/* Looks for another digit that the set leaves with one place in its unit. */
static bool place_directly(const struct board *board, unsigned unit, const struct set_search *set,
                           struct step *step)
{
    EACH_OF_NINE (digit, ALL_NINE & ~set->chosen) {
        const unsigned left = board->places[unit][digit] & ~set->covered;
        if (size_of_nine(left) == 1)
            return step_place(step, cell_at(unit, first_of_nine(left)), digit);
    }
    return false;
}

bool find_hidden_set(const struct board *board, unsigned variant, struct step *step)
{
    const unsigned size = variant & ~(unsigned)DIRECT;
    const cell_set changed = changed_cells(step, board);
    for (unsigned n = 0; n < UNITS; n++) {
        const unsigned unit = nth_unit(n);
        if (!(unit_cells(unit) & changed))
            continue;
        for (struct set_search set = sets_of(board->places[unit], size, size, 0); next_set(&set);) {
            const cell_set cells = cells_at(unit, set.covered);
            if (variant & DIRECT ? !place_directly(board, unit, &set, step)
                                 : !step_remove(step, board, cells, ALL_NINE & ~set.chosen))
                continue;
            explain(step, "in %u, %D can only be in %C", unit, set.chosen, cells);
            if (variant & DIRECT)
                explain(step, ", which leaves %d one place there", step->digit);
            return true;
        }
    }
    return false;
}

static cell_set lines_at(unsigned first, unsigned lines)
{
    cell_set cells = 0;
    EACH_OF_NINE (line, lines)
        cells |= unit_cells(first + line);
    return cells;
}

bool find_fish(const struct board *board, unsigned size, struct step *step)
{
    const unsigned changed = changed_digits(step, board);
    for (unsigned base = 0; base < FIRST_BOX; base += 9)
        EACH_OF_NINE (digit, changed) {
            nine_set crossings[9];
            for (unsigned line = 0; line < 9; line++)
                crossings[line] = board->places[base + line][digit];
            for (struct set_search set = sets_of(crossings, size, size, 0); next_set(&set);) {
                const cell_set lines = lines_at(base, set.chosen);
                if (!step_remove(step, board, lines_at(FIRST_COLUMN - base, set.covered) & ~lines,
                                 1U << digit))
                    continue;
                explain(step,
                        base ? "in columns %D, %d can only be in rows %D (%C)"
                             : "in rows %D, %d can only be in columns %D (%C)",
                        set.chosen, digit, set.covered, lines & board->cells[digit]);
                return true;
            }
        }
    return false;
}
