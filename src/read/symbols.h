/*
 * A cell as it was written. What it means is known only once the whole puzzle has been seen: 0 may
 * be a blank or a value, and A may be 1, 10 or 11.
 */
#pragma once

#include "grid/records.h"

enum { SMALLEST_PUZZLE = MIN_SIZE * MIN_SIZE }; /* in cells */

/* 0 to 99 are numbers. */
typedef uint8_t symbol;
enum {
    SYMBOL_LETTER = 100, /* A, and so on to Z */
    SYMBOL_X = SYMBOL_LETTER + 'x' - 'a',
    SYMBOL_DOT = SYMBOL_LETTER + 26,
    SYMBOL_UNDERSCORE,
    SYMBOL_STAR,
    SYMBOL_DASH,
    SYMBOL_EMPTY, /* nothing at all, or a space */
    SYMBOL_NULL,  /* -1, null or None */
    SYMBOL_QUERY,
    SYMBOL_BAD,
};

/* A set of ways to write a blank. From BLANK_DOT on, the bits follow the symbols. */
typedef uint16_t blanks;
enum {
    BLANK_ZERO = 1,
    BLANK_X = 2,
    BLANK_DOT = 4,
    BLANK_EMPTY = 64,
    BLANK_NULL = 128,
    BLANK_QUERY = 256
};

static inline blanks blank_of(symbol s)
{
    if (s >= SYMBOL_DOT && s < SYMBOL_BAD)
        return (blanks)(BLANK_DOT << (s - SYMBOL_DOT));
    return s == 0 ? BLANK_ZERO : s == SYMBOL_X ? BLANK_X : 0;
}

static inline bool is_letter_symbol(symbol s)
{
    return s >= SYMBOL_LETTER && s < SYMBOL_DOT && s != SYMBOL_X;
}

/* In a run of labels. Many leave out the letter I, which looks like a 1. */
static inline bool label_follows(symbol s, symbol before)
{
    return s == before + 1 || (before == SYMBOL_LETTER + 'H' - 'A' && s == before + 2);
}

static inline symbol symbol_of_char(char c)
{
    extern const symbol symbols_by_char[256];
    return symbols_by_char[(uint8_t)c] ^ SYMBOL_BAD;
}

symbol symbol_of_word(struct span word);
/* The value that a symbol has in an alphabet; 0 for a blank, and over MAX_SIZE if it has none. */
unsigned symbol_value(symbol s, enum alphabet alphabet, unsigned size);

/* Cells on their way to a puzzle. Only the first MAX_CELLS are stored, but all are counted. */
struct symbols {
    size_t count;
    char bad[16]; /* the first that is no cell, made printable; "" if there is none */
    symbol items[MAX_CELLS];
};

static inline void symbols_clear(struct symbols *symbols)
{
    symbols->count = 0;
    symbols->bad[0] = '\0';
}

static inline size_t symbols_stored(const struct symbols *symbols)
{
    return MIN(symbols->count, MAX_CELLS);
}

/* Adds one cell. */
void symbols_add_word(struct symbols *symbols, struct span word);
/* Adds a cell for each character. */
void symbols_add_packed(struct symbols *symbols, struct span word);
/* Adds the cells of any text, apart or packed, in brackets, rows or borders. */
void symbols_add_text(struct symbols *symbols, struct span text);
