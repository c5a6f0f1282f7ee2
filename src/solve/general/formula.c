#include "solve/general/formula.h"

#include <string.h>

#include "base/macros.h"
#include "solve/sat/sat.h"

_Static_assert(MAX_CELLS *MAX_SIZE <= MAX_VARIABLES, "every candidate can have a variable");

/* Each solution costs a clause that forbids it, so counting many is left to the caller. */
enum { MOST_SOLUTIONS = 32 };

struct formula {
    struct sat *sat;
    const struct cover *cover;
    const uint32_t *state;
    unsigned first_variable[MAX_CELLS]; /* an open cell's candidates are numbered on from here */
    uint8_t solutions[MOST_SOLUTIONS][MAX_CELLS];
};

static literal literal_for(const struct formula *formula, struct choice choice)
{
    const uint32_t lower = formula->state[choice.cell] & ((1U << choice.value % 32) - 1);
    return literal_of(formula->first_variable[choice.cell] + (unsigned)__builtin_popcount(lower));
}

/* Returns how many there are. */
static unsigned number_variables(struct formula *formula)
{
    unsigned next = 0;
    for (unsigned cell = 0; cell < formula->cover->cells; cell++) {
        formula->first_variable[cell] = next;
        if (!at_most_one(formula->state[cell]))
            next += (unsigned)__builtin_popcount(formula->state[cell]);
    }
    return next;
}

static void add_constraints(const struct formula *formula)
{
    for (unsigned constraint = 0; constraint < formula->cover->constraints; constraint++) {
        if (at_most_one(formula->state[constraint]))
            continue;
        literal literals[MAX_SIZE];
        unsigned count = 0;
        EACH_BIT (bit, formula->state[constraint])
            literals[count++] =
                literal_for(formula, cover_choice(formula->cover, constraint, (unsigned)bit));
        sat_add_exactly_one(formula->sat, literals, count);
    }
}

static void steer(const struct formula *formula, const uint8_t *sample)
{
    for (unsigned cell = 0; cell < formula->cover->cells; cell++)
        EACH_BIT (value, formula->state[cell])
            if (!at_most_one(formula->state[cell]) && sample[cell] != value + 1)
                sat_prefer(formula->sat,
                           negated(literal_for(formula,
                                               (struct choice){(uint16_t)cell, (uint16_t)value})));
}

static void read_solution(const struct formula *formula, uint8_t *cells)
{
    for (unsigned cell = 0; cell < formula->cover->cells; cell++)
        EACH_BIT (value, formula->state[cell]) {
            const struct choice choice = {(uint16_t)cell, (uint16_t)value};
            if (at_most_one(formula->state[cell]) ||
                sat_is_true(formula->sat, literal_for(formula, choice)))
                cells[cell] = (uint8_t)(value + 1);
        }
}

static enum formula_outcome enumerate(struct formula *formula, struct search *search,
                                      uint8_t *sample)
{
    const uint64_t wanted = search->limit - MIN(search->shown_one, search->limit - 1);
    enum sat_answer answer = SAT_SOLVED;
    unsigned count = 0;
    while (count < MIN(wanted, MOST_SOLUTIONS) &&
           (answer = sat_solve(formula->sat, search)) == SAT_SOLVED)
        read_solution(formula, formula->solutions[count++]);
    if (answer == SAT_NO_MEMORY)
        return FORMULA_NO_MEMORY;
    if (answer == SAT_SOLVED && count < wanted) {
        memcpy(sample, formula->solutions[0], formula->cover->cells);
        return FORMULA_TOO_MANY;
    }
    for (unsigned i = 0; i < count; i++)
        if (!search->found(search, search_wants_cells(search) ? formula->solutions[i] : NULL, 1))
            return FORMULA_STOPPED;
    return answer == SAT_UNSOLVABLE ? FORMULA_EXHAUSTED : FORMULA_STOPPED;
}

enum formula_outcome formula_search(struct search *search, const struct cover *cover,
                                    const uint32_t *state, uint8_t *sample)
{
    struct formula formula = {.cover = cover, .state = state};
    formula.sat = sat_create(number_variables(&formula));
    if (!formula.sat)
        return FORMULA_NO_MEMORY;
    add_constraints(&formula);
    steer(&formula, sample);
    const enum formula_outcome outcome = enumerate(&formula, search, sample);
    sat_destroy(formula.sat);
    return outcome;
}
