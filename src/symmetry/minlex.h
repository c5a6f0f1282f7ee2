/*
 * The search for a canonical form, a row at a time. Only the layouts that give the least rows so
 * far are carried on. Columns that have been blank so far are left in no particular order, and are
 * sorted by the first row that tells them apart.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/*
 * Something for each position of a row, with the first highest, so that rows compare as numbers:
 *
 *     bit       35   31   27   23   19   15   11    7    3  0
 *     position |  0 |  1 |  2 |  3 |  4 |  5 |  6 |  7 |  8 |
 *              |    stack 0   |    stack 1   |    stack 2   |
 */
typedef uint64_t nibbles;

#define EVERY_POSITION ((nibbles)0x111111111)

enum {
    LINES = 18, /* the rows, then the columns, which are the rows of the transposed grid */
    ROWS = 0x1ff,
    COLUMNS = ROWS << 9,
    /* Stands for a digit that has no name yet. It will get the next, so it sorts after all. */
    UNNAMED = 15,
    FRONTIER_CAPACITY = 32,
};

#define NO_NAMES ((uint64_t)0xfffffffff0)

/* The band of a row, or the stack of a column; quicker than dividing. */
static const uint8_t third_of[9] = {0, 0, 0, 1, 1, 1, 2, 2, 2};

/* A transform of which the first rows are chosen. */
struct layout {
    nibbles columns;  /* which column stands at each position */
    uint64_t names;   /* what digit d is renamed to, at bit 4d; a blank stays 0 */
    uint32_t left;    /* the lines that are still to be placed */
    uint32_t choices; /* those of them that may come next */
};

/* Layouts that all give the same first `depth` rows. */
struct frontier {
    unsigned depth, named, count;
    nibbles blank; /* 1 at the positions that are blank in all those rows, and so may still move */
    struct layout layouts[FRONTIER_CAPACITY];
};

struct minlex {
    uint8_t lines[LINES][9]; /* four times each digit, which is where its name is found */
    bool repeats;            /* some line has a digit twice; no position may then be `blank` */
    unsigned depth;          /* how many rows of `least` are known */
    nibbles least[9];        /* with each digit UNNAMED where it first appears */
    uint32_t transforms;     /* how many give `least` */
};

/* Follows the frontier's layouts to their ends, and leaves it empty. */
void minlex_search(struct minlex *search, struct frontier *frontier);

static inline void minlex_add(struct minlex *search, struct frontier *frontier,
                              struct layout layout)
{
    if (frontier->count == FRONTIER_CAPACITY)
        minlex_search(search, frontier);
    frontier->layouts[frontier->count++] = layout;
}

/* Leaves the layouts alone: clearing them would cost as much as a search. */
static inline void frontier_init(struct frontier *frontier, unsigned depth, unsigned named,
                                 nibbles blank)
{
    frontier->depth = depth;
    frontier->named = named;
    frontier->count = 0;
    frontier->blank = blank;
}

static inline unsigned nibble_at(uint64_t word, uint64_t bit)
{
    return word >> bit & 15;
}

static inline uint64_t with_name(uint64_t names, unsigned digit_bit, unsigned name)
{
    return names ^ (uint64_t)(UNNAMED ^ name) << digit_bit;
}

/* 1 at each position that holds UNNAMED; no name has both of these bits. */
static inline nibbles unnamed_in(nibbles row)
{
    return row >> 3 & row >> 2 & EVERY_POSITION;
}
