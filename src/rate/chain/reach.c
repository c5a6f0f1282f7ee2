#include "rate/chain/reach.h"

static void find_strong_links(struct reach *reach)
{
    const struct graph *graph = reach->graph;
    const uint16_t *options = reach->position->options;
    uint16_t groups[GROUPS];
    unsigned count = 0;
    for (unsigned group = 0; group < GROUPS; group++) {
        const unsigned others = options[group] & (options[group] - 1U);
        groups[count] = (uint16_t)group;
        count += (others != 0) & !(others & (others - 1)); /* a DECIDED group has three bits */
    }
    reach->link_count = count;
    reach->strong = NO_CANDIDATES;
    for (unsigned i = 0; i < count; i++) {
        const unsigned group = groups[i], both = options[group],
                       first = first_member(graph, group, both),
                       second = first_member(graph, group, both & (both - 1));
        reach->links[i] = (struct strong_link){{(uint16_t)first, (uint16_t)second}, groups[i]};
        set_add(&reach->strong, first);
        set_add(&reach->strong, second);
    }
}

/* The far ends of a candidate's strong links. */
struct partners {
    uint16_t count, ends[GROUP_KINDS];
};

/*
 * Closes one candidate at a time. `if_off` begins as one step and grows as partners are closed;
 * `settled` is the part of it whose own consequences it has too, so that later searches end soon.
 */
void reach_init(struct reach *reach, const struct graph *graph, const struct position *position)
{
    struct partners partners[MAX_CANDIDATES];
    candidate_set settled[MAX_CANDIDATES];
    reach->graph = graph;
    reach->position = position;
    find_strong_links(reach);
    const candidate_set strong = reach->strong;
    EACH_CANDIDATE (candidate, strong) {
        partners[candidate].count = 0;
        reach->if_off[candidate] = settled[candidate] = NO_CANDIDATES;
    }
    for (const struct strong_link *link = reach->links; link < reach->links + reach->link_count;
         link++)
        UNROLLED (side, 2) {
            const uint16_t near = link->ends[side], far = link->ends[!side];
            partners[near].ends[partners[near].count++] = far;
            reach->if_off[near] = set_or(reach->if_off[near], graph->rivals[far]);
        }
    EACH_CANDIDATE (candidate, strong) {
        candidate_set off = graph->rivals[candidate], waiting = set_and(off, strong),
                      followed = NO_CANDIDATES;
        while (!set_is_empty(waiting)) {
            followed = set_or(followed, waiting);
            EACH_CANDIDATE (next, waiting) {
                off = set_or(off, reach->if_off[next]);
                followed = set_or(followed, settled[next]);
            }
            waiting = set_minus(set_and(off, strong), followed);
        }
        reach->if_on[candidate] = off = set_and(off, position->open);
        for (unsigned i = 0; i < partners[candidate].count; i++) {
            const unsigned partner = partners[candidate].ends[i];
            reach->if_off[partner] = set_or(reach->if_off[partner], off);
            settled[partner] = set_or(settled[partner], off);
        }
    }
}

void reach_complete(struct reach *reach)
{
    const struct graph *graph = reach->graph;
    EACH_CANDIDATE (candidate, set_minus(reach->position->open, reach->strong)) {
        candidate_set off = graph->rivals[candidate];
        EACH_CANDIDATE (rival, set_and(off, reach->strong))
            off = set_or(off, reach->if_off[rival]);
        reach->if_on[candidate] = set_and(off, reach->position->open);
    }
}

/* A chain from a candidate to its own denial passes a strong link, and either end rules it out. */
candidate_set reach_of_single_chains(const struct reach *reach)
{
    candidate_set removed = NO_CANDIDATES;
    for (const struct strong_link *link = reach->links; link < reach->links + reach->link_count;
         link++)
        removed =
            set_or(removed, set_and(reach->if_on[link->ends[0]], reach->if_on[link->ends[1]]));
    return removed;
}

candidate_set reach_of_multiple_chains(const struct reach *reach)
{
    const struct graph *graph = reach->graph;
    candidate_set removed = NO_CANDIDATES;
    for (unsigned group = 0; group < GROUPS; group++) {
        if (!starts_multiple_chains(graph, reach->position, group))
            continue;
        candidate_set common = reach->position->open;
        EACH_OF_NINE (option, reach->position->options[group])
            common = set_and(common, reach->if_on[graph->members[group][option]]);
        removed = set_or(removed, common);
    }
    return removed;
}
