/*
 * A variant's rules, as its setter stated them: regions, and a list of named rules. No value may
 * repeat in a row or a column under any of them. docs/variants.md says what each means.
 */
#pragma once

#include "base/arena.h"
#include "base/text.h"
#include "grid/named_rules.h"
#include "grid/puzzle.h"

enum {
    MAX_VARIANT_SIZE = 16, /* so that a cell's number fits in a byte */
    MAX_VARIANT_CELLS = MAX_VARIANT_SIZE * MAX_VARIANT_SIZE,
    MAX_RULES = 2000,
    MAX_CELLS_IN_RULES = 8000,              /* of all together */
    MAX_RULE_CELLS = 2 * MAX_VARIANT_CELLS, /* a line may cross itself */
    MAX_RULE_VALUE = 9999,
    MAX_BULB_CELLS = 3,
    QUADRUPLE_DIGITS = 4,
    NO_REGION = UINT8_MAX,
};

struct offset {
    int8_t rows, columns;
};

/* The kind's layout says which of these are used. */
struct rule {
    const uint8_t *cells;
    uint16_t count, head;
    uint16_t value;
    enum rule_kind kind;
    struct offset step;
    uint8_t digits[QUADRUPLE_DIGITS]; /* 0 for each that is unused */
};

struct rules {
    /*
     * NULL for the shape's boxes. Else each cell's region, below the grid's size, or NO_REGION.
     * A region has as many cells as a row, or none. A grid of prime size has its rows for boxes.
     */
    const uint8_t *regions;
    struct rule *items;
    unsigned count, capacity;
};

/* These take their memory from the arena, and give NULL or false if it has run out. */
struct rules *rules_new(struct arena *arena);
/* A copy that shares nothing with the original. */
struct rules *rules_copy(struct arena *arena, const struct rules *original, struct shape shape);
/* Adds the rule, with a copy of its cells. */
bool rules_add(struct arena *arena, struct rules *rules, struct rule rule);
/* Copies the regions, unless they are the shape's boxes. */
bool rules_set_regions(struct arena *arena, struct rules *rules, struct shape shape,
                       const uint8_t *regions);

/* The rest also take NULL, the classic rules. */
bool rules_have(const struct rules *rules, enum rule_kind kind);
/* Adds the name of each kind that the puzzle has, with commas between; nothing if it is classic. */
void puzzle_name_rules(const struct puzzle *puzzle, struct text *names);

static inline unsigned region_of(const struct rules *rules, struct shape shape, unsigned cell)
{
    return rules && rules->regions ? rules->regions[cell] : unit_of(shape, BOX, cell);
}

/* The cell at that offset from another, or -1 if that is off the grid. */
static inline int cell_at_offset(struct shape shape, unsigned cell, struct offset offset)
{
    const int size = shape.size;
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a grid that has a cell has a size
    const int row = (int)cell / size + offset.rows, column = (int)cell % size + offset.columns;
    return row < 0 || row >= size || column < 0 || column >= size ? -1 : row * size + column;
}
