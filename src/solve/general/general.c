/*
 * The engine for any size: depth-first search that branches where conflicts have been (dom/wdeg, of
 * Boussemart, Hemery, Lecoutre and Sais). It restarts until the first solution, and hands a part
 * that stays barren to the SAT solver.
 */
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "solve/engines.h"
#include "solve/general/cover.h"
#include "solve/general/sat.h"

enum { NODES_BETWEEN_POLLS = 64 };
#define WEIGHT_GROWTH 1.001F

/*
 * Level l holds a state and the choice tried in it; level l + 1 holds what followed. Going back to
 * level l removes that choice, so what is left to search is the top state and, at each level from
 * `bottom` up, the state without its choice.
 */
struct general {
    struct search *search;
    unsigned bottom, top;
    unsigned barren; /* from this level up, no state contains a solution that has been counted */
    uint64_t conflicts, restart_at, sat_at;
    struct budgets budgets;
    bool guided;
    uint8_t guide[MAX_CELLS]; /* a solution that the SAT solver has found and left to be counted */
    float bump, weight[MAX_CONSTRAINTS];
    struct choice tried[MAX_CELLS];
    struct cover cover;
    uint32_t states[];
};

static uint32_t *state_at(struct general *g, unsigned level)
{
    return g->states + (size_t)level * g->cover.constraints;
}

static void blame(struct general *g, int constraint)
{
    const float too_heavy = 1e20F;
    g->conflicts++;
    g->weight[constraint] += g->bump;
    g->bump *= WEIGHT_GROWTH; /* recent conflicts count for more */
    if (g->bump < too_heavy)
        return;
    for (unsigned i = 0; i < g->cover.constraints; i++)
        g->weight[i] = MAX(g->weight[i] / too_heavy, 1 / too_heavy);
    g->bump /= too_heavy;
}

/* The open constraint with the most weight for each candidate; -1 if all are met. */
static int heaviest_constraint(const struct general *g, const uint32_t *state)
{
    int best = -1;
    float best_share = 0;
    for (unsigned i = 0; i < g->cover.constraints; i++) {
        if (g->weight[i] <= 2 * best_share || at_most_one(state[i]))
            continue;
        const float share = g->weight[i] / (float)__builtin_popcount(state[i]);
        if (share > best_share) {
            best_share = share;
            best = (int)i;
        }
    }
    return best;
}

static struct choice choose(const struct general *g, const uint32_t *state, unsigned constraint)
{
    struct choice best = {0};
    float most = -1;
    EACH_BIT (bit, state[constraint]) {
        const struct choice choice = cover_choice(&g->cover, constraint, (unsigned)bit);
        if (g->guided && g->guide[choice.cell] == choice.value + 1)
            return choice;
        float score = g->weight[choice.cell] / (float)__builtin_popcount(state[choice.cell]);
        UNROLLED (kind, UNIT_KINDS) {
            const unsigned other =
                (unsigned)g->cover.place[choice.cell][kind].constraint + choice.value;
            score += g->weight[other] / (float)__builtin_popcount(state[other]);
        }
        if (score > most) {
            most = score;
            best = choice;
        }
    }
    return best;
}

static void guess(struct general *g, unsigned constraint)
{
    const uint32_t *state = state_at(g, g->top);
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
    g->barren = MIN(g->barren, g->top);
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
    g->barren = MAX(g->barren, g->bottom);
}

/* After a conflict: goes back one level, or further to start afresh. False if the search has ended.
 */
static bool recover(struct general *g, enum ending *ending)
{
    if (g->conflicts >= g->sat_at && g->top > g->barren && sat_is_available()) {
        g->top = g->barren;
        const enum sat_outcome outcome =
            sat_search(g->search, &g->cover, state_at(g, g->top), g->guide);
        g->sat_at = g->conflicts + g->budgets.sat;
        g->restart_at = UINT64_MAX;
        g->guided = outcome == SAT_PLENTIFUL;
        if (outcome == SAT_STOPPED || outcome == SAT_NO_MEMORY) {
            *ending = outcome == SAT_STOPPED ? ENDING_STOPPED : ENDING_NO_MEMORY;
            return false;
        }
        return g->guided || backtrack(g);
    }
    if (g->conflicts >= g->restart_at && g->top > g->bottom) {
        g->top = g->bottom;
        g->budgets.restart += g->budgets.restart / 4;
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
            blame(g, conflict);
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
        g->guided = false;
        g->barren = g->top;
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
    memset(g, 0, offsetof(struct general, guide));
    g->search = search;
    g->budgets = budgets;
    g->restart_at = budgets.restart;
    g->sat_at = budgets.sat;
    g->bump = 1;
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
    return search_general_with(search, (struct budgets){.restart = 64, .sat = 50000});
}
