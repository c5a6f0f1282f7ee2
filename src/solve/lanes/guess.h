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

/* The lane's node stays, to go on with its lowest digit, and a copy waits for the others. */
ALWAYS_INLINE void branch(struct lanes_at_work *lanes, uint64_t lane)
{
    const uint8_t *first = lanes->sheet + lanes->offset[lane];
    plane *waiting = (plane *)stack_push(&lanes->stacks, lane);
    UNROLLED (i, NODE_VECTORS)
        waiting[i] = gather_blocks(first + step_to((size_t)i * VECTOR_BYTES));
    lanes->guesses[lane]++;
}

/* The lane takes the next digit of its newest waiting node. The last digit frees that node. */
ALWAYS_INLINE void try_next(struct lanes_at_work *lanes, uint64_t lane)
{
    uint8_t *first = lanes->sheet + lanes->offset[lane];
    struct node *waiting = &lanes->stacks.node[lanes->stacks.top[lane]];
    const uint64_t nines = without_lowest_option(load_word(waiting->nines));
    UNROLLED (i, (int)sizeof *waiting / BLOCK_BYTES)
        memcpy(first + step_to((size_t)i * BLOCK_BYTES), (uint8_t *)waiting + i * BLOCK_BYTES,
               BLOCK_BYTES);
    store_word(first + step_to(offsetof(struct node, nines)), nines);
    if (options_in(without_lowest_option(nines))) {
        store_word(waiting->nines, nines);
        lanes->guesses[lane]++;
    } else {
        stack_pop(&lanes->stacks, lane);
    }
}

static void backtrack(struct lanes_at_work *lanes, uint64_t lane)
{
    try_next(lanes, lane);
}

/*
 * Takes one word of lanes. The dead go first, since the slots that they free are then in the cache
 * for the stuck.
 */
ALWAYS_INLINE void move_word_on(struct lanes_at_work *lanes, struct round_outcome *outcome,
                                uint64_t word)
{
    const struct stacks *stacks = &lanes->stacks;
    const uint64_t first = 64 * word;
    uint64_t exhausted = 0;
    EACH_BIT (i, outcome->dead.word[word]) { /* with no branch, so that the misses overlap */
        __builtin_prefetch(&stacks->node[stacks->top[first + i]]);
        __builtin_prefetch(&stacks->link[stacks->top[first + i]]);
        exhausted |= (uint64_t)stack_is_empty(stacks, first + i) << i;
    }
    outcome->exhausted.word[word] = exhausted;
    EACH_BIT (i, outcome->dead.word[word] ^ exhausted)
        try_next(lanes, first + i);
    EACH_BIT (i, outcome->stuck.word[word])
        branch(lanes, first + i);
    EACH_BIT (i, outcome->mirrored.word[word]) {
        lanes->sheet[lanes->offset[first + i] + step_to(offsetof(struct node, doublings))]++;
        lanes->guesses[first + i]++;
    }
}

/* The even words share one half of the sheet's cache lines, and the odd words the other. */
static void move_on(struct lanes_at_work *lanes, struct round_outcome *outcome)
{
    for (uint64_t half = 0; half < 2; half++)
        for (uint64_t word = half; word < LANES / 64; word += 2)
            move_word_on(lanes, outcome, word);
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
