/* Wings: a few cells of which one or another must hold a certain digit. */
#include "rate/sets.h"
#include "rate/step.h"

static bool remove_around(const struct board *board, cell_set wing, unsigned digit,
                          struct step *step)
{
    return step_remove(step, board, seen_by_all(wing & board->cells[digit]) & ~wing, 1U << digit);
}

/* A pivot with xy or xyz sees a cell with xz and a cell with yz. */
bool find_xy_wing(const struct board *board, unsigned pivot_candidates, struct step *step)
{
    const cell_set pairs = cells_with_candidates(board, 2, 2);
    EACH_CELL (pivot, cells_with_candidates(board, pivot_candidates, pivot_candidates))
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

/*
 * A body of cells in one unit has one digit too many. A tip has two of those digits, and sees every
 * cell of the body that has the `linked` one: if the tip takes that, the body needs all the rest.
 */
struct wing {
    cell_set body;
    unsigned digits, tip, linked;
    bool both_linked;
    unsigned surcharge;
    uint64_t merit; /* higher is better */
};

static bool remove_by_wing(const struct board *board, const struct wing *wing, struct step *step)
{
    const unsigned pair = board->digits[wing->tip];
    const cell_set all = wing->body | only_cell(wing->tip);
    bool any = false;
    EACH_OF_NINE (digit, wing->both_linked ? wing->digits : pair ^ 1U << wing->linked)
        any |= remove_around(board, all, digit, step);
    return any;
}

/* The lowest rating, the most removals, both linked, the richest cell, the most candidates. */
static void judge_wing(const struct board *board, struct wing wing, struct wing *best)
{
    struct step trial = {0};
    if (!remove_by_wing(board, &wing, &trial))
        return;
    unsigned richest = 0, candidates = 0;
    EACH_CELL (cell, wing.body) {
        richest = MAX(richest, size_of_nine(board->digits[cell]));
        candidates += size_of_nine(board->digits[cell]);
    }
    static const uint8_t surcharges[8][8] = {[4] = {[3] = 1}, [5] = {[2] = 1, 2, 1}};
    wing.surcharge = surcharges[size_of_nine(wing.digits)][richest];
    /* The Explainer compares the count as text, so that 9 beats 10. */
    wing.merit = (uint64_t)(3 - wing.surcharge) << 32 | count_removals(&trial) << 16 |
                 (wing.both_linked ? 1U << 12 : 0) | richest << 8 |
                 (candidates < 10 ? 10 * candidates : candidates);
    if (wing.merit > best->merit)
        *best = wing;
}

static void try_tips(const struct board *board, cell_set tips, cell_set body, unsigned digits,
                     struct wing *best)
{
    EACH_OF_NINE (other, ALL_NINE & ~digits)
        tips &= ~board->cells[other];
    EACH_CELL (tip, tips & ~body) {
        const cell_set unseen = body & ~peers_of(tip);
        const unsigned x = first_of_nine(board->digits[tip]),
                       z = first_of_nine(board->digits[tip] ^ 1U << x);
        const bool x_linked = !(unseen & board->cells[x]), z_linked = !(unseen & board->cells[z]);
        if (x_linked || z_linked)
            judge_wing(board,
                       (struct wing){body, digits, tip, x_linked ? x : z,
                                     .both_linked = x_linked && z_linked},
                       best);
    }
}

bool find_set_wing(const struct board *board, unsigned cells, struct step *step)
{
    const cell_set pairs = cells_with_candidates(board, 2, 2), changed = changed_cells(step, board);
    struct wing best = {0};
    for (unsigned unit = 0; unit < UNITS; unit++) {
        const cell_set tips = unit_cells(unit) & changed ? pairs : pairs & changed;
        nine_set digits[9];
        if (!tips || count_cells(board->empty & unit_cells(unit)) < cells)
            continue;
        digits_by_place(board, unit, 0, digits);
        for (struct set_search set = sets_of(digits, cells - 1, cells, 0); next_set(&set);)
            try_tips(board, tips, cells_at(unit, set.chosen), set.covered, &best);
    }
    if (!best.body)
        return false;
    const unsigned other = first_of_nine(board->digits[best.tip] ^ 1U << best.linked);
    explain(step, "%C hold all but one of %D, and %c ", best.body, best.digits, best.tip);
    if (best.both_linked)
        explain(step, "takes one of %D from them; between them these cells hold every one of %D",
                board->digits[best.tip], best.digits);
    else
        explain(step, "is %d or takes %d from them; either way one of %C is %d", other, best.linked,
                (best.body | only_cell(best.tip)) & board->cells[other], other);
    step->surcharge = best.surcharge;
    return remove_by_wing(board, &best, step);
}
