/* The commonest puzzle, 81 digits and blanks in a row, handled 16 characters at a time. */
#pragma once

#include "base/macros.h"
#include "grid/record.h"

typedef uint8_t chars16 __attribute__((vector_size(16), may_alias, aligned(1)));

/* True if the 81 characters at `text` are all digits or `blank`. */
static inline bool is_packed_puzzle(const char *text, char blank)
{
    typedef uint64_t words __attribute__((vector_size(16)));
    words good = ~(words){0};
    UNROLLED (i, 6) {
        const chars16 c = *(const chars16 *)(text + MIN(16 * i, 81 - 16));
        good &= (words)(((chars16)(c - '0') <= 9) | (c == (uint8_t)blank));
    }
    return (good[0] & good[1]) == UINT64_MAX;
}

/* Turns characters that is_packed_puzzle() has passed into the record's cells, in place. */
static inline void take_packed_puzzle(struct record *record, char *text)
{
    UNROLLED (i, 5) {
        const chars16 value = ((chars16 *)text)[i] - '0';
        ((chars16 *)text)[i] = value & (chars16)(value <= 9);
    }
    text[80] = (char)(is_digit(text[80]) ? text[80] - '0' : 0);
    record->puzzle.cells = (uint8_t *)text;
    record->puzzle.shape = CLASSIC_SHAPE;
}
