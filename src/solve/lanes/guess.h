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

/* Puts a node in the sheet, with the lowest of `digits` placed in its chosen cell. */
ALWAYS_INLINE void put_with_lowest(uint8_t *first, const plane node[NODE_VECTORS], size_t choice,
                                   candidates digits)
{
    const plane *triads = (const plane *)&other_triads[choice],
                *digit = (const plane *)&digit_bits[__builtin_ctz(digits)];
    UNROLLED (i, NODE_VECTORS)
        scatter_blocks(first + step_to((size_t)i * VECTOR_BYTES),
                       and_not_both(node[i], triads[i], digit[i]));
}

/* The lane goes on with the lowest candidate. Unless that stands for both, the others wait. */
ALWAYS_INLINE void branch(struct lanes_at_work *lanes, struct spare_slots *spare, uint64_t lane,
                          bool for_both)
{
    uint8_t *first = lanes->sheet + lanes->offset[lane];
    const size_t choice = first[step_to(offsetof(struct node, choice))];
    const uint64_t nines = load_word(first + step_to(offsetof(struct node, nines)));
    plane parent[NODE_VECTORS];
    UNROLLED (i, NODE_VECTORS)
        parent[i] = gather_blocks(first + step_to((size_t)i * VECTOR_BYTES));
    put_with_lowest(first, parent, choice, untried_digits(nines));
    lanes->guesses[lane]++;
    if (for_both) {
        first[step_to(offsetof(struct node, doublings))]++;
        return;
    }
    struct node *waiting = stack_push(&lanes->stacks, spare, lane);
    UNROLLED (i, NODE_VECTORS)
        ((plane *)waiting)[i] = parent[i];
    store_word(waiting->nines, with_lowest_tried(nines));
}

/* The lane takes the next digit of its newest waiting node. The last digit frees that node. */
ALWAYS_INLINE void try_next(struct lanes_at_work *lanes, struct spare_slots *spare, uint64_t lane)
{
    struct node *waiting = &lanes->stacks.node[lanes->stacks.newest[lane]];
    const uint64_t nines = load_word(waiting->nines), rest = with_lowest_tried(nines);
    put_with_lowest(lanes->sheet + lanes->offset[lane], (const plane *)waiting, waiting->choice,
                    untried_digits(nines));
    if (untried_digits(rest)) {
        store_word(waiting->nines, rest);
        lanes->guesses[lane]++;
    } else {
        stack_pop(&lanes->stacks, spare, lane);
    }
}

static void backtrack(struct lanes_at_work *lanes, uint64_t lane)
{
    try_next(lanes, &lanes->stacks.spare, lane);
}

/* The dead go first, since the slots that they free are then in the cache for the stuck. */
static void move_on(struct lanes_at_work *lanes, struct round_outcome *outcome)
{
    struct spare_slots spare = lanes->stacks.spare;
    EACH_LANE (lane, outcome->dead) /* in a loop of its own, so that the misses overlap */
        __builtin_prefetch(&lanes->stacks.node[lanes->stacks.newest[lane]]);
    EACH_LANE (lane, outcome->dead) {
        if (stack_is_empty(&lanes->stacks, lane))
            lane_add(&outcome->exhausted, lane);
        else
            try_next(lanes, &spare, lane);
    }
    EACH_LANE (lane, outcome->stuck)
        branch(lanes, &spare, lane, false);
    EACH_LANE (lane, outcome->mirrored)
        branch(lanes, &spare, lane, true);
    lanes->stacks.spare = spare;
}

/* The kernel's own too. One that has no quicker way calls the plain versions. */
static void put_clues(struct lanes_at_work *lanes, uint64_t lane, const uint8_t *cells);
static void get_solution(const struct lanes_at_work *lanes, uint64_t lane, uint8_t *cells);

ALWAYS_INLINE void put_clues_plainly(struct lanes_at_work *lanes, uint64_t lane,
                                     const uint8_t *cells)
{
    struct node node;
    node_of_clues(&node, cells);
    UNROLLED (i, NODE_VECTORS)
        scatter_blocks(lanes->sheet + lanes->offset[lane] + step_to((size_t)i * VECTOR_BYTES),
                       ((const plane *)&node)[i]);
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
