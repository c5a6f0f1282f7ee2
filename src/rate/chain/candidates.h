/* Sets of candidates, by the numbers that a graph gives them. */
#pragma once

#include <stdbool.h>

#include "base/macros.h"

/* A 17-clue puzzle begins with about 300, and has lost many by the time it needs a chain. */
enum { MAX_CANDIDATES = 384, SET_WORDS = MAX_CANDIDATES / 64, SET_VECTORS = SET_WORDS / 2 };

typedef uint64_t word_pair __attribute__((vector_size(16)));

typedef union {
    word_pair vectors[SET_VECTORS];
    uint64_t words[SET_WORDS];
} candidate_set;

_Static_assert(_Alignof(candidate_set) <= _Alignof(max_align_t), "malloc can hold one");

#define NO_CANDIDATES ((candidate_set){.words = {0}})

/* A nest of loops, so `break` does not leave it. */
// NOLINTBEGIN(bugprone-macro-parentheses): `each` is declared here
#define EACH_CANDIDATE(each, set)                                                      \
    for (candidate_set all_##each = (set), *once_##each = &all_##each; once_##each;    \
         once_##each = NULL)                                                           \
        for (unsigned words_##each = set_used_words(&all_##each), each; words_##each;  \
             words_##each &= words_##each - 1)                                         \
            for (uint64_t left_##each = all_##each.words[__builtin_ctz(words_##each)]; \
                 left_##each && (each = (unsigned)(64 * __builtin_ctz(words_##each) +  \
                                                   __builtin_ctzll(left_##each)),      \
                                1);                                                    \
                 left_##each &= left_##each - 1)
// NOLINTEND(bugprone-macro-parentheses)

ALWAYS_INLINE unsigned set_used_words(const candidate_set *set)
{
    unsigned used = 0;
    UNROLLED (i, SET_WORDS)
        used |= (unsigned)(set->words[i] != 0) << i;
    return used;
}

ALWAYS_INLINE bool set_has(const candidate_set *set, unsigned candidate)
{
    return set->words[candidate / 64] >> candidate % 64 & 1;
}

ALWAYS_INLINE void set_add(candidate_set *set, unsigned candidate)
{
    set->words[candidate / 64] |= 1ULL << candidate % 64;
}

ALWAYS_INLINE candidate_set set_or(candidate_set a, candidate_set b)
{
    UNROLLED (i, SET_VECTORS)
        a.vectors[i] |= b.vectors[i];
    return a;
}

ALWAYS_INLINE candidate_set set_and(candidate_set a, candidate_set b)
{
    UNROLLED (i, SET_VECTORS)
        a.vectors[i] &= b.vectors[i];
    return a;
}

ALWAYS_INLINE candidate_set set_minus(candidate_set a, candidate_set b)
{
    UNROLLED (i, SET_VECTORS)
        a.vectors[i] &= ~b.vectors[i];
    return a;
}

ALWAYS_INLINE bool set_is_empty(candidate_set set)
{
    word_pair any = {0};
    UNROLLED (i, SET_VECTORS)
        any |= set.vectors[i];
    return !(any[0] | any[1]);
}

/* Adds the bits in ever wider fields, since not every processor has an instruction for this. */
ALWAYS_INLINE unsigned set_size(candidate_set set)
{
    word_pair nibbles = {0};
    UNROLLED (i, SET_VECTORS) {
        const word_pair pairs = set.vectors[i] - (set.vectors[i] >> 1 & 0x5555555555555555);
        nibbles += (pairs & 0x3333333333333333) + (pairs >> 2 & 0x3333333333333333);
    }
    const word_pair bytes = (nibbles & 0x0f0f0f0f0f0f0f0f) + (nibbles >> 4 & 0x0f0f0f0f0f0f0f0f);
    const uint64_t sum = bytes[0] + bytes[1];
    return (unsigned)(((sum + (sum >> 8)) & 0x00ff00ff00ff00ff) * 0x0001000100010001 >> 48);
}
