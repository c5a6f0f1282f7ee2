/*
 * A random classic solution of any size. This is not left to the engines: which of many solutions
 * they meet first depends on the kernel.
 */
#include "generate/kind.h"

struct filling {
    struct shape shape;
    uint8_t *cells;
    struct random *random;
    uint64_t tries_left;
    struct units {
        uint8_t row, column, box;
    } units[MAX_CELLS];
    candidates in_row[MAX_SIZE], in_column[MAX_SIZE], in_box[MAX_SIZE];
};

static candidates allowed_at(const struct filling *filling, unsigned cell)
{
    const struct units units = filling->units[cell];
    return every_value(filling->shape) &
           ~(filling->in_row[units.row] | filling->in_column[units.column] |
             filling->in_box[units.box]);
}

static void toggle(struct filling *filling, unsigned cell, candidates value)
{
    const struct units units = filling->units[cell];
    filling->in_row[units.row] ^= value;
    filling->in_column[units.column] ^= value;
    filling->in_box[units.box] ^= value;
}

static unsigned count_of(candidates values)
{
    unsigned count = 0;
    for (; values; values &= values - 1)
        count++;
    return count;
}

/* Reading order does for small grids, and the puzzles of each 9x9 seed depend on it. */
static bool fills_in_order(struct shape shape)
{
    return shape.size <= 9;
}

static unsigned tightest_blank(const struct filling *filling)
{
    unsigned best = 0, fewest = UINT32_MAX;
    for (unsigned cell = 0; cell < shape_cells(filling->shape) && fewest > 1; cell++) {
        const unsigned count =
            filling->cells[cell] ? UINT32_MAX : count_of(allowed_at(filling, cell));
        if (count < fewest) {
            fewest = count;
            best = cell;
        }
    }
    return best;
}

static bool fill(struct filling *filling, unsigned filled)
{
    if (filled == shape_cells(filling->shape))
        return true;
    const unsigned cell = fills_in_order(filling->shape) ? filled : tightest_blank(filling);
    for (candidates untried = allowed_at(filling, cell); untried && filling->tries_left;) {
        candidates rest = untried;
        for (unsigned skip = random_below(filling->random, count_of(untried)); skip; skip--)
            rest &= rest - 1;
        const candidates value = rest & -rest;
        filling->tries_left--;
        filling->cells[cell] = (uint8_t)(lowest_bit(value) + 1);
        toggle(filling, cell, value);
        if (fill(filling, filled + 1))
            return true;
        toggle(filling, cell, value);
        untried ^= value;
    }
    filling->cells[cell] = 0;
    return false;
}

static enum drawing draw(struct puzzle *puzzle, struct workshop *workshop)
{
    const struct shape shape = puzzle->shape;
    struct filling filling = {shape, puzzle->cells, &workshop->random,
                              /* A large grid that has gone wrong is quicker begun again. */
                              .tries_left =
                                  fills_in_order(shape) ? UINT64_MAX : 4 * shape_cells(shape)};
    struct units *units = filling.units;
    for (uint8_t row = 0; row < shape.size; row++) {
        uint8_t box = (uint8_t)unit_of(shape, BOX, row * shape.size);
        for (uint8_t column = 0; column < shape.size; box++)
            for (unsigned i = 0; i < shape.box_columns; i++)
                *units++ = (struct units){row, column++, box};
    }
    return fill(&filling, 0) ? DRAWING_DONE : DRAWING_FAILED;
}

const struct kind kind_classic = {.rules = 0, .draw = draw};
