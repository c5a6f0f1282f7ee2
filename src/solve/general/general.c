/*
 * The engine for any size: depth-first search that branches where conflicts have been (dom/wdeg, of
 * Boussemart, Hemery, Lecoutre and Sais). It restarts until the first solution, and hands a part
 * that yields none for long to the SAT solver.
 */
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "solve/engines.h"
#include "solve/general/cover.h"
#include "solve/general/formula.h"

enum { NODES_BETWEEN_POLLS = 64 };
#define WEIGHT_GROWTH 1.002F

/*
 * Level l holds a state and the choice tried in it; level l + 1 holds what followed. Going back to
 * level l removes that choice, so what is left to search is the top state and, at each level from
 * `bottom` up, the state without its choice.
 */
struct general {
    struct search *search;
    unsigned bottom, top;
    unsigned lowest_uncounted; /* from this level up, no state has a solution that was counted */
    uint64_t conflicts, restart_at, sat_at;
    struct budgets budgets;
    /* Values to try first: the fullest state so far, or SAT's uncounted solution. */
    uint8_t preferred[MAX_CELLS];
    unsigned preferred_count;
    float weight_step, weight[MAX_CONSTRAINTS];
    struct choice tried[MAX_CELLS];
    struct cover cover;
    uint32_t states[];
};

static uint32_t *state_at(struct general *g, unsigned level)
{
    return g->states + (size_t)level * g->cover.constraints;
}

static void weigh_conflict(struct general *g, int constraint)
{
    const float too_heavy = 1e20F;
    g->conflicts++;
    g->weight[constraint] += g->weight_step;
    g->weight_step *= WEIGHT_GROWTH; /* recent conflicts count for more */
    if (g->weight_step < too_heavy)
        return;
    for (unsigned i = 0; i < g->cover.constraints; i++)
        g->weight[i] = MAX(g->weight[i] / too_heavy, 1 / too_heavy);
    g->weight_step /= too_heavy;
}

static float weight_per_candidate(const struct general *g, const uint32_t *state,
                                  unsigned constraint)
{
    const bool two = at_most_one(state[constraint] & (state[constraint] - 1));
    return two ? g->weight[constraint] / 2
               : g->weight[constraint] / (float)__builtin_popcount(state[constraint]);
}

/* The open constraint with the most weight for each candidate; -1 if all are met. */
static int heaviest_constraint(const struct general *g, const uint32_t *state)
{
    typedef float floats __attribute__((vector_size(16), may_alias, aligned(4)));
    typedef uint32_t sets __attribute__((vector_size(16), may_alias, aligned(4)));
    typedef uint64_t halves __attribute__((vector_size(16)));
    int best = -1;
    float best_share = 0;
    for (unsigned first = 0; first < g->cover.constraints; first += 4) {
        /* With two candidates or more, few are heavy enough: skip the rest four at a time. */
        const sets left = *(const sets *)(state + first);
        const halves rivals = (halves)((*(const floats *)(g->weight + first) > 2 * best_share) &
                                       ((left & (left - 1)) != 0));
        for (unsigned i = first; rivals[0] | rivals[1] && i < first + 4; i++) {
            const float share = at_most_one(state[i]) ? 0 : weight_per_candidate(g, state, i);
            if (share > best_share) {
                best_share = share;
                best = (int)i;
            }
        }
    }
    return best;
}

static struct choice choose(const struct general *g, const uint32_t *state, unsigned constraint)
{
    struct choice best = cover_choice(&g->cover, constraint, lowest_bit(state[constraint]));
    if (g->search->shown_one && !g->preferred_count)
        return best; /* every choice will be tried, so their order matters little */
    float most = -1;
    EACH_BIT (bit, state[constraint]) {
        const struct choice choice = cover_choice(&g->cover, constraint, (unsigned)bit);
        if (g->preferred_count && g->preferred[choice.cell] == choice.value + 1)
            return choice;
        float score = weight_per_candidate(g, state, choice.cell);
        UNROLLED (kind, UNIT_KINDS)
            score += weight_per_candidate(
                g, state, (unsigned)g->cover.place[choice.cell][kind].constraint + choice.value);
        if (score > most) {
            most = score;
            best = choice;
        }
    }
    return best;
}

/* So that a restart returns to the best that has been reached, and not to nothing. */
static void remember_if_fullest(struct general *g, const uint32_t *state)
{
    unsigned decided = 0;
    for (unsigned cell = 0; cell < g->cover.cells; cell++)
        decided += at_most_one(state[cell]);
    if (decided <= g->preferred_count)
        return;
    g->preferred_count = decided;
    for (unsigned cell = 0; cell < g->cover.cells; cell++)
        if (at_most_one(state[cell]))
            g->preferred[cell] = (uint8_t)(lowest_bit(state[cell]) + 1);
}

