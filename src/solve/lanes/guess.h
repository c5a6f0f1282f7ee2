/* Branching, which works on one lane at a time. Each kernel builds it with its own vectors. */
#pragma once

#include "solve/lanes/planes.h"

/* Makes `to` the node `from` with a digit placed. They may be the same node. */
ALWAYS_INLINE void place(struct node *to, const struct node *from, unsigned choice,
                         candidates lowest)
{
    const plane *triads = (const plane *)&other_triads[choice],
                *digit = (const plane *)&digit_bits[__builtin_ctz(lowest)];
    UNROLLED (i, (int)sizeof *to / VECTOR_BYTES)
        ((plane *)to)[i] = and_not_both(((const plane *)from)[i], triads[i], digit[i]);
}

ALWAYS_INLINE candidates chosen_candidates(const struct lanes_at_work *lanes, uint64_t lane)
{
    const struct node *node = lanes->top[lane];
    const candidates both = node_candidates(node, node->choice);
    return lanes->marked ? both & marks_at(lanes->marks[lane], node->choice) : both;
}

static void guess(struct lanes_at_work *lanes, const struct round_outcome *outcome)
{
    EACH_LANE (lane, outcome->stuck) {
        struct node *node = lanes->top[lane], *top = node;
        const unsigned choice = node->choice;
        candidates left = chosen_candidates(lanes, lane);
        do {
            place(top += MAX_LANES, node, choice, left);
            left &= left - 1;
            lanes->guesses[lane]++;
        } while (left & (left - 1));
        place(node, node, choice, left);
        lanes->top[lane] = top;
    }
    /* The other candidate has as many solutions as the lowest, so it need not be tried. */
    EACH_LANE (lane, outcome->mirrored) {
        struct node *node = lanes->top[lane];
        place(node, node, node->choice, chosen_candidates(lanes, lane));
        node->doublings++;
        lanes->guesses[lane]++;
    }
}
