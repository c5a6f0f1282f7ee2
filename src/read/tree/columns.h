/*
 * JSON by columns, as in {"puzzle": [...], "solution": [...]}. No row is whole until the object
 * ends, so its lists are held, and then given out as rows.
 */
#pragma once

#include "read/syntax/syntax.h"
#include "read/tree/content.h"

enum { MOST_COLUMNS = 256, MOST_HELD_BYTES = 64 << 20 };

struct column {
    char name[MAX_NAME_BYTES];
    uint64_t serial; /* tells it from another of that name */
    struct held_value *first, *last;
    size_t count;
    enum holding holding; /* the most that any of its elements does */
    bool in_rows;         /* it is being given out */
};

struct columns {
    struct column items[MOST_COLUMNS];
    size_t count, bytes;
    struct arena memory;
    struct column *lead; /* of those that are being given out, the one with the puzzles */
    bool had_lead;
    bool overflowed; /* so what is held is only a part, whose rows may not match */
};

/* An element of a list has no key. There must be room. */
void columns_add(struct columns *columns, const struct column *column, struct span key,
                 struct span text, struct scanner *scanner);
bool columns_hold_puzzles(const struct columns *columns);
/* True if that is the key of the first row of a column of puzzles. */
bool columns_start_with(const struct columns *columns, struct span key);
/* Gives out what is held. False if the reading is full first, unless `regardless`. */
bool columns_release(struct columns *columns, bool regardless, struct scanner *scanner);

static inline bool columns_are_full(const struct columns *columns)
{
    return columns->count == MOST_COLUMNS || columns->bytes > MOST_HELD_BYTES;
}
