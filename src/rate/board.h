/*
 * A 9x9 grid with pencil marks, as a person solving it would keep it. Digits count from 0 here.
 * Units are numbered 0-8 for the rows, 9-17 for the columns and 18-26 for the boxes.
 */
#pragma once

#include "base/macros.h"
#include "grid/puzzle.h"

/* Bit c stands for cell c. */
typedef unsigned __int128 cell_set;
/* Nine bits: of digits, or of the places in a unit. */
typedef uint16_t nine_set;

enum { UNITS = 27, FIRST_COLUMN = 9, FIRST_BOX = 18, ALL_NINE = 0x1ff };

/* The same candidates, seen three ways. A filled cell has none. */
struct board {
    nine_set digits[81];
    nine_set places[UNITS][9]; /* [unit][digit] */
    cell_set cells[9];         /* [digit] */
    cell_set empty;
    const uint8_t *solution; /* only for the last resort, when no technique applies */
};

void board_init(struct board *board, const uint8_t *cells, const uint8_t *solution);
/* Keeps only the candidates that are among these marks, unless they are NULL. */
void board_restrict(struct board *board, const candidates *marks);
void board_place(struct board *board, unsigned cell, unsigned digit);
void board_remove(struct board *board, unsigned cell, unsigned digit);
/* The cells that share a unit with every one of `cells`. */
cell_set seen_by_all(cell_set cells);
/* The empty cells that have from `least` to `most` candidates. */
cell_set cells_with_candidates(const struct board *board, unsigned least, unsigned most);

// NOLINTBEGIN(bugprone-macro-parentheses): `cell` is declared here
#define EACH_CELL(cell, set)                                                    \
    for (cell_set left_##cell = (set); left_##cell; left_##cell = 0)            \
        for (unsigned cell; left_##cell && (cell = first_cell(left_##cell), 1); \
             left_##cell &= left_##cell - 1)
#define EACH_OF_NINE(i, set)                                                                   \
    for (unsigned left_##i = (set), i; left_##i && (i = (unsigned)__builtin_ctz(left_##i), 1); \
         left_##i &= left_##i - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline cell_set only_cell(unsigned cell)
{
    return (cell_set)1 << cell;
}

static inline unsigned first_cell(cell_set cells)
{
    return (unsigned)((uint64_t)cells ? __builtin_ctzll((uint64_t)cells)
                                      : 64 + __builtin_ctzll((uint64_t)(cells >> 64)));
}

static inline bool is_one_cell(cell_set cells)
{
    return cells && !(cells & (cells - 1));
}

static inline unsigned count_cells(cell_set cells)
{
    return (unsigned)(__builtin_popcountll((uint64_t)cells) +
                      __builtin_popcountll((uint64_t)(cells >> 64)));
}

static inline unsigned first_of_nine(unsigned set)
{
    return (unsigned)__builtin_ctz(set);
}

/* Without the call that a processor with no instruction for this would make. */
static inline unsigned size_of_nine(unsigned set)
{
    const uint64_t nibbles = 0x4332322132212110;
    return (unsigned)((nibbles >> 4 * (set & 15) & 15) + (nibbles >> 4 * (set >> 4 & 15) & 15)) +
           (set >> 8);
}

static inline unsigned unit_with(unsigned kind, unsigned cell)
{
    return 9 * kind + unit_of(CLASSIC_SHAPE, kind, cell);
}

static inline unsigned place_in(unsigned kind, unsigned cell)
{
    return kind == ROW ? cell % 9 : kind == COLUMN ? cell / 9 : cell / 9 % 3 * 3 + cell % 3;
}

static inline unsigned cell_at(unsigned unit, unsigned place)
{
    return cell_in(CLASSIC_SHAPE, unit / 9, unit % 9, place);
}

extern const cell_set cells_by_unit[UNITS], peers_by_cell[81];

static inline cell_set unit_cells(unsigned unit)
{
    return cells_by_unit[unit];
}

static inline cell_set cells_at(unsigned unit, unsigned places)
{
    cell_set cells = 0;
    EACH_OF_NINE (place, places)
        cells |= only_cell(cell_at(unit, place));
    return cells;
}

static inline cell_set peers_of(unsigned cell)
{
    return peers_by_cell[cell];
}

/* The unit of that kind that holds all these cells, or UNITS. */
static inline unsigned unit_around(unsigned kind, cell_set cells)
{
    const unsigned unit = unit_with(kind, first_cell(cells));
    return cells & ~unit_cells(unit) ? UNITS : unit;
}
