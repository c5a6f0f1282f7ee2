/* The search: guessing, going back, and starting afresh. */
#include <stdlib.h>

#include "solve/sat/state.h"

/* In conflicts. */
enum { SHORTEST_RUN = 30, FIRST_FORGETTING = 5000, FORGETTING_GROWTH = 100 };
enum { STEPS_BETWEEN_POLLS = 32 };

struct sat *sat_create(unsigned variables)
{
    struct sat *sat = calloc(1, sizeof *sat);
    if (!sat)
        return NULL;
    sat->variable_count = variables;
    sat->activity_step = 1;
    sat->forget_at = FIRST_FORGETTING;
    return sat;
}

void sat_destroy(struct sat *sat)
{
    for (unsigned i = 0; i < 2 * sat->variable_count; i++) {
        free(sat->of[i].implied);
        free(sat->of[i].watches);
    }
    free(sat->store);
    free(sat);
}

void sat_add_exactly_one(struct sat *sat, const literal *literals, unsigned count)
{
    clauses_add(sat, literals, count, 0);
    for (unsigned i = 0; i < count; i++)
        for (unsigned k = 0; k < i; k++)
            clauses_add(sat, (literal[]){negated(literals[k]), negated(literals[i])}, 2, 0);
}

void sat_prefer(struct sat *sat, literal likely)
{
    variable_of(sat, likely)->avoided = likely % 2;
}

bool sat_is_true(const struct sat *sat, literal asked)
{
    return sat->truth[asked] > 0;
}

static void go_back_to(struct sat *sat, unsigned level)
{
    if (sat->level <= level)
        return;
    const unsigned kept = sat->level_start[level];
    for (unsigned i = kept; i < sat->assigned; i++)
        sat->truth[sat->trail[i]] = sat->truth[negated(sat->trail[i])] = 0;
    sat->assigned = sat->pairs_done = sat->watches_done = kept;
    sat->level = level;
}

/* Goes back to where the learnt clause first implies its first literal. */
static void learn(struct sat *sat)
{
    const bool alone = sat->learnt_count == 1;
    go_back_to(sat, alone ? 0 : variable_of(sat, sat->learnt[1])->level);
    assign(sat, sat->learnt[0],
           alone ? NO_REASON : clauses_add(sat, sat->learnt, sat->learnt_count, sat->glue));
}

/* All else follows from the guesses, so no other solution has them all. */
static void forbid_solution(struct sat *sat)
{
    sat->learnt_count = sat->glue = 0;
    for (unsigned level = sat->level; level-- > 0;)
        sat->learnt[sat->learnt_count++] = negated(sat->trail[sat->level_start[level]]);
    learn(sat);
}

/* Guesses steer towards the longest run that had no conflict: Biere's target phases. */
static void remember_if_longest(struct sat *sat)
{
    const unsigned run = sat->level_start[sat->level - 1];
    if (run <= sat->longest_run)
        return;
    sat->longest_run = run;
    for (unsigned i = 0; i < run; i++)
        sat_prefer(sat, sat->trail[i]);
}

/* The n-th of 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8..., from 1: Luby, Sinclair and Zuckerman's series. */
static uint64_t luby(uint64_t n)
{
    while (n & (n + 1))
        n -= (UINT64_C(1) << (63 - __builtin_clzll(n))) - 1;
    return (n + 1) / 2;
}

static void restart_if_due(struct sat *sat)
{
    if (sat->conflicts >= sat->restart_at) {
        go_back_to(sat, 0);
        sat->restart_at = sat->conflicts + SHORTEST_RUN * luby(++sat->restarts);
    }
    if (sat->conflicts >= sat->forget_at) {
        go_back_to(sat, 0);
        clauses_forget(sat);
        sat->forget_at = sat->conflicts + FIRST_FORGETTING + FORGETTING_GROWTH * ++sat->forgettings;
        sat->longest_run = 0;
    }
}

/* Takes the most active open variable. A guess assigns hundreds, so a heap would not pay. */
static void guess(struct sat *sat)
{
    unsigned best = 0;
    float most = -1;
    for (unsigned i = 0; i < sat->variable_count; i++)
        if (sat->activity[i] > most && !sat->truth[literal_of(i)]) {
            most = sat->activity[i];
            best = i;
        }
    sat->level_start[sat->level++] = (uint16_t)sat->assigned;
    assign(sat, literal_of(best) ^ sat->variables[best].avoided, NO_REASON);
}

enum sat_answer sat_solve(struct sat *sat, struct search *search)
{
    if (sat->solved && sat->level == 0)
        return SAT_UNSOLVABLE;
    if (sat->solved)
        forbid_solution(sat);
    for (uint64_t steps = 1;; steps++) {
        const struct literals conflict = clauses_propagate(sat);
        if (sat->out_of_memory) /* a clause may be missing, so nothing can be concluded */
            return SAT_NO_MEMORY;
        sat->solved = !conflict.count && sat->assigned == sat->variable_count;
        if (sat->solved)
            return SAT_SOLVED;
        if (conflict.count && sat->level == 0)
            return SAT_UNSOLVABLE;
        if (steps % STEPS_BETWEEN_POLLS == 0 && search->poll(search) == ORDER_STOP)
            return SAT_STOPPED;
        if (conflict.count) {
            sat->conflicts++;
            remember_if_longest(sat);
            analyse_conflict(sat, conflict);
            learn(sat);
        } else {
            restart_if_due(sat);
            guess(sat);
            search->guesses++;
        }
    }
}
