/* What is to be solved: a grid's clues or candidates, and its rules. */
#pragma once

#include "grid/shape.h"

/* Bit v - 1 is set if the value v is possible. */
typedef uint32_t candidates;

/* How values are written: 1-9 then A-P, 0-F, or A-Y. */
enum __attribute__((packed)) alphabet { ALPHABET_USUAL, ALPHABET_HEX, ALPHABET_LETTERS };

/* Cells are read, and solutions written, in whole vectors: leave this much after the last. */
enum { CELLS_SLACK = 15 };

struct rules;

/* It owns none of the memory that it points to. */
struct puzzle {
    uint8_t *cells;               /* the clues, with 0 for a blank */
    const candidates *candidates; /* for each cell, what it may hold; NULL if anything */
    const struct rules *rules;    /* NULL for rows, columns and boxes alone */
    struct shape shape;
    enum alphabet alphabet;
};

/* Clues under the three rules, and nothing else. Whatever assumes that much asks here. */
static inline bool puzzle_is_classic(const struct puzzle *puzzle)
{
    return !puzzle->candidates && !puzzle->rules;
}

static inline bool puzzle_is_classic_9x9(const struct puzzle *puzzle)
{
    return puzzle->shape.size == 9 && puzzle_is_classic(puzzle);
}

static inline candidates every_value(struct shape shape)
{
    return (1U << shape.size) - 1;
}

/* Fills in, for each cell, the values that its own clue and candidates allow. */
void puzzle_candidates(const struct puzzle *puzzle, candidates *allowed);

/* The characters for the values from 1 up. */
const char *symbols_of(enum alphabet alphabet);
/* The character for a value; '.' for a blank. */
char symbol_for(enum alphabet alphabet, unsigned value);
