#include "vision/judge/overlay.h"

#include "base/macros.h"

struct view {
    const struct seen_grid *grid;
    const struct guesses *guesses;
};

/* The steps of grey by which a pale drawing differs from the paper, and noise does not. */
static float least_mark(const struct view *view)
{
    return 0.08F * view->guesses->ink + 3;
}

/* The share of the way from a cell's centre towards (x, y), from `start` on, that a line runs
 * along. */
static float share_lined(const struct view *view, unsigned index, int x, int y, float start)
{
    enum { STEPS = 10 };
    const struct cell *cell = &view->grid->cells[index];
    const struct image *image = view->grid->image;
    const point way = (float)x * cell->across + (float)y * cell->down, aside = I * way;
    /* A point is on a line if it differs from both its flanks. They must lie beyond the broadest
     * line, and stay clear of the cell's own borders, which close in towards a corner. */
    const float end = x && y ? 0.33F : 0.41F, flank = x && y ? 0.13F : 0.26F;
    int lined = 0;
    for (int step = 0; step < STEPS; step++) {
        const point place =
            cell->centre + (start + (end - start) * (float)step / (STEPS - 1)) * way;
        const float left = image_at(image, place - flank * aside);
        const float right = image_at(image, place + flank * aside);
        float ridge = 0;
        for (int shift = -2; shift <= 2; shift++) {
            const float grey = image_at(image, place + 0.015F * (float)shift * aside);
            ridge = MAX(ridge, MAX(MIN(left, right) - grey, grey - MAX(left, right)));
        }
        lined += ridge > least_mark(view);
    }
    return (float)lined / STEPS;
}

static bool holds_digit(const struct view *view, unsigned cell)
{
    const struct guess *guess = &view->guesses->cells[cell];
    return guess_best(guess) > 1 &&
           guess->odds[guess_best(guess)] > 0.5F; /* a line may pass for a 1 */
}

/* Whether a line runs from the cell on into its neighbour at (x, y). A digit hides its start. */
static bool is_linked(const struct view *view, int cell, int x, int y)
{
    const int size = (int)view->grid->size, column = cell % size + x, row = cell / size + y;
    const bool hidden = holds_digit(view, (unsigned)cell);
    /* Towards a corner, too little of a line shows past a digit. */
    if (MIN(row, column) < 0 || MAX(row, column) >= size || (hidden && x && y))
        return false;
    return share_lined(view, (unsigned)cell, x, y, hidden ? 0.3F : 0.03F) == 1 &&
           share_lined(view, (unsigned)(row * size + column), -x, -y, 0.3F) == 1;
}

/* The grey of a ring about the cell's centre, which passes inside a disc and mostly misses a digit.
 */
static float tone_of(const struct view *view, int index)
{
    enum { SAMPLES = 16 };
    float greys[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        const point at = 0.3F * cexpf(2 * (float)M_PI * (float)i / SAMPLES * I);
        greys[i] = image_at(view->grid->image,
                            cell_place(&view->grid->cells[index], crealf(at), cimagf(at)));
    }
    return quantile(greys, SAMPLES, 0.6F);
}

/* Whether a disc or a tint of its own makes the cell darker than its neighbours, or than all but
 * one. Neither a shadow nor a shaded box does that. */
static bool stands_out(const struct view *view, int cell)
{
    const int size = (int)view->grid->size, column = cell % size, row = cell / size;
    const float lighter = tone_of(view, cell) + least_mark(view);
    return (column > 0 && tone_of(view, cell - 1) > lighter) +
               (column < size - 1 && tone_of(view, cell + 1) > lighter) +
               (row > 0 && tone_of(view, cell - size) > lighter) +
               (row < size - 1 && tone_of(view, cell + size) > lighter) >=
           3;
}

/* A fold of the paper may follow the middle of one row or column, but has no thermometer's bulb. */
static enum lines find_lines(const struct view *view)
{
    const int size = (int)view->grid->size;
    unsigned links = 0, along_rows[9] = {0}, along_columns[9] = {0}, straight = 0;
    bool has_bulb = false;
    for (int cell = 0; cell < size * size; cell++)
        for (int way = 0; way < 9; way++) {
            const int x = way % 3 - 1, y = way / 3 - 1;
            if (!(x || y) || !is_linked(view, cell, x, y))
                continue;
            links++;
            has_bulb |= stands_out(view, cell) || stands_out(view, cell + y * size + x);
            along_rows[cell / size] += y == 0;
            along_columns[cell % size] += x == 0;
            straight = MAX(straight, MAX(along_rows[cell / size], along_columns[cell % size]));
        }
    if (links < 2) /* a line is found from both its ends */
        return NO_LINES;
    return view->guesses->grainy && links - straight < 2 && !has_bulb ? A_FOLD_OR_A_LINE
                                                                      : DRAWN_LINES;
}

/* Pencil marks may look like dashes, but then they do so off the diagonals too. */
static bool has_dashed_diagonal(const struct view *view, int slope)
{
    const unsigned size = view->grid->size;
    unsigned blanks[2] = {0}, dashed[2] = {0};
    for (unsigned cell = 0; cell < size * size; cell++) {
        const bool on = cell % size == (slope > 0 ? cell / size : size - 1 - cell / size);
        if (holds_digit(view, cell))
            continue;
        blanks[on]++;
        dashed[on] += share_lined(view, cell, slope, 1, 0) > 0.25F &&
                      share_lined(view, cell, -slope, -1, 0) > 0.25F;
    }
    return dashed[true] >= 3 && 5 * dashed[true] >= 4 * blanks[true] &&
           8 * dashed[false] < blanks[false];
}

struct overlay find_overlay(const struct seen_grid *grid, const struct guesses *guesses)
{
    const struct view view = {grid, guesses};
    const bool dashed = has_dashed_diagonal(&view, 1) || has_dashed_diagonal(&view, -1);
    struct overlay overlay = {.lines = dashed ? DRAWN_LINES : find_lines(&view)};
    for (unsigned cell = 0; cell < grid->size * grid->size; cell++)
        overlay.spots += stands_out(&view, (int)cell);
    return overlay;
}
