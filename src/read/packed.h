/* The commonest puzzle, 81 digits and blanks in a row, handled 16 characters at a time. */
#pragma once

#include "base/macros.h"
#include "grid/record.h"

enum { CLASSIC_CELLS = 81 };

typedef uint8_t chars16 __attribute__((vector_size(16), may_alias, aligned(1)));

static inline bool any_set(chars16 flags)
{
    typedef uint64_t words __attribute__((vector_size(16)));
    return ((words)flags)[0] | ((words)flags)[1];
}

static inline chars16 digits_and_blanks(chars16 c, char blank)
{
    /* With '9' moved to the top of the signed bytes, one comparison finds the digits. */
    typedef int8_t signed16 __attribute__((vector_size(16)));
    const signed16 moved = (signed16)(c + (INT8_MAX - '9'));
    return (chars16)((moved >= INT8_MAX - 9) | (c == (uint8_t)blank));
}

static inline bool is_packed_with(const char *text, char blank)
{
    chars16 good = ~(chars16){0};
    UNROLLED (i, 6)
        good &=
            digits_and_blanks(*(const chars16 *)(text + MIN(16 * i, CLASSIC_CELLS - 16)), blank);
    return !any_set(~good);
}

/* Those that are blanks whatever else the puzzle holds. */
static inline bool is_sure_blank(char c)
{
    return c == '.' || c == '_' || c == '*' || c == '-' || c == 'x';
}

/* True if the 81 characters at `text` are all digits, or one kind of blank. */
static inline bool is_packed_puzzle(const char *text)
{
    if (__builtin_expect(is_packed_with(text, '.'), true))
        return true;
    const char *blank = text;
    while (is_digit(*blank))
        blank++;
    /* With no digit at all, it is a ruled line. */
    return is_sure_blank(*blank) && is_packed_with(text, *blank) &&
           memcmp(text, text + 1, CLASSIC_CELLS - 1) != 0;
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
