/*
 * A random classic solution of any size. This is not left to the engines: which of many solutions
 * they meet first depends on the kernel.
 */
#include "generate/kind.h"

struct filling {
    struct shape shape;
    uint8_t *cells;
    struct random *random;
    candidates all;
    unsigned tries_left;
    struct units {
        uint8_t row, column, box;
    } units[MAX_CELLS];
    candidates in_row[MAX_SIZE], in_column[MAX_SIZE], in_box[MAX_SIZE];
};

static candidates allowed_at(const struct filling *filling, unsigned cell)
{
    const struct units units = filling->units[cell];
    return filling->all & ~(filling->in_row[units.row] | filling->in_column[units.column] |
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

static bool fill_tightest_first(struct filling *filling, unsigned filled)
{
    if (filled == shape_cells(filling->shape))
        return true;
    const unsigned cell = tightest_blank(filling);
    for (candidates untried = allowed_at(filling, cell); untried && filling->tries_left;) {
        candidates rest = untried;
        for (unsigned skip = random_below(filling->random, count_of(untried)); skip; skip--)
            rest &= rest - 1;
        const candidates value = rest & -rest;
        filling->tries_left--;
        filling->cells[cell] = (uint8_t)(lowest_bit(value) + 1);
        toggle(filling, cell, value);
        if (fill_tightest_first(filling, filled + 1))
            return true;
        toggle(filling, cell, value);
        untried ^= value;
    }
    filling->cells[cell] = 0;
    return false;
}

/* For each set of up to nine bits: their positions, in four bits each, and above those their
 * number. */
enum { COUNT_SHIFT = 4 * 9 };
#define LISTED(set, bit) \
    ((uint64_t)((set) >> (bit)&1) * (bit) << 4 * __builtin_popcount((set) % (1U << (bit))))
#define LIST(set)                                                                         \
    (LISTED(set, 1) | LISTED(set, 2) | LISTED(set, 3) | LISTED(set, 4) | LISTED(set, 5) | \
     LISTED(set, 6) | LISTED(set, 7) | LISTED(set, 8) |                                   \
     (uint64_t)__builtin_popcount(set) << COUNT_SHIFT)
#define LISTS_4(n) LIST(n), LIST((n) + 1), LIST((n) + 2), LIST((n) + 3)
#define LISTS_16(n) LISTS_4(n), LISTS_4((n) + 4), LISTS_4((n) + 8), LISTS_4((n) + 12)
#define LISTS_64(n) LISTS_16(n), LISTS_16((n) + 16), LISTS_16((n) + 32), LISTS_16((n) + 48)
#define LISTS_256(n) LISTS_64(n), LISTS_64((n) + 64), LISTS_64((n) + 128), LISTS_64((n) + 192)
static const uint64_t bit_lists[] = {LISTS_256(0U), LISTS_256(256U)};

/* Reading order does for grids up to 9x9, and the puzzles of each seed depend on it. */
static void fill_in_order(struct filling *filling)
{
    const unsigned cells = shape_cells(filling->shape);
    struct random random = *filling->random;
    candidates left[81], chosen[81], untried = filling->all;
    for (unsigned cell = 0;;) {
        while (!untried && cell) {
            cell--;
            toggle(filling, cell, chosen[cell]);
            untried = left[cell];
        }
        const uint64_t list = bit_lists[untried];
        const unsigned bit =
            list >> 4 * random_below(&random, (unsigned)(list >> COUNT_SHIFT)) & 15;
        chosen[cell] = 1U << bit;
        left[cell] = untried ^ chosen[cell];
        toggle(filling, cell, chosen[cell]);
        if (++cell == cells)
            break;
        untried = allowed_at(filling, cell);
    }
    for (unsigned cell = 0; cell < cells; cell++)
        filling->cells[cell] = (uint8_t)(lowest_bit(chosen[cell]) + 1);
    *filling->random = random;
}

static enum drawing draw(struct puzzle *puzzle, struct workshop *workshop)
{
    const struct shape shape = puzzle->shape;
    struct filling filling = {shape, puzzle->cells, &workshop->random, every_value(shape),
                              /* A large grid that has gone wrong is quicker begun again. */
                              .tries_left = 4 * shape_cells(shape)};
    struct units *units = filling.units;
    for (uint8_t row = 0; row < shape.size; row++) {
        uint8_t box = (uint8_t)unit_of(shape, BOX, row * shape.size);
        for (uint8_t column = 0; column < shape.size; box++)
            for (unsigned i = 0; i < shape.box_columns; i++)
                *units++ = (struct units){row, column++, box};
    }
    if (shape.size > 9)
        return fill_tightest_first(&filling, 0) ? DRAWING_DONE : DRAWING_FAILED;
    fill_in_order(&filling);
    return DRAWING_DONE;
}

const struct kind kind_classic = {.rules = 0, .draw = draw};
