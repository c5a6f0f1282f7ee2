/* Sets of lanes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_LANES = 512, LANE_WORDS = MAX_LANES / 64 };

/* Bit l % 64 of word l / 64 stands for lane l. */
struct lane_set {
    uint64_t word[LANE_WORDS];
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
    uint64_t any = 0;
    for (unsigned i = 0; i < LANE_WORDS; i++)
        any |= set->word[i];
    return !any;
}

static inline bool lanes_meet(const struct lane_set *a, const struct lane_set *b)
{
    uint64_t both = 0;
    for (unsigned i = 0; i < LANE_WORDS; i++)
        both |= a->word[i] & b->word[i];
    return both != 0;
}
