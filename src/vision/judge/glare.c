#include "vision/judge/glare.h"

#include "base/macros.h"
#include "vision/find/edge.h"

enum { SIDES = 4 };
enum { LEAST_GLARE = 12 }; /* steps of grey above the usual paper */

static float side_contrast(const struct image *image, struct cell cell, int turns)
{
    for (int i = 0; i < turns; i++)
        cell = cell_turned(&cell);
    const struct cell next = {cell.centre + cell.across, cell.across, cell.down};
    const struct edge edge = edge_between(image, &cell, &next, BLEND_MEDIAN);
    return edge_contrast(&edge);
}

/* The contrast of the cell's second faintest side, since one alone may be badly printed. */
static float line_strength(const struct image *image, struct cell cell)
{
    float contrasts[SIDES];
    for (int side = 0; side < SIDES; side++)
        contrasts[side] = side_contrast(image, cell, side);
    return quantile(contrasts, SIDES, 1.0F / SIDES);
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

void doubt_glare(const struct seen_grid *grid, struct guesses *guesses)
{
    /* Print that keeps less than this share of its contrast is taken for the paper's grain. */
    const float least_left = 0.2F;
    const unsigned count = grid->size * grid->size;
    float lines[FINDING_CELLS], papers[FINDING_CELLS];
    for (unsigned i = 0; i < count; i++) {
        lines[i] = line_strength(grid->image, grid->cells[i]);
        papers[i] = guesses->cells[i].paper;
    }
    /* Both hold for a grid of which glare covers up to half. */
    const float usual_line = median(lines, count), usual_paper = quantile(papers, count, 0.4F);
    for (unsigned i = 0; i < count; i++) {
        struct guess *guess = &guesses->cells[i];
        if (guess_best(guess) || guess->paper < usual_paper + LEAST_GLARE)
            continue;
        if (line_strength(grid->image, grid->cells[i]) < least_left * usual_line ||
            (guesses->grainy && has_white_spot(grid->image, &grid->cells[i])))
            guess->odds[0] = 0;
    }
}

/* Looks along the line on one side of a row or a column, whose cells are `step` apart. Each line
 * is its own measure, since they differ in weight. */
static void doubt_breaks(const struct seen_grid *grid, struct guesses *guesses, unsigned first,
                         unsigned step, int side, bool is_frame)
{
    enum { FAINTEST_LINE = 12 }; /* in steps of grey */
    float contrasts[DIGITS], sorted[DIGITS];
    for (unsigned i = 0; i < grid->size; i++)
        contrasts[i] = sorted[i] = side_contrast(grid->image, grid->cells[first + i * step], side);
    const float usual = median(sorted, grid->size);
    for (unsigned i = 0; i < grid->size; i++) {
        struct guess *guess = &guesses->cells[first + i * step];
        if (guess_best(guess) || usual < FAINTEST_LINE || contrasts[i] > 0.2F * usual)
            continue;
        /* A close photograph often loses a stretch of the frame, and no digit with it. */
        if (is_frame)
            guess->obscured = true;
        else
            guess->odds[0] = 0;
    }
}

void doubt_covered(const struct seen_grid *grid, struct guesses *guesses)
{
    enum { RIGHT, BELOW, LEFT, ABOVE }; /* as cell_turned() comes to them */
    const unsigned size = grid->size;
    for (unsigned line = 0; line < size; line++) {
        doubt_breaks(grid, guesses, line, size, LEFT, line == 0);
        doubt_breaks(grid, guesses, line, size, RIGHT, line == size - 1);
        doubt_breaks(grid, guesses, line * size, 1, ABOVE, line == 0);
        doubt_breaks(grid, guesses, line * size, 1, BELOW, line == size - 1);
    }
}
