/* Depth-first search in every lane: each works on one node, and has a stack of waiting ones. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "solve/lanes/lanes.h"

struct walk {
    const struct kernel *kernel;
    unsigned effort; /* which passes a round makes: see walk.c */
    struct lanes_at_work lanes;
};

void walk_init(struct walk *walk, const struct kernel *kernel);

static inline struct lane_set walk_idle_lanes(const struct walk *walk)
{
    struct lane_set idle = {0};
    for (unsigned i = 0; i < walk->kernel->lanes / 64; i++)
        idle.word[i] = ~walk->lanes.busy.word[i];
    return idle;
}

static inline void walk_occupy(struct walk *walk, uint64_t lane)
{
    lane_add(&walk->lanes.busy, lane);
    stack_clear(&walk->lanes.stacks, lane);
}

/* NULL is for none. */
static inline void walk_set_marks(struct walk *walk, uint64_t lane, const struct marks *marks)
{
    struct lanes_at_work *lanes = &walk->lanes;
    if (lane_in(&lanes->marked, lane) ? marks && !memcmp(&lanes->marks[lane], marks, sizeof *marks)
                                      : !marks)
        return;
    lanes->marks_changed = true;
    lane_remove(&lanes->marked, lane);
    if (marks) {
        lanes->marks[lane] = *marks;
        lane_add(&lanes->marked, lane);
    }
}

/* These two make an idle lane busy, with clues alone or with pencil marks too. */
static inline void walk_start(struct walk *walk, uint64_t lane, const uint8_t *cells)
{
    walk_occupy(walk, lane);
    walk_set_marks(walk, lane, NULL);
    walk->kernel->put_clues(&walk->lanes, lane, cells);
}
void walk_start_from(struct walk *walk, uint64_t lane, const candidates allowed[81]);

static inline bool walk_has_branch(const struct walk *walk, uint64_t lane)
{
    return !stack_is_empty(&walk->lanes.stacks, lane);
}

/* Goes on with the lane's newest branch; false if it has none. */
static inline bool walk_backtrack(struct walk *walk, uint64_t lane)
{
    if (!walk_has_branch(walk, lane))
        return false;
    walk->kernel->backtrack(&walk->lanes, lane);
    return true;
}

/* Of a lane that has a branch. The oldest is likely to be the largest. */
static inline const struct node *walk_oldest_branch(const struct walk *walk, uint64_t lane)
{
    return &walk->lanes.stacks.node[stack_oldest(&walk->lanes.stacks, lane)];
}

/* The guesses that the lane has made since the last call. */
static inline uint32_t walk_take_guesses(struct walk *walk, uint64_t lane)
{
    const uint32_t guesses = walk->lanes.guesses[lane];
    walk->lanes.guesses[lane] = 0;
    return guesses;
}

static inline size_t doublings_in_sheet(const struct walk *walk, uint64_t lane)
{
    return walk->lanes.offset[lane] +
           sheet_offset(walk->kernel->lanes, 0, offsetof(struct node, doublings));
}

static inline uint64_t walk_solutions(const struct walk *walk, uint64_t lane)
{
    return 1ULL << walk->lanes.sheet[doublings_in_sheet(walk, lane)];
}

/* The fewer solutions must be seen, the more can be counted without being reached. */
enum interest {
    SEE_ALL,
    SEE_SOME, /* mirrored lanes are not among the stuck */
    SEE_NONE, /* and twins are among the solved instead, with their cells left open */
};

/* Runs a round, and branches in the lanes that are stuck. Returns the outcome of the busy ones. */
struct round_outcome walk_round(struct walk *walk, enum interest interest);

/* Gives the next spare branch of `donors` to an idle lane. Returns the donor, or -1 if none is
 * left. */
static inline int walk_steal(struct walk *walk, uint64_t thief, struct lane_set *donors)
{
    EACH_LANE (donor, *donors) {
        if (walk_has_branch(walk, donor)) {
            walk_occupy(walk, thief);
            struct stacks *stacks = &walk->lanes.stacks;
            const struct node branch = *stack_take_oldest(stacks, donor);
            *stack_push(stacks, thief) = branch;
            walk->kernel->backtrack(&walk->lanes, thief);
            walk_set_marks(walk, thief,
                           lane_in(&walk->lanes.marked, donor) ? &walk->lanes.marks[donor] : NULL);
            return (int)donor;
        }
        lane_remove(donors, donor);
    }
    return -1;
}
