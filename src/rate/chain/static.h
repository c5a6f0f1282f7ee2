/* Cycles and forcing chains through the links that a position has, with no branches. */
#pragma once

#include "rate/chain/rank.h"
#include "rate/chain/trace.h"

struct static_chain {
    rank rank;
    bool is_cycle;
    candidate_set removals;
    unsigned size;
    /* From the last fact back to the assumption. A cycle's last fact gives its assumption again. */
    fact facts[2 * MAX_CANDIDATES + 2];
};

/* The one that the Explainer prefers on the whole board; false if there is none. */
bool best_static_chain(const struct graph *graph, struct static_chain *best);
/* Adds to a trace all that `work` has, best first. */
void add_static_chains(struct trace *trace, const struct position *work);
