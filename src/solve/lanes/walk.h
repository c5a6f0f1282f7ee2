/* Depth-first search in every lane: each has a stack of nodes, and works on the top one. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "solve/lanes/kernel.h"

/* Every level decides one more cell. */
enum { MAX_DEPTH = 82 };

struct walk {
    struct node *top[MAX_LANES];
    struct node *bottom[MAX_LANES]; /* rises as the oldest branches are given away */
    struct lane_set busy;
    const struct kernel *kernel;
    unsigned effort; /* which passes a round makes: see walk.c */
    /* By depth first, so that shallow searches touch little of it. */
    struct node stack[MAX_DEPTH][MAX_LANES];
};

// NOLINTBEGIN(bugprone-macro-parentheses): `lane` is declared here
#define EACH_LANE(lane, set)                                                     \
    for (uint64_t word_ = 0; word_ < LANE_WORDS; word_++)                        \
        for (uint64_t left_ = (set).word[word_], lane;                           \
             left_ && (lane = 64 * word_ + (uint64_t)__builtin_ctzll(left_), 1); \
             left_ &= left_ - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline void lane_add(struct lane_set *set, uint64_t lane)
{
    set->word[lane / 64] |= 1ULL << lane % 64;
}

static inline void lane_remove(struct lane_set *set, uint64_t lane)
{
    set->word[lane / 64] &= ~(1ULL << lane % 64);
}

static inline bool lane_in(const struct lane_set *set, uint64_t lane)
{
    return set->word[lane / 64] >> lane % 64 & 1;
}

static inline bool no_lanes(const struct lane_set *set)
{
    return !(set->word[0] | set->word[1] | set->word[2] | set->word[3]);
}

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
    return walk->top[lane] = walk->bottom[lane] = &walk->stack[0][lane];
}

static inline bool walk_has_branch(const struct walk *walk, uint64_t lane)
{
    return walk->top[lane] != walk->bottom[lane];
}

/* Goes on with the lane's newest branch; false if it has none. */
static inline bool walk_backtrack(struct walk *walk, uint64_t lane)
{
    if (!walk_has_branch(walk, lane))
        return false;
    walk->top[lane] -= MAX_LANES;
    return true;
}

/* Takes away the lane's oldest branch, which is likely to be its largest. */
static inline const struct node *walk_take_branch(struct walk *walk, uint64_t lane)
{
    walk->bottom[lane] += MAX_LANES;
    return walk->bottom[lane] - MAX_LANES;
}

static inline unsigned chosen_cell(const struct node *node)
{
    return (node->choice >> 4) * 9U + (node->choice & 15U);
}

/* Leaves the cell only the lowest of its candidates `low`, and returns that. */
static inline uint8_t keep_lowest(struct node *node, unsigned cell, uint8_t low)
{
    node->nines[cell / 8] &= (uint8_t) ~(1U << cell % 8);
    return node->low[cell] = low & (uint8_t)-low;
}

/* The lane goes on with the chosen cell's lowest candidate; the others wait below it. */
static inline void walk_guess(struct walk *walk, uint64_t lane)
{
    struct node *others = walk->top[lane], *guess = walk->top[lane] += MAX_LANES;
    const unsigned cell = chosen_cell(others);
    const uint8_t low = others->low[cell];
    *guess = *others;
    others->low[cell] = low ^ keep_lowest(guess, cell, low);
}

/* In a mirrored node the other candidate has as many solutions as the lowest, so it need not be
 * tried. */
static inline void walk_guess_for_both(struct walk *walk, uint64_t lane)
{
    struct node *node = walk->top[lane];
    const unsigned cell = chosen_cell(node);
    keep_lowest(node, cell, node->low[cell]);
    node->doublings++;
}

static inline uint64_t walk_solutions(const struct walk *walk, uint64_t lane)
{
    return 1ULL << walk->top[lane]->doublings;
}

/* The fewer solutions must be seen, the more can be counted without being reached. */
enum interest {
    SEE_ALL,
    SEE_SOME, /* mirrored lanes are not among the stuck */
    SEE_NONE, /* and twins are among the solved instead, with their cells left open */
};

/* Runs a round, and keeps the outcome of the busy lanes. */
struct round_outcome walk_round(struct walk *walk, enum interest interest);

/* Gives the next spare branch of `donors` to an idle lane. Returns the donor, or -1 if none is
 * left. */
static inline int walk_steal(struct walk *walk, uint64_t thief, struct lane_set *donors)
{
    EACH_LANE (donor, *donors) {
        if (walk_has_branch(walk, donor)) {
            *walk_start(walk, thief) = *walk_take_branch(walk, donor);
            return (int)donor;
        }
        lane_remove(donors, donor);
    }
    return -1;
}
