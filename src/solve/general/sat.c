#include "solve/general/sat.h"

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/sync.h"

#ifdef HAVE_CADICAL
#include <ccadical.h>

/* Each solution costs a long clause that forbids it, so counting many is left to the caller. */
enum { MOST_SOLUTIONS = 32, SATISFIABLE = 10, UNSATISFIABLE = 20 };

struct formula {
    CCaDiCaL *solver;
    struct search *search;
    const struct cover *cover;
    const uint32_t *state;
    int first_variable[MAX_CELLS]; /* an open cell's candidates are numbered on from here */
    unsigned count;
    uint8_t solutions[MOST_SOLUTIONS][MAX_CELLS];
};

static int variable_of(const struct formula *formula, struct choice choice)
{
    const uint32_t lower = formula->state[choice.cell] & ((1U << choice.value % 32) - 1);
    return formula->first_variable[choice.cell] + __builtin_popcount(lower);
}

static void add_exactly_one(const struct formula *formula, unsigned constraint)
{
    int variables[MAX_SIZE];
    unsigned count = 0;
    EACH_BIT (bit, formula->state[constraint]) {
        variables[count] =
            variable_of(formula, cover_choice(formula->cover, constraint, (unsigned)bit));
        ccadical_add(formula->solver, variables[count++]);
    }
    ccadical_add(formula->solver, 0);
    for (unsigned i = 0; i < count; i++)
        for (unsigned k = 0; k < i; k++) {
            ccadical_add(formula->solver, -variables[k]);
            ccadical_add(formula->solver, -variables[i]);
            ccadical_add(formula->solver, 0);
        }
}

static void encode(struct formula *formula)
{
    int next = 1;
    for (unsigned cell = 0; cell < formula->cover->cells; cell++) {
        formula->first_variable[cell] = next;
        next += at_most_one(formula->state[cell]) ? 0 : __builtin_popcount(formula->state[cell]);
    }
    for (unsigned constraint = 0; constraint < formula->cover->constraints; constraint++)
        if (!at_most_one(formula->state[constraint]))
            add_exactly_one(formula, constraint);
}

static void take_and_forbid_solution(struct formula *formula)
{
    uint8_t *cells = formula->solutions[formula->count++];
    const unsigned count = formula->cover->cells;
    for (unsigned cell = 0; cell < count; cell++)
        EACH_BIT (value, formula->state[cell]) {
            const struct choice choice = {(uint16_t)cell, (uint16_t)value};
            if (at_most_one(formula->state[cell]) ||
                ccadical_val(formula->solver, variable_of(formula, choice)) > 0)
                cells[cell] = (uint8_t)(value + 1);
        }
    for (unsigned cell = 0; cell < count; cell++)
        if (!at_most_one(formula->state[cell]))
            ccadical_add(formula->solver,
                         -variable_of(formula, (struct choice){(uint16_t)cell,
                                                               (uint16_t)(cells[cell] - 1)}));
    ccadical_add(formula->solver, 0);
}

static int should_stop(void *search)
{
    return ((struct search *)search)->poll(search) == ORDER_STOP;
}

static CCaDiCaL *create_solver(struct search *search)
{
    /* Not our state: CaDiCaL's constructor and options write globals of its own. */
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    lock(&mutex);
    CCaDiCaL *solver = ccadical_init();
    ccadical_set_option(solver, "quiet", 1);
    unlock(&mutex);
    ccadical_set_terminate(solver, search, should_stop);
    return solver;
}

static enum sat_outcome enumerate(struct formula *formula, uint8_t *sample)
{
    struct search *search = formula->search;
    const uint64_t wanted = search->limit - MIN(search->shown_one, search->limit - 1);
    int answer = SATISFIABLE;
    while (formula->count < MIN(wanted, MOST_SOLUTIONS) &&
           (answer = ccadical_solve(formula->solver)) == SATISFIABLE)
        take_and_forbid_solution(formula);
    if (answer == SATISFIABLE && formula->count < wanted) {
        memcpy(sample, formula->solutions[0], formula->cover->cells);
        return SAT_TOO_MANY;
    }
    for (unsigned i = 0; i < formula->count; i++)
        if (!search->found(search, search_wants_cells(search) ? formula->solutions[i] : NULL, 1))
            return SAT_STOPPED;
    return answer == UNSATISFIABLE ? SAT_EXHAUSTED : SAT_STOPPED;
}

bool sat_is_available(void)
{
    return true;
}

enum sat_outcome sat_search(struct search *search, const struct cover *cover, const uint32_t *state,
                            uint8_t *sample)
{
    struct formula *formula = malloc(sizeof *formula);
    if (!formula)
        return SAT_NO_MEMORY;
    *formula = (struct formula){
        .solver = create_solver(search), .search = search, .cover = cover, .state = state};
    encode(formula);
    const enum sat_outcome outcome = enumerate(formula, sample);
    ccadical_release(formula->solver);
    free(formula);
    return outcome;
}

#else

bool sat_is_available(void)
{
    return false;
}

enum sat_outcome sat_search(struct search *search, const struct cover *cover, const uint32_t *state,
                            uint8_t *sample)
{
    (void)search, (void)cover, (void)state, (void)sample;
    abort(); /* callers ask sat_is_available() first */
}

#endif
