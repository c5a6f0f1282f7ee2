/*
 * The bivalue universal grave. If every cell had two candidates, and each digit two places in a
 * unit, solutions would come in pairs. So one of the candidates that spoil this, the extras, is
 * true.
 */
#include "rate/sets.h"
#include "rate/step.h"

struct grave {
    cell_set cells; /* that have extras */
    unsigned digits;
    nine_set extras[81];
};

static void add_extra(struct grave *grave, cell_set cells, unsigned digit)
{
    grave->cells |= cells;
    grave->digits |= 1U << digit;
    EACH_CELL (cell, cells)
        grave->extras[cell] |= (nine_set)(1U << digit);
}

static bool is_unpaired(unsigned options)
{
    return options && size_of_nine(options) != 2;
}

static bool find_extras(const struct board *board, struct grave *grave)
{
    const cell_set rich = cells_with_candidates(board, 3, 9);
    cell_set suspects = 0;
    unsigned digits = 0;
    for (unsigned unit = 0; unit < UNITS; unit++)
        for (unsigned digit = 0; digit < 9; digit++) {
            if (!is_unpaired(board->places[unit][digit]))
                continue;
            const cell_set cells = board->cells[digit] & unit_cells(unit) & rich;
            if (!cells)
                return false;
            if (is_one_cell(cells))
                add_extra(grave, cells, digit);
            suspects |= cells;
            digits |= 1U << digit;
        }
    if (size_of_nine(digits) == 1)
        add_extra(grave, suspects, first_of_nine(digits));
    return grave->cells != 0;
}

static bool is_grave_without_extras(const struct board *board, const struct grave *grave)
{
    EACH_CELL (cell, board->empty)
        if (size_of_nine(board->digits[cell] ^ grave->extras[cell]) != 2)
            return false;
    struct board without = *board;
    EACH_CELL (cell, grave->cells)
        EACH_OF_NINE (digit, grave->extras[cell])
            board_remove(&without, cell, digit);
    for (unsigned i = 0; i < UNITS * 9; i++)
        if (is_unpaired(without.places[i / 9][i % 9]))
            return false;
    return true;
}

/* One of two cells in a unit holds a digit that they share, so the other holds an extra. */
static bool share_a_digit(const struct board *board, const struct grave *grave, struct step *step)
{
    const unsigned first = first_cell(grave->cells);
    const cell_set rest = grave->cells ^ only_cell(first);
    if (!is_one_cell(rest) || !(peers_of(first) & rest))
        return false;
    const unsigned shared = board->digits[first] & board->digits[first_cell(rest)] & ~grave->digits;
    if (size_of_nine(shared) != 1)
        return false;
    EACH_CELL (cell, grave->cells)
        step_remove(step, board, only_cell(cell),
                    ALL_NINE & ~shared & ~(unsigned)grave->extras[cell]);
    return true;
}

/* The cells with extras act as one cell that holds one of those. Returns the set's digits, or 0. */
static unsigned complete_naked_set(const struct board *board, const struct grave *grave,
                                   struct step *step)
{
    static const enum unit_kind kinds[] = {BOX, ROW, COLUMN};
    for (unsigned size = 2; size <= 6; size++)
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            const unsigned unit = unit_around(kinds[i], grave->cells);
            if (unit == UNITS)
                continue;
            nine_set digits[9];
            digits_by_place(board, unit, grave->cells, digits);
            for (struct set_search set = sets_of(digits, size - 1, size, 0); next_set(&set);)
                if (!(grave->digits & ~set.covered) &&
                    step_remove(step, board,
                                unit_cells(unit) & ~grave->cells & ~cells_at(unit, set.chosen),
                                set.covered))
                    return set.covered;
        }
    return 0;
}

static void explain_grave(const struct grave *grave, struct step *step)
{
    const char *format = "without %D in %c";
    EACH_CELL (cell, grave->cells) {
        explain(step, format, grave->extras[cell], cell);
        format = ", and %D in %c";
    }
    explain(step,
            ", every cell would have two candidates, and there could not be just one solution");
}

bool find_bug(const struct board *board, unsigned variant, struct step *step)
{
    (void)variant;
    struct grave grave = {0};
    if (!find_extras(board, &grave) || !is_grave_without_extras(board, &grave))
        return false;
    explain_grave(&grave, step);
    if (is_one_cell(grave.cells))
        return step_remove(step, board, grave.cells, ALL_NINE & ~grave.digits);
    const bool one_digit = size_of_nine(grave.digits) == 1;
    if (one_digit && step_remove(step, board, seen_by_all(grave.cells), grave.digits)) {
        step->surcharge = 1;
        return true;
    }
    if (share_a_digit(board, &grave, step)) {
        explain(step, "; one of these cells is needed for the other digit that they share");
        step->surcharge = 1;
        return true;
    }
    const unsigned set = one_digit ? 0 : complete_naked_set(board, &grave, step);
    if (!set)
        return false;
    explain(step, "; whichever of them is true completes a naked set of %D", set);
    step->surcharge = size_of_nine(set);
    return true;
}
