/*
 * The nodes that wait with untried digits: a stack for each lane. The stacks are lists in one pool,
 * and the slot that was freed last is used next, so that the few that are in use stay in the cache.
 */
#pragma once

#include "solve/lanes/lane_set.h"
#include "solve/lanes/node.h"

/* Each node of a stack decides one more cell. */
enum { NO_SLOT = 0, SLOTS = 1 + 81 * MAX_LANES };
typedef uint16_t slot;
_Static_assert(SLOTS <= UINT16_MAX, "a slot's number fits its type");

struct spare_slots {
    slot first; /* of a list of those that have been freed */
    slot used;  /* the slots after this one have never been touched */
};

struct stacks {
    slot newest[MAX_LANES];
    slot oldest[MAX_LANES]; /* means nothing while the stack is empty */
    struct spare_slots spare;
    slot next[SLOTS]; /* the older node of the same stack, or the next spare slot */
    struct node node[SLOTS];
};

static inline void stacks_init(struct stacks *stacks)
{
    memset(stacks, 0, offsetof(struct stacks, next));
}

static inline bool stack_is_empty(const struct stacks *stacks, uint64_t lane)
{
    return stacks->newest[lane] == NO_SLOT;
}

/* Here and below, `spare` is the pool's, or a copy of it that a loop keeps in registers. */
static inline struct node *stack_push(struct stacks *stacks, struct spare_slots *spare,
                                      uint64_t lane)
{
    slot taken = spare->first;
    if (__builtin_expect(taken == NO_SLOT, false))
        taken = ++spare->used;
    else
        spare->first = stacks->next[taken];
    const slot below = stacks->next[taken] = stacks->newest[lane];
    /* A mask, since a branch here would often be mispredicted. */
    stacks->oldest[lane] ^= (slot)((stacks->oldest[lane] ^ taken) & -(below == NO_SLOT));
    stacks->newest[lane] = taken;
    return &stacks->node[taken];
}

static inline void stack_pop(struct stacks *stacks, struct spare_slots *spare, uint64_t lane)
{
    const slot freed = stacks->newest[lane];
    stacks->newest[lane] = stacks->next[freed];
    stacks->next[freed] = spare->first;
    spare->first = freed;
}

static inline void stack_clear(struct stacks *stacks, uint64_t lane)
{
    if (stack_is_empty(stacks, lane))
        return;
    stacks->next[stacks->oldest[lane]] = stacks->spare.first;
    stacks->spare.first = stacks->newest[lane];
    stacks->newest[lane] = NO_SLOT;
}

/* Takes the oldest node off a stack that has one. It lasts until the next push. */
static inline const struct node *stack_take_oldest(struct stacks *stacks, uint64_t lane)
{
    const slot freed = stacks->oldest[lane];
    slot *link = &stacks->newest[lane];
    for (; *link != freed; link = &stacks->next[*link])
        stacks->oldest[lane] = *link;
    *link = NO_SLOT;
    stacks->next[freed] = stacks->spare.first;
    stacks->spare.first = freed;
    return &stacks->node[freed];
}
