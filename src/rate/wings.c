/* Wings: a few cells of which one or another must hold a certain digit. */
#include "rate/sets.h"
#include "rate/step.h"

static cell_set cells_with_candidates(const struct board *board, unsigned count)
{
    cell_set cells = 0;
    EACH_CELL (cell, board->empty)
        if (size_of_nine(board->digits[cell]) == count)
            cells |= only_cell(cell);
    return cells;
}

static bool remove_around(const struct board *board, cell_set wing, unsigned digit,
                          struct step *step)
{
    return step_remove(step, board, seen_by_all(wing & board->cells[digit]) & ~wing, 1U << digit);
}

/* A pivot with xy or xyz sees a cell with xz and a cell with yz. */
bool find_xy_wing(const struct board *board, unsigned pivot_candidates, struct step *step)
{
    const cell_set pairs = cells_with_candidates(board, 2);
    EACH_CELL (pivot, cells_with_candidates(board, pivot_candidates))
        EACH_CELL (first, pairs & peers_of(pivot))
            EACH_CELL (second, pairs & peers_of(pivot) & (only_cell(first) - 1)) {
                const unsigned xz = board->digits[first], yz = board->digits[second], z = xz & yz;
                const cell_set pincers = only_cell(first) | only_cell(second),
                               wing = pincers | only_cell(pivot);
                if (size_of_nine(z) != 1 ||
                    board->digits[pivot] != (pivot_candidates == 2 ? xz ^ yz : xz | yz) ||
                    !remove_around(board, wing, first_of_nine(z), step))
                    continue;
                explain(step, "whichever of %D goes in %c, one of %C is %d", board->digits[pivot],
                        pivot, wing & board->cells[first_of_nine(z)], first_of_nine(z));
                return true;
            }
    return false;
}

/* The set has one digit too many. If the pair is x, the set loses x, and so must hold z. */
static bool try_pairs(const struct board *board, cell_set pairs, cell_set set, unsigned digits,
                      struct step *step)
{
    EACH_OF_NINE (x, digits)
        EACH_CELL (pair, pairs & board->cells[x] & seen_by_all(set & board->cells[x]) & ~set) {
            const unsigned z = first_of_nine(board->digits[pair] ^ 1U << x);
            if (!(digits >> z & 1) || !remove_around(board, set | only_cell(pair), z, step))
                continue;
            explain(
                step,
                "%C hold all but one of %D, and %c is %d or takes %d from them; either way one of "
                "%C is %d",
                set, digits, pair, z, x, (set | only_cell(pair)) & board->cells[z], z);
            return true;
        }
    return false;
}

bool find_set_wing(const struct board *board, unsigned cells, struct step *step)
{
    const cell_set pairs = cells_with_candidates(board, 2);
    for (unsigned unit = 0; unit < UNITS; unit++) {
        nine_set digits[9];
        digits_by_place(board, unit, 0, digits);
        for (struct set_search set = sets_of(digits, cells - 1, cells, 0); next_set(&set);)
            if (try_pairs(board, pairs, cells_at(unit, set.chosen), set.covered, step))
                return true;
    }
    return false;
}
