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

/*
 * Freed slots form lists, each for its own share of the lanes. With only one, every push would have
 * to wait for the link that the push before it is loading.
 */
enum { SPARE_LISTS = 16 };

struct stacks {
    slot spare[SPARE_LISTS]; /* the first of each, or NO_SLOT */
    slot untouched;          /* this one and all after it */
    slot top[MAX_LANES];
    struct {
        slot below; /* of a spare slot, the next */
        slot above;
    } link[SLOTS];
    struct node node[SLOTS];
};

static inline void stacks_init(struct stacks *stacks)
{
    memset(stacks->spare, NO_SLOT, sizeof stacks->spare);
    stacks->untouched = MAX_LANES;
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        stacks->top[lane] = (slot)lane;
}

static inline bool stack_is_empty(const struct stacks *stacks, uint64_t lane)
{
    return stacks->top[lane] == lane;
}

/* Frees the lane's slots from `newest` down to `oldest`. */
static inline void free_slots(struct stacks *stacks, uint64_t lane, slot newest, slot oldest)
{
    stacks->link[oldest].below = stacks->spare[lane % SPARE_LISTS];
    stacks->spare[lane % SPARE_LISTS] = newest;
}

static inline struct node *stack_push(struct stacks *stacks, uint64_t lane)
{
    slot *spare = &stacks->spare[lane % SPARE_LISTS], taken = *spare;
    if (__builtin_expect(taken == NO_SLOT, false))
        taken = stacks->untouched++;
    else
        *spare = stacks->link[taken].below;
    const slot below = stacks->link[taken].below = stacks->top[lane];
    stacks->link[below].above = stacks->top[lane] = taken;
    return &stacks->node[taken];
}

static inline void stack_pop(struct stacks *stacks, uint64_t lane)
{
    const slot freed = stacks->top[lane];
    stacks->top[lane] = stacks->link[freed].below;
    free_slots(stacks, lane, freed, freed);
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
    free_slots(stacks, lane, stacks->top[lane], stack_oldest(stacks, lane));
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
    free_slots(stacks, lane, freed, freed);
    return &stacks->node[freed];
}
