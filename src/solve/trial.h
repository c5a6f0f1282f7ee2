/* A search on the side: it shares nothing and keeps what it finds, so it can be given up. */
#pragma once

#include "solve/search.h"

enum trial_outcome {
    TRIAL_DECIDED, /* it has covered the branch, or reached its limit */
    TRIAL_OVER_BUDGET,
    TRIAL_STOPPED, /* by the whole search's poll */
    TRIAL_NO_MEMORY,
};

struct trial {
    engine *engine;
    uint64_t limit, budget; /* of solutions, and of guesses */
    /* If set, is called whenever the budget has been spent. If it raises that, the trial goes on.
     */
    void (*renew)(struct trial *trial, struct search *whole);

    uint64_t solutions;
    uint8_t first[MAX_CELLS]; /* if there is any */
};

/* Searches the branch of `whole`, polling it and adding to its guesses. */
enum trial_outcome trial_run(struct trial *trial, struct search *whole);

/* Shows the trial's solutions to a search that will count them again. False means stop. */
bool trial_show(const struct trial *trial, struct search *whole);

/* How the whole search ends if it ends with this trial. */
static inline enum ending trial_ending(enum trial_outcome outcome)
{
    if (outcome == TRIAL_NO_MEMORY)
        return ENDING_NO_MEMORY;
    return outcome == TRIAL_DECIDED ? ENDING_EXHAUSTED : ENDING_STOPPED;
}
