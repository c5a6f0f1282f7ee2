#include "vision/find/squares.h"

#include <stdlib.h>

#include "vision/regions.h"
#include "vision/report.h"

enum { LEAST_SIDE = 7 };

struct finder {
    struct squares squares;
    struct regions regions;
};

/* The corner of the region's pixels that is farthest along `direction`. */
static point extreme(const struct regions *regions, const struct region *region, point direction)
{
    point best = 0;
    float farthest = -INFINITY;
    for (int i = region->first_run; i != NO_RUN; i = regions->runs[i].next) {
        const struct run *run = &regions->runs[i];
        const float x = (float)(crealf(direction) > 0 ? run->right : run->left);
        const float y = (float)(run->y + (cimagf(direction) > 0));
        const float distance = x * crealf(direction) + y * cimagf(direction);
        if (distance > farthest) {
            farthest = distance;
            best = x + y * I;
        }
    }
    return best;
}

/* From the middle of its box to its farthest pixel, which in a square is a corner. */
static point diagonal_of(const struct regions *regions, const struct region *region)
{
    const struct box *box = &region->box;
    point best = 0;
    float farthest = 0;
    for (int i = region->first_run; i != NO_RUN; i = regions->runs[i].next) {
        const struct run *run = &regions->runs[i];
        const int left = 2 * run->left - box->left - box->right;
        const int right = 2 * run->right - box->left - box->right;
        const float x = (float)(-left > right ? left : right);
        const float y = (float)(2 * run->y + 1 - box->top - box->bottom);
        if (x * x + y * y > farthest) {
            farthest = x * x + y * y;
            best = x + y * I;
        }
    }
    return best;
}

/* Whether the region bulges past the parallelogram's sides, as a disc would. */
static bool bulges(const struct regions *regions, const struct region *region, struct cell cell)
{
    for (int side = 0; side < 4; side++, cell = cell_turned(&cell)) {
        const point outmost = extreme(regions, region, -I * cell.down);
        if (crealf(cell_coordinates(&cell, outmost)) > 0.64F)
            return true;
    }
    return false;
}

/* Only its outline counts, since a digit leaves a hole in it or a notch. */
static bool fit_square(const struct regions *regions, const struct region *region,
                       struct cell *cell)
{
    const point diagonal = diagonal_of(regions, region);
    const point a = extreme(regions, region, diagonal), c = extreme(regions, region, -diagonal);
    const point b = extreme(regions, region, I * (a - c)),
                d = extreme(regions, region, I * (c - a));
    *cell = (struct cell){(a + b + c + d) / 4, (a - b + d - c) / 2, (a + b - c - d) / 2};
    const float area = cross(cell->across, cell->down);
    const float across = cabsf(cell->across), down = cabsf(cell->down);
    /* Large enough, mostly paper, and no more stretched, sheared or tapered than a tilted camera
     * makes a square. */
    return area >= LEAST_SIDE * LEAST_SIDE && (float)region->area > 0.4F * area &&
           MAX(across, down) < 1.7F * MIN(across, down) && area > 0.85F * across * down &&
           cabsf(a + c - b - d) < 0.35F * sqrtf(area) && !bulges(regions, region, *cell);
}

static void add_square(struct squares *squares, struct cell cell, float scale)
{
    if (squares->count == squares->capacity) {
        squares->capacity = 2 * squares->capacity + 256;
        squares->items =
            must_have(reallocarray(squares->items, squares->capacity, sizeof *squares->items));
    }
    for (int turn = 0; turn < 3 && crealf(cell.across) < fabsf(crealf(cell.down)); turn++)
        cell = cell_turned(&cell);
    squares->items[squares->count++] =
        (struct square){.inside = {cell.centre / scale, cell.across / scale, cell.down / scale}};
}

/* Paper is whatever has less than `threshold` of the lines' strength. */
static void add_squares(struct finder *finder, const struct image *strength, uint8_t threshold)
{
    struct image paper = image_create(strength->width, strength->height, strength->scale);
    const uint8_t *restrict from = strength->pixels;
    uint8_t *restrict to = paper.pixels;
    for (int i = 0, count = paper.width * paper.height; i < count; i++)
        to[i] = from[i] < threshold;
    regions_find(&finder->regions, &paper, BY_SIDES);
    for (int i = 0; i < finder->regions.count; i++) {
        const struct region *region = &finder->regions.items[i];
        const int width = region->box.right - region->box.left;
        const int height = region->box.bottom - region->box.top;
        struct cell cell;
        if (MIN(width, height) >= LEAST_SIDE && MAX(width, height) < 2 * MIN(width, height) &&
            fit_square(&finder->regions, region, &cell))
            add_square(&finder->squares, cell, paper.scale);
    }
    image_free(&paper);
}

/* Shows lines of any colour, and the borders of shaded cells. */
static struct image slopes_of(const struct image *image)
{
    const int width = image->width;
    const struct image slopes = image_create(width, image->height, image->scale);
    const uint8_t *restrict grey = image->pixels;
    uint8_t *restrict out = slopes.pixels;
    for (int i = width, end = width * (image->height - 1); i < end; i++) {
        const int slope = abs(grey[i + 1] - grey[i - 1]) + abs(grey[i + width] - grey[i - width]);
        out[i] = (uint8_t)MIN(slope, UINT8_MAX);
    }
    return slopes;
}

/* How much darker each pixel is than its surroundings. It shows blurred lines, and narrow cells. */
static struct image darkness_of(const struct image *image)
{
    const struct image darkness = image_blurred(image, 5);
    const uint8_t *restrict grey = image->pixels;
    uint8_t *restrict out = darkness.pixels;
    for (int i = 0, count = image->width * image->height; i < count; i++)
        out[i] = (uint8_t)(MAX(out[i], grey[i]) - grey[i]);
    return darkness;
}

/* No one threshold suits both faint lines and grainy paper, so each is tried. A cell that is found
 * several times does no harm. */
static void search_level(struct finder *finder, const struct image *image)
{
    static const uint8_t slope_thresholds[] = {3, 7, 18}, darkness_thresholds[] = {1, 3, 9};
    struct image smooth = image_blurred(image, 1);
    struct image slopes = slopes_of(&smooth), darkness = darkness_of(&smooth);
    for (size_t i = 0; i < COUNT_OF(slope_thresholds); i++) {
        add_squares(finder, &slopes, slope_thresholds[i]);
        add_squares(finder, &darkness, darkness_thresholds[i]);
    }
    image_free(&smooth);
    image_free(&slopes);
    image_free(&darkness);
}

/* In the smallest cells, smoothing would join a digit to the lines about it. */
static void search_unsmoothed(struct finder *finder, const struct image *image)
{
    struct image slopes = slopes_of(image);
    add_squares(finder, &slopes, 18);
    image_free(&slopes);
}

static float y_of(const struct square *square)
{
    return cimagf(square->inside.centre);
}

static int compare_heights(const void *a, const void *b)
{
    return (y_of(a) > y_of(b)) - (y_of(a) < y_of(b));
}

struct squares squares_find(const struct pyramid *pyramid)
{
    struct finder finder = {0};
    for (int level = 0; level < pyramid->count; level++)
        search_level(&finder, &pyramid->levels[level]);
    search_unsmoothed(&finder, &pyramid->levels[0]);
    regions_free(&finder.regions);
    if (finder.squares.items)
        qsort(finder.squares.items, finder.squares.count, sizeof(struct square), compare_heights);
    return finder.squares;
}

size_t squares_from(const struct squares *squares, float y)
{
    size_t low = 0;
    for (size_t high = squares->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (y_of(&squares->items[middle]) < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
