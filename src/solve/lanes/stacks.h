/*
 * The nodes that wait with untried digits: a stack for each lane. The stacks are lists in one pool,
 * and the slot that was freed last is used next, so that the few that are in use stay in the cache.
 */
#pragma once

#include "solve/lanes/lane_set.h"
#include "solve/lanes/node.h"

/*
 * A slot holds a node, and each node of a stack decides one more cell. The first MAX_LANES slots
 * hold none: each lies at the bottom of the stack of the lane with its number.
 */
enum { NO_SLOT = 0, SLOTS = (1 + 81) * MAX_LANES };
typedef uint16_t slot;
_Static_assert(SLOTS <= UINT16_MAX, "a slot's number fits its type");

struct spare_slots {
    slot first;     /* of a list of those that have been freed, or NO_SLOT */
    slot untouched; /* this one and all after it */
};

struct stacks {
    struct spare_slots spare;
    slot top[MAX_LANES];
    struct {
        slot below; /* of a spare slot, the next */
        slot above;
    } link[SLOTS];
    struct node node[SLOTS];
};

static inline void stacks_init(struct stacks *stacks)
{
    stacks->spare = (struct spare_slots){.untouched = MAX_LANES};
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        stacks->top[lane] = (slot)lane;
}

static inline bool stack_is_empty(const struct stacks *stacks, uint64_t lane)
{
    return stacks->top[lane] == lane;
}

/* Here and below, `spare` is the pool's, or a copy of it that a loop keeps in registers. */
static inline struct node *stack_push(struct stacks *stacks, struct spare_slots *spare,
                                      uint64_t lane)
{
    slot taken = spare->first;
    if (__builtin_expect(taken == NO_SLOT, false))
        taken = spare->untouched++;
    else
        spare->first = stacks->link[taken].below;
    const slot below = stacks->link[taken].below = stacks->top[lane];
    stacks->link[below].above = stacks->top[lane] = taken;
    return &stacks->node[taken];
}

static inline void stack_pop(struct stacks *stacks, struct spare_slots *spare, uint64_t lane)
{
    const slot freed = stacks->top[lane];
    stacks->top[lane] = stacks->link[freed].below;
    stacks->link[freed].below = spare->first;
    spare->first = freed;
}

/* Of a stack that is not empty. */
static inline slot stack_oldest(const struct stacks *stacks, uint64_t lane)
{
    return stacks->link[lane].above;
}

static inline void stack_clear(struct stacks *stacks, uint64_t lane)
{
    if (stack_is_empty(stacks, lane))
        return;
    stacks->link[stack_oldest(stacks, lane)].below = stacks->spare.first;
    stacks->spare.first = stacks->top[lane];
    stacks->top[lane] = (slot)lane;
}

/* The node lasts until the next push. */
static inline const struct node *stack_take_oldest(struct stacks *stacks, uint64_t lane)
{
    const slot freed = stack_oldest(stacks, lane);
    if (freed == stacks->top[lane]) {
        stacks->top[lane] = (slot)lane;
    } else {
        const slot oldest = stacks->link[lane].above = stacks->link[freed].above;
        stacks->link[oldest].below = (slot)lane;
    }
    stacks->link[freed].below = stacks->spare.first;
    stacks->spare.first = freed;
    return &stacks->node[freed];
}