static void guess(struct general *g, unsigned constraint)
{
    const uint32_t *state = state_at(g, g->top);
    if (g->restart_at != UINT64_MAX)
        remember_if_fullest(g, state);
    const struct choice choice = g->tried[g->top++] = choose(g, state, constraint);
    cover_place(&g->cover, memcpy(state_at(g, g->top), state, g->cover.constraints * sizeof *state),
                choice);
    g->search->guesses++;
}

/* Leaves the top state, which has been dealt with. False if nothing is left. */
static bool backtrack(struct general *g)
{
    if (g->top == g->bottom)
        return false;
    g->top--;
    g->lowest_uncounted = MIN(g->lowest_uncounted, g->top);
    cover_remove(&g->cover, state_at(g, g->top), g->tried[g->top]);
    return true;
}

static void share(struct general *g)
{
    if (g->bottom == g->top)
        return;
    candidates branch[MAX_CELLS];
    memcpy(branch, state_at(g, g->bottom), g->cover.cells * sizeof *branch);
    branch[g->tried[g->bottom].cell] ^= 1U << g->tried[g->bottom].value;
    if (!g->search->give(g->search, branch))
        return;
    g->bottom++;
    g->lowest_uncounted = MAX(g->lowest_uncounted, g->bottom);
}

/* After a conflict: goes back one level, or further to start afresh. False at the end. */
static bool recover(struct general *g, enum ending *ending)
{
    if (g->conflicts >= g->sat_at && g->top > g->lowest_uncounted) {
        g->top = g->lowest_uncounted;
        const enum formula_outcome outcome =
            formula_search(g->search, &g->cover, state_at(g, g->top), g->preferred);
        if (outcome ==
            FORMULA_TOO_MANY) /* its work is lost, so a long count asks ever less often */
            g->budgets.sat += g->budgets.sat / 2;
        g->sat_at = g->conflicts + g->budgets.sat;
        g->restart_at = UINT64_MAX;
        g->preferred_count = outcome == FORMULA_TOO_MANY ? g->cover.cells : 0;
        if (outcome == FORMULA_STOPPED || outcome == FORMULA_NO_MEMORY) {
            *ending = outcome == FORMULA_STOPPED ? ENDING_STOPPED : ENDING_NO_MEMORY;
            return false;
        }
        return outcome == FORMULA_TOO_MANY || backtrack(g);
    }
    if (g->conflicts >= g->restart_at && g->top > g->bottom) {
        g->top = g->bottom;
        g->budgets.restart += g->budgets.restart / g->budgets.growth_divisor + 1;
        g->restart_at = g->conflicts + g->budgets.restart;
        return true;
    }
    return backtrack(g);
}

static enum ending explore(struct general *g)
{
    struct search *search = g->search;
    enum ending ending = ENDING_EXHAUSTED;
    for (uint64_t nodes = 1;; nodes++) {
        if (nodes % NODES_BETWEEN_POLLS == 0) {
            const enum order order = search->poll(search);
            if (order == ORDER_STOP)
                return ENDING_STOPPED;
            if (order == ORDER_SHARE)
                share(g);
        }
        uint32_t *state = state_at(g, g->top);
        const int conflict = cover_propagate(&g->cover, state);
        if (conflict != NO_CONFLICT) {
            weigh_conflict(g, conflict);
            if (!recover(g, &ending))
                return ending;
            continue;
        }
        const int open = heaviest_constraint(g, state);
        if (open >= 0) {
            guess(g, (unsigned)open);
            continue;
        }
        if (!search_report(search, state))
            return ENDING_STOPPED;
        g->preferred_count = 0;
        g->lowest_uncounted = g->top;
        g->restart_at = UINT64_MAX; /* a restart would now count solutions twice */
        g->sat_at = g->conflicts + g->budgets.sat;
        if (!backtrack(g))
            return ENDING_EXHAUSTED;
    }
}

enum ending search_general_with(struct search *search, struct budgets budgets)
{
    const size_t cells = shape_cells(search->shape);
    struct general *g =
        malloc(sizeof *g + (cells + 1) * CONSTRAINT_KINDS * cells * sizeof *g->states);
    if (!g)
        return ENDING_NO_MEMORY;
    memset(g, 0, offsetof(struct general, weight_step));
    g->search = search;
    g->budgets = budgets;
    g->restart_at = budgets.restart;
    g->sat_at = budgets.sat;
    g->weight_step = 1;
    cover_init(&g->cover, search->shape);
    for (unsigned i = 0; i < g->cover.constraints; i++)
        g->weight[i] = 1;
    cover_load(&g->cover, g->states, search->branch);
    const enum ending ending = explore(g);
    free(g);
    return ending;
}

enum ending search_general(struct search *search)
{
    /* Restarts rescue large grids from bad starts, but only delay the proofs of smaller ones. Those
     * seldom need clauses, and crowded units are refuted sooner without. */
    const struct budgets large = {.restart = 40, .growth_divisor = 12, .sat = 16000};
    const struct budgets small = {.restart = 40, .growth_divisor = 2, .sat = 50000};
    return search_general_with(search, search->shape.size > 16 ? large : small);
}
