#include "vision/judge/glare.h"

#include <string.h>

#include "base/macros.h"
#include "vision/find/edge.h"

enum { SIDES = 4 };
enum { LEAST_GLARE = 12 }; /* steps of grey above the usual paper */

/* The contrast of the line on each side of each cell. */
struct sides {
    float of[FINDING_CELLS][SIDES];
};

static void measure_sides(const struct seen_grid *grid, struct sides *sides)
{
    for (unsigned i = 0; i < grid->size * grid->size; i++) {
        struct cell cell = grid->cells[i];
        for (int side = 0; side < SIDES; side++, cell = cell_turned(&cell)) {
            const struct cell next = {cell.centre + cell.across, cell.across, cell.down};
            const struct edge edge = edge_between(grid->image, &cell, &next, BLEND_MEDIAN);
            sides->of[i][side] = edge_contrast(&edge);
        }
    }
}

/* The contrast of the cell's second faintest side, since one alone may be badly printed. */
static float line_strength(const struct sides *sides, unsigned cell)
{
    float sorted[SIDES];
    memcpy(sorted, sides->of[cell], sizeof sorted);
    return quantile(sorted, SIDES, 1.0F / SIDES);
}

/* A spot of glare that is smaller than the cell: as white as can be in the middle, and not all
 * over.
 */
static bool has_white_spot(const struct image *image, const struct cell *cell)
{
    enum { WHITE = 250, LEAST_FALL = 20 };
    float corners[SIDES];
    for (int i = 0; i < SIDES; i++)
        corners[i] =
            image_at(image, cell_place(cell, i % 2 ? 0.38F : -0.38F, i < 2 ? -0.38F : 0.38F));
    const float middle = image_at(image, cell->centre);
    return middle >= WHITE && median(corners, SIDES) < middle - LEAST_FALL;
}

static void doubt_glare(const struct seen_grid *grid, const struct sides *sides,
                        struct guesses *guesses)
{
    /* Print that keeps less than this share of its contrast is taken for the paper's grain. */
    const float least_left = 0.2F;
    const unsigned count = grid->size * grid->size;
    float lines[FINDING_CELLS], papers[FINDING_CELLS];
    for (unsigned i = 0; i < count; i++) {
        lines[i] = line_strength(sides, i);
        papers[i] = guesses->cells[i].paper;
    }
    /* Both hold for a grid of which glare covers up to half. */
    const float usual_line = median(lines, count), usual_paper = quantile(papers, count, 0.4F);
    for (unsigned i = 0; i < count; i++) {
        struct guess *guess = &guesses->cells[i];
        if (guess_best(guess) || guess->paper < usual_paper + LEAST_GLARE)
            continue;
        if (line_strength(sides, i) < least_left * usual_line ||
            (guesses->grainy && has_white_spot(grid->image, &grid->cells[i])))
            guess->odds[0] = 0;
    }
}

/* Looks along the line on one side of a row or a column, whose cells are `step` apart. Each line
 * is its own measure, since they differ in weight. */
static void doubt_breaks(const struct seen_grid *grid, const struct sides *sides,
                         struct guesses *guesses, unsigned first, unsigned step, int side,
                         bool is_frame)
{
    enum { FAINTEST_LINE = 12 }; /* in steps of grey */
    float sorted[DIGITS];
    for (unsigned i = 0; i < grid->size; i++)
        sorted[i] = sides->of[first + i * step][side];
    const float usual = median(sorted, grid->size);
    for (unsigned i = 0; i < grid->size; i++) {
        const unsigned cell = first + i * step;
        struct guess *guess = &guesses->cells[cell];
        if (guess_best(guess) || usual < FAINTEST_LINE || sides->of[cell][side] > 0.2F * usual)
            continue;
        /* A close photograph often loses a stretch of the frame, and no digit with it. */
        if (is_frame)
            guess->obscured = true;
        else
            guess->odds[0] = 0;
    }
}

/* A thumb or a menu shows as a break in a line beside the cell. */
static void doubt_covered(const struct seen_grid *grid, const struct sides *sides,
                          struct guesses *guesses)
{
    enum { RIGHT, BELOW, LEFT, ABOVE }; /* as cell_turned() comes to them */
    const unsigned size = grid->size;
    for (unsigned line = 0; line < size; line++) {
        doubt_breaks(grid, sides, guesses, line, size, LEFT, line == 0);
        doubt_breaks(grid, sides, guesses, line, size, RIGHT, line == size - 1);
        doubt_breaks(grid, sides, guesses, line * size, 1, ABOVE, line == 0);
        doubt_breaks(grid, sides, guesses, line * size, 1, BELOW, line == size - 1);
    }
}

void doubt_hidden(const struct seen_grid *grid, struct guesses *guesses)
{
    struct sides sides = {0};
    measure_sides(grid, &sides);
    doubt_glare(grid, &sides, guesses);
    doubt_covered(grid, &sides, guesses);
}
