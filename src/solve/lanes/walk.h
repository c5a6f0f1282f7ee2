/* Depth-first search in every lane: each has a stack of nodes, and works on the top one. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "solve/lanes/lanes.h"

/* The guesses in one box leave at most 8 + 7 + ... + 1 branches waiting. */
enum { MAX_DEPTH = 9 * 36 + 1 };

struct walk {
    struct lanes_at_work lanes;
    struct node *bottom[MAX_LANES]; /* rises as the oldest branches are given away */
    struct lane_set busy;
    struct lane_set marked; /* lanes that point to their own marks, busy or not */
    const struct kernel *kernel;
    unsigned effort; /* which passes a round makes: see walk.c */
    struct node unused;
    struct marks no_marks, own_marks[MAX_LANES];
    /* By depth first, so that shallow searches touch little of it. */
    struct node stack[MAX_DEPTH][MAX_LANES];
};

static inline struct lane_set walk_idle_lanes(const struct walk *walk)
{
    struct lane_set idle = {0};
    for (unsigned i = 0; i < walk->kernel->lanes / 64; i++)
        idle.word[i] = ~walk->busy.word[i];
    return idle;
}

void walk_init(struct walk *walk, const struct kernel *kernel);

/* Makes an idle lane busy; the caller fills in the node. */
static inline struct node *walk_start(struct walk *walk, uint64_t lane)
{
    lane_add(&walk->busy, lane);
    if (lane_in(&walk->marked, lane)) {
        lane_remove(&walk->marked, lane);
        walk->lanes.marks[lane] = &walk->no_marks;
    }
    return walk->lanes.top[lane] = walk->bottom[lane] = &walk->stack[0][lane];
}

/* Makes an idle lane busy with a puzzle that may have pencil marks. */
void walk_start_from(struct walk *walk, uint64_t lane, const candidates allowed[81]);

static inline bool walk_has_branch(const struct walk *walk, uint64_t lane)
{
    return walk->lanes.top[lane] != walk->bottom[lane];
}

/* Goes on with the lane's newest branch; false if it has none. */
static inline bool walk_backtrack(struct walk *walk, uint64_t lane)
{
    if (!walk_has_branch(walk, lane))
        return false;
    walk->lanes.top[lane] -= MAX_LANES;
    return true;
}

/* Takes away the lane's oldest branch, which is likely to be its largest. */
static inline const struct node *walk_take_branch(struct walk *walk, uint64_t lane)
{
    walk->bottom[lane] += MAX_LANES;
    return walk->bottom[lane] - MAX_LANES;
}

static inline void walk_use_own_marks(struct walk *walk, uint64_t lane)
{
    lane_add(&walk->marked, lane);
    walk->lanes.marks[lane] = &walk->own_marks[lane];
}

/* The guesses that the lane has made since the last call. */
static inline uint32_t walk_take_guesses(struct walk *walk, uint64_t lane)
{
    const uint32_t guesses = walk->lanes.guesses[lane];
    walk->lanes.guesses[lane] = 0;
    return guesses;
}

static inline uint64_t walk_solutions(const struct walk *walk, uint64_t lane)
{
    return 1ULL << walk->lanes.top[lane]->doublings;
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
            *walk_start(walk, thief) = *walk_take_branch(walk, donor);
            if (lane_in(&walk->marked, donor)) {
                walk->own_marks[thief] = walk->own_marks[donor];
                walk_use_own_marks(walk, thief);
            }
            return (int)donor;
        }
        lane_remove(donors, donor);
    }
    return -1;
}
