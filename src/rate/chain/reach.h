/*
 * What static chains can rule out, as sets, with no order and no sizes. This is many times quicker
 * than following the chains, and tells which of them are worth following.
 */
#pragma once

#include "rate/chain/graph.h"

struct reach {
    const struct graph *graph;
    const struct position *position;
    candidate_set strong; /* the candidates of strong links */
    unsigned link_count;
    struct strong_link {
        uint16_t ends[2], group;
    } links[GROUPS];
    /* What is off if a candidate is on, or off. Both are known for the strong ones. */
    candidate_set if_on[MAX_CANDIDATES], if_off[MAX_CANDIDATES];
};

void reach_init(struct reach *reach, const struct graph *graph, const struct position *position);
/* Finds `if_on` for the other open candidates too. */
void reach_complete(struct reach *reach);

/* All that static cycles and forcing chains remove. */
candidate_set reach_of_single_chains(const struct reach *reach);
/* All that multiple chains remove. It needs reach_complete(). */
candidate_set reach_of_multiple_chains(const struct reach *reach);

/* The Explainer comes to a group by way of its first member, and in a search for multiple chains
 * passes over cells with two candidates. */
static inline bool starts_multiple_chains(const struct graph *graph,
                                          const struct position *position, unsigned group)
{
    const unsigned options = open_options(position, group);
    return options &&
           size_of_nine(
               position->options[graph->candidates[first_member(graph, group, options)].cell]) > 2;
}
