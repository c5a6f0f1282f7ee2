/* What works on one lane at a time. Each kernel builds it with its own vectors. */
#pragma once

#include "solve/lanes/planes.h"

enum { NODE_VECTORS = sizeof(struct node) / VECTOR_BYTES };

/* The kernel's own: consecutive blocks of a node in the sheet, to and from one vector. */
ALWAYS_INLINE plane gather_blocks(const uint8_t *first);
ALWAYS_INLINE void scatter_blocks(uint8_t *first, plane blocks);

/* From a node's first byte in the sheet to another. */
ALWAYS_INLINE size_t step_to(size_t byte)
{
    return sheet_offset(LANES, 0, byte);
}

/* One vector of a node, with the lowest of `digits` placed in the chosen cell. */
ALWAYS_INLINE plane with_lowest(plane node, int i, size_t choice, candidates digits)
{
    return and_not_both(node, ((const plane *)&other_triads[choice])[i],
                        ((const plane *)&digit_bits[__builtin_ctz(digits)])[i]);
}

/* The lane goes on with one candidate. Unless it stands for both, the others wait. */
ALWAYS_INLINE void branch(struct lanes_at_work *lanes, uint64_t lane, bool for_both)
{
    uint8_t *node = lanes->sheet + lanes->offset[lane];
    const size_t choice = node[step_to(offsetof(struct node, choice))];
    candidates digits =
        (candidates)(load_word(node + step_to(offsetof(struct node, nines))) >> CHOSEN_DIGITS_AT);
    plane parent[NODE_VECTORS];
    UNROLLED (i, NODE_VECTORS)
        parent[i] = gather_blocks(node + step_to((size_t)i * VECTOR_BYTES));
    UNROLLED (i, NODE_VECTORS)
        scatter_blocks(node + step_to((size_t)i * VECTOR_BYTES),
                       with_lowest(parent[i], i, choice, digits));
    if (for_both) {
        node[step_to(offsetof(struct node, doublings))]++;
        lanes->guesses[lane]++;
        return;
    }
    digits &= digits - 1;
    do {
        plane *waiting = (plane *)lanes->top[lane];
        lanes->top[lane] += MAX_LANES;
        lanes->guesses[lane]++;
        UNROLLED (i, NODE_VECTORS)
            waiting[i] = with_lowest(parent[i], i, choice, digits);
    } while (digits &= digits - 1);
}

ALWAYS_INLINE void put_node(struct lanes_at_work *lanes, uint64_t lane, const struct node *node)
{
    uint8_t *first = lanes->sheet + lanes->offset[lane];
    UNROLLED (i, NODE_VECTORS)
        scatter_blocks(first + step_to((size_t)i * VECTOR_BYTES), ((const plane *)node)[i]);
}

static void move_on(struct lanes_at_work *lanes, struct round_outcome *outcome)
{
    EACH_LANE (lane, outcome->stuck)
        branch(lanes, lane, false);
    EACH_LANE (lane, outcome->mirrored)
        branch(lanes, lane, true);
    EACH_LANE (lane, outcome->dead) {
        if (lanes->top[lane] != lanes->bottom[lane])
            put_node(lanes, lane, lanes->top[lane] -= MAX_LANES);
        else
            lane_add(&outcome->exhausted, lane);
    }
}

/* The kernel's own too. One that has no quicker way calls the plain versions. */
static void put_clues(struct lanes_at_work *lanes, uint64_t lane, const uint8_t *cells);
static void get_solution(const struct lanes_at_work *lanes, uint64_t lane, uint8_t *cells);

ALWAYS_INLINE void put_clues_plainly(struct lanes_at_work *lanes, uint64_t lane,
                                     const uint8_t *cells)
{
    struct node node;
    node_of_clues(&node, cells);
    put_node(lanes, lane, &node);
}

ALWAYS_INLINE void get_solution_plainly(const struct lanes_at_work *lanes, uint64_t lane,
                                        uint8_t *cells)
{
    struct node node;
    UNROLLED (i, NODE_VECTORS)
        ((plane *)&node)[i] =
            gather_blocks(lanes->sheet + lanes->offset[lane] + step_to((size_t)i * VECTOR_BYTES));
    node_to_solution(&node, cells);
}
