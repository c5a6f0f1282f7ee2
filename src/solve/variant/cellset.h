/* Sets of cells, and of a cell's values, in a grid of up to 16x16. */
#pragma once

#include "base/macros.h"
#include "grid/rules.h"

/* Bit v - 1 stands for the value v. */
typedef uint16_t values;

enum { CELLSET_WORDS = MAX_VARIANT_CELLS / 64 };

/* Cell c is bit c % 64 of word c / 64. */
struct cellset {
    uint64_t word[CELLSET_WORDS];
};

static inline uint64_t bit_in_word(unsigned index)
{
    return UINT64_C(1) << index % 64;
}

static inline bool cellset_has(const struct cellset *set, unsigned cell)
{
    return set->word[cell / 64] & bit_in_word(cell);
}

static inline void cellset_add(struct cellset *set, unsigned cell)
{
    set->word[cell / 64] |= bit_in_word(cell);
}

static inline void cellset_remove(struct cellset *set, unsigned cell)
{
    set->word[cell / 64] &= ~bit_in_word(cell);
}

static inline struct cellset cellset_of(const uint8_t *cells, unsigned count)
{
    struct cellset set = {{0}};
    for (unsigned i = 0; i < count; i++)
        cellset_add(&set, cells[i]);
    return set;
}

static inline struct cellset cellset_both(struct cellset a, struct cellset b)
{
    UNROLLED (w, CELLSET_WORDS)
        a.word[w] &= b.word[w];
    return a;
}

static inline struct cellset cellset_either(struct cellset a, struct cellset b)
{
    UNROLLED (w, CELLSET_WORDS)
        a.word[w] |= b.word[w];
    return a;
}

static inline struct cellset cellset_without(struct cellset a, struct cellset b)
{
    UNROLLED (w, CELLSET_WORDS)
        a.word[w] &= ~b.word[w];
    return a;
}

static inline bool cellset_is_empty(struct cellset set)
{
    return !(set.word[0] | set.word[1] | set.word[2] | set.word[3]);
}

/* Writes the cells in order, and returns how many there are. */
static inline unsigned cellset_list(struct cellset set, uint8_t *cells)
{
    unsigned count = 0;
    UNROLLED (w, CELLSET_WORDS)
        EACH_BIT (bit, set.word[w])
            cells[count++] = (uint8_t)(64 * (unsigned)w + bit);
    return count;
}

static inline unsigned value_bit(unsigned value)
{
    return 1U << (value - 1);
}

static inline int lowest_value(unsigned set)
{
    return __builtin_ctz(set) + 1;
}

static inline int highest_value(unsigned set)
{
    return 32 - __builtin_clz(set);
}

/* The values from 1 to `most`, which may be any number. */
static inline unsigned values_up_to(int most)
{
    const int count = most < 0 ? 0 : most > MAX_VARIANT_SIZE ? MAX_VARIANT_SIZE : most;
    return (1U << count) - 1;
}

/* Eight sets of values side by side. A comparison gives all ones in each lane where it is true. */
typedef values octet __attribute__((vector_size(16)));
enum { OCTET = 8, VALUE_OCTETS = MAX_VARIANT_SIZE / OCTET };

static inline unsigned octet_union(octet sets)
{
    typedef uint64_t halves __attribute__((vector_size(16)));
    uint64_t all = ((halves)sets)[0] | ((halves)sets)[1];
    all |= all >> 32;
    return (values)(all | all >> 16);
}
