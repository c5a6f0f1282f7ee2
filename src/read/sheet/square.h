/* A place on a sheet where a grid might stand, and what its cells say for or against that. */
#pragma once

#include "read/sheet/window.h"

struct square {
    int64_t top;
    int left, size;
    /* The rest is set by square_fits(). */
    int empty_rows, empty_columns; /* at its edges */
    int marks;
    bool has_gaps;     /* some row or column of it is empty */
    bool starts_alone; /* with one mark over an empty row, as a number in a title would */
    bool touches;      /* marks, in the row under it */
};

static inline struct area square_area(const struct square *square)
{
    return (struct area){square->top, square->top + square->size, square->left,
                         square->left + square->size};
}

/* A small grid that is shifted by a cell, or made of other grids' pieces, too often looks sound. */
static inline bool is_small(const struct square *square)
{
    return square->size < 8;
}

/* As against 10, 14 and the like, which are more often a grid with its labels or a slip. */
bool is_usual_size(int size);

/*
 * True if it lies on free cells of the block, no mark touches its sides, and its marks and values
 * are spread as a puzzle's are. A puzzle with one solution cannot have two empty rows or columns at
 * an edge, or lack two values, for those could be swapped. One whose blanks are written out has no
 * empty row or column at all. In a large grid, one value that is too large is a slip.
 */
bool square_fits(const struct window *window, struct square *square);

/* `box` serves if it has the square's size. */
bool square_clashes(const struct window *window, const struct square *square, struct shape box);

enum solutions { SOLUTIONS_NONE, SOLUTIONS_ONE, SOLUTIONS_SEVERAL, SOLUTIONS_NO_MEMORY };

/* Over 9x9, or if it takes long to tell, any grid that has no clash is said to have several. */
enum solutions square_solutions(const struct window *window, const struct square *square,
                                struct shape box);
