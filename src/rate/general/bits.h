/* Sets of cells, and of digits, in a grid of any size. */
#pragma once

#include "base/macros.h"
#include "grid/shape.h"

/* Bit k stands for the k-th digit, or for the k-th cell of a house. Both count from 0. */
typedef uint32_t members;

static inline unsigned count_of(members set)
{
    return (unsigned)__builtin_popcount(set);
}

static inline unsigned first_of(members set)
{
    return (unsigned)__builtin_ctz(set);
}

static inline bool is_one(members set)
{
    return set && !(set & (set - 1));
}

enum { CELL_WORDS = (MAX_CELLS + 63) / 64, NO_CELL = 64 * CELL_WORDS };

struct cell_bits {
    uint64_t words[CELL_WORDS];
};

static inline bool bits_have(const struct cell_bits *set, unsigned cell)
{
    return set->words[cell / 64] >> cell % 64 & 1;
}

static inline void bits_add(struct cell_bits *set, unsigned cell)
{
    set->words[cell / 64] |= (uint64_t)1 << cell % 64;
}

static inline void bits_remove(struct cell_bits *set, unsigned cell)
{
    set->words[cell / 64] &= ~((uint64_t)1 << cell % 64);
}

static inline void bits_add_all(struct cell_bits *set, const struct cell_bits *others)
{
    for (unsigned i = 0; i < CELL_WORDS; i++)
        set->words[i] |= others->words[i];
}

static inline struct cell_bits bits_in_both(const struct cell_bits *a, const struct cell_bits *b)
{
    struct cell_bits both;
    for (unsigned i = 0; i < CELL_WORDS; i++)
        both.words[i] = a->words[i] & b->words[i];
    return both;
}

static inline struct cell_bits bits_without(const struct cell_bits *a, const struct cell_bits *b)
{
    struct cell_bits rest;
    for (unsigned i = 0; i < CELL_WORDS; i++)
        rest.words[i] = a->words[i] & ~b->words[i];
    return rest;
}

/* The first cell from `from` on, or NO_CELL. */
static inline unsigned bits_next(const struct cell_bits *set, unsigned from)
{
    uint64_t wanted = ~(uint64_t)0 << from % 64;
    for (unsigned i = from / 64; i < CELL_WORDS; i++, wanted = ~(uint64_t)0)
        if (set->words[i] & wanted)
            return 64 * i + (unsigned)__builtin_ctzll(set->words[i] & wanted);
    return NO_CELL;
}

static inline bool bits_any(const struct cell_bits *set)
{
    return bits_next(set, 0) != NO_CELL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `cell` is declared here
#define EACH_CELL_IN(cell, set) \
    for (unsigned cell = bits_next(set, 0); cell != NO_CELL; cell = bits_next(set, cell + 1))
// NOLINTEND(bugprone-macro-parentheses)
