/*
 * Where the named rules run out: suppose a candidate, follow singles to a contradiction, and rate
 * the shortest such proof by its length. A plain chain uses only cells and units that had two
 * options to begin with; one that branches may draw on all that it has ruled out so far.
 */
#include "rate/step.h"

enum { NOBODY = UINT8_MAX };

/* A cell that the supposition has filled, or left with no way to be filled. */
struct consequence {
    uint8_t cell, digit;
    cell_set causes; /* bit i: consequence i is needed for it; its own included */
};

struct trial {
    const struct board *before;
    struct board board;
    unsigned variant, count;
    struct consequence consequences[81];
    uint8_t digit_of[81];   /* once a consequence */
    uint8_t remover[81][9]; /* the consequence that took the candidate */
    cell_set contradiction; /* its causes; 0 while there is none */
};

static void force(struct trial *trial, unsigned cell, unsigned digit, cell_set causes)
{
    if (trial->digit_of[cell] != NOBODY)
        return; /* if it is another digit, placing that will show the contradiction */
    trial->digit_of[cell] = (uint8_t)digit;
    trial->consequences[trial->count] =
        (struct consequence){(uint8_t)cell, (uint8_t)digit, causes | only_cell(trial->count)};
    trial->count++;
}

/* Looks at a cell's digits (`unit` is UNITS), or a digit's places in a unit, after one has gone. */
static void review(struct trial *trial, unsigned unit, unsigned cell, unsigned digit)
{
    const bool in_cell = unit == UNITS;
    const unsigned had = in_cell ? trial->before->digits[cell] : trial->before->places[unit][digit];
    const unsigned left = in_cell ? trial->board.digits[cell] : trial->board.places[unit][digit];
    if (trial->contradiction || left & (left - 1) ||
        (!(trial->variant & CHAIN_BRANCHES) && size_of_nine(had) > 2))
        return;
    cell_set causes = 0;
    EACH_OF_NINE (option, had & ~left)
        causes |= trial
                      ->consequences[in_cell ? trial->remover[cell][option]
                                             : trial->remover[cell_at(unit, option)][digit]]
                      .causes;
    if (!left)
        trial->contradiction = causes;
    else
        force(trial, in_cell ? cell : cell_at(unit, first_of_nine(left)),
              in_cell ? first_of_nine(left) : digit, causes);
}

static void rule_out(struct trial *trial, unsigned cell, unsigned digit, unsigned cause)
{
    board_remove(&trial->board, cell, digit);
    trial->remover[cell][digit] = (uint8_t)cause;
    if (!(trial->variant & CHAIN_OF_ONE_DIGIT))
        review(trial, UNITS, cell, digit);
    for (unsigned kind = 0; kind < UNIT_KINDS; kind++)
        review(trial, unit_with(kind, cell), cell, digit);
}

/* Breadth first, so that the proof found is a short one. Returns its length, or 0. */
static unsigned suppose(struct trial *trial, unsigned cell, unsigned digit)
{
    trial->board = *trial->before;
    trial->count = 0;
    trial->contradiction = 0;
    memset(trial->digit_of, NOBODY, sizeof trial->digit_of);
    force(trial, cell, digit, 0);
    for (unsigned i = 0; i < trial->count && !trial->contradiction; i++) {
        const struct consequence next = trial->consequences[i];
        if (!(trial->variant & CHAIN_OF_ONE_DIGIT))
            EACH_OF_NINE (other, trial->board.digits[next.cell] & ~(1U << next.digit))
                rule_out(trial, next.cell, other, i);
        EACH_CELL (peer, trial->board.cells[next.digit] & peers_of(next.cell))
            rule_out(trial, peer, next.digit, i);
    }
    return (unsigned)(__builtin_popcountll((uint64_t)trial->contradiction) +
                      __builtin_popcountll((uint64_t)(trial->contradiction >> 64)));
}

/* A tenth for each of these lengths that the proof exceeds; they are fitted to published ratings.
 */
static unsigned surcharge_for(unsigned variant, unsigned length)
{
    static const uint8_t plain[] = {2, 2, 2, 3, 3, 4, 4, 6, 6},
                         branching[] = {4, 4, 5, 5, 5, 6, 6, 7, 9, 11, 16};
    const uint8_t *lengths = variant == CHAIN_BRANCHES ? branching : plain;
    unsigned tenths = 0;
    while (tenths < (variant == CHAIN_BRANCHES ? COUNT_OF(branching) : COUNT_OF(plain)) &&
           length > lengths[tenths])
        tenths++;
    return tenths;
}

bool find_chain(const struct board *board, unsigned variant, struct step *step)
{
    struct trial trial = {.before = board, .variant = variant};
    unsigned shortest = UINT8_MAX, best_cell = 0, best_digit = 0;
    EACH_CELL (cell, board->empty)
        EACH_OF_NINE (digit, board->digits[cell] & ~(1U << (board->solution[cell] - 1))) {
            const unsigned length = suppose(&trial, cell, digit);
            if (length && length < shortest) {
                shortest = length;
                best_cell = cell;
                best_digit = digit;
            }
        }
    if (shortest == UINT8_MAX)
        return false;
    suppose(&trial, best_cell, best_digit);
    EACH_CELL (i, trial.contradiction)
        explain(step, i ? " then %c = %d," : "if %c were %d,", trial.consequences[i].cell,
                trial.consequences[i].digit);
    explain(step, " and some cell or unit would be left without a digit");
    step->surcharge = surcharge_for(variant, shortest);
    return step_remove(step, board, only_cell(best_cell), 1U << best_digit);
}

bool find_by_trial(const struct board *board, unsigned variant, struct step *step)
{
    (void)variant;
    unsigned best = first_cell(board->empty);
    EACH_CELL (cell, board->empty)
        if (size_of_nine(board->digits[cell]) < size_of_nine(board->digits[best]))
            best = cell;
    explain(
        step,
        "no simple chain helps, but a search shows that only one of %D in %c leads to a solution",
        board->digits[best], best);
    return step_place(step, best, board->solution[best] - 1U);
}
