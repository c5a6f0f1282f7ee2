#include "vision/judge/marks.h"

#include <string.h>

#include "base/macros.h"

/* In pixels from the patch's sides: the rim belongs to the lines, and every digit enters the core.
 */
enum { RIM = 3, CORE = 14 };

static float coordinate(int pixel)
{
    return ((float)pixel + 0.5F) / PATCH - 0.5F;
}

/* No digit is as broad as twice this. The light is judged as far about the cell. */
enum { REACH = 11, WIDER = PATCH + 2 * REACH };

/* Gives each value the greatest of its column within REACH, times `sign`, and then transposes. */
static void spread_greatest(float values[WIDER][WIDER], float sign)
{
    float greatest[WIDER][WIDER];
    for (int y = 0; y < WIDER; y++) {
        memcpy(greatest[y], values[y], sizeof greatest[y]);
        for (int other = MAX(y - REACH, 0); other <= MIN(y + REACH, WIDER - 1); other++)
            for (int x = 0; x < WIDER; x++)
                greatest[y][x] = MAX(greatest[y][x], values[other][x]);
    }
    for (int y = 0; y < WIDER; y++)
        for (int x = 0; x < WIDER; x++)
            values[x][y] = sign * greatest[y][x];
}

/* Compares the paper in twelve squares along the cell's sides, where no digit can hide it. */
static bool is_unevenly_lit(const struct mark *mark)
{
    enum { QUARTER = PATCH / 4 };
    float lightest[4][4] = {0}, least = INFINITY, most = 0;
    for (int y = 0; y < PATCH; y++)
        for (int x = 0; x < PATCH; x++)
            lightest[y / QUARTER][x / QUARTER] =
                MAX(lightest[y / QUARTER][x / QUARTER], mark->ink[y][x]);
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x += y % 3 ? 3 : 1) {
            least = MIN(least, lightest[y][x]);
            most = MAX(most, lightest[y][x]);
        }
    return least < 0.86F * most;
}

/*
 * Spreading the light and then the dark (a closing) wipes out dark print, but leaves the edge of a
 * shadow where it was. That gives the light on each pixel, which is then made even.
 */
static void lift_shadow(struct mark *mark, const struct image *image, const struct cell *cell)
{
    float light[WIDER][WIDER];
    for (int y = 0; y < WIDER; y++)
        for (int x = 0; x < WIDER; x++)
            light[y][x] =
                image_at(image, cell_place(cell, coordinate(x - REACH), coordinate(y - REACH)));
    for (int pass = 0; pass < 4; pass++)
        spread_greatest(light, pass % 2 ? -1 : 1);
    for (int y = 0; y < PATCH; y++)
        for (int x = 0; x < PATCH; x++)
            mark->ink[y][x] *= light[WIDER / 2][WIDER / 2] / MAX(light[y + REACH][x + REACH], 1);
}

/* Most of a cell is paper, and its ink is whatever departs from that the most, darker or lighter.
 */
static void separate_ink(struct mark *mark)
{
    enum { INSET = 6, STEP = 3 };
    float greys[PATCH * PATCH], darkest = INFINITY, lightest = 0;
    size_t count = 0;
    for (int y = INSET; y < PATCH - INSET; y += STEP)
        for (int x = INSET; x < PATCH - INSET; x += STEP)
            greys[count++] = mark->ink[y][x];
    const float middling = median(greys, count);
    for (int y = CORE; y < PATCH - CORE; y++)
        for (int x = CORE; x < PATCH - CORE; x++) {
            darkest = MIN(darkest, mark->ink[y][x]);
            lightest = MAX(lightest, mark->ink[y][x]);
        }
    const bool dark = mark->shadowed || 1.5F * (middling - darkest) >= lightest - middling;
    const float paper = mark->paper = quantile(greys, count, dark ? 0.65F : 0.35F);
    for (int y = 0; y < PATCH; y++)
        for (int x = 0; x < PATCH; x++)
            mark->ink[y][x] = MAX(dark ? paper - mark->ink[y][x] : mark->ink[y][x] - paper, 0);
    mark->dark = dark;
}

/* The ink that a row or a column has all the way along. */
static float least_along(const float *ink, int step)
{
    enum { STRETCH = 4 };
    float least = INFINITY;
    for (int i = 0; i < PATCH; i += STRETCH) {
        float sum = 0;
        for (int k = i; k < i + STRETCH; k++)
            sum += ink[k * step];
        least = MIN(least, sum / STRETCH);
    }
    return least;
}

/* A line crosses the whole cell, and no digit does. */
static void erase_lines(struct mark *mark)
{
    float rows[PATCH], columns[PATCH];
    const float *ink = (const float *)mark->ink;
    for (int i = 0; i < PATCH; i++) {
        rows[i] = least_along(ink + i * PATCH, 1);
        columns[i] = least_along(ink + i, PATCH);
    }
    for (int y = 0; y < PATCH; y++)
        for (int x = 0; x < PATCH; x++)
            mark->ink[y][x] = MAX(mark->ink[y][x] - MAX(rows[y], columns[x]), 0);
}

static struct blot blot_of(const struct mark *mark, const struct regions *regions, int region,
                           float strong)
{
    struct blot blot = {0};
    for (int i = regions->items[region].first_run; i != NO_RUN; i = regions->runs[i].next) {
        const struct run *run = &regions->runs[i];
        for (int x = run->left; x < run->right; x++)
            if (mark->ink[run->y][x] > strong) {
                blot.box = box_union(blot.box, (struct box){x, run->y, x + 1, run->y + 1});
                blot.area++;
                blot.central |= MIN(x, run->y) >= CORE && MAX(x, run->y) < PATCH - CORE;
            }
    }
    return blot;
}

/* Faint ink is enough to connect, so that a digit holds together by its hairlines. */
void mark_find_blots(struct mark *mark, float share)
{
    enum { LEAST_AREA = 3 };
    const float strong = share * mark->peak;
    mark->blot_count = 0;
    mark->main = (struct box){0};
    uint8_t inked[PATCH][PATCH] = {0};
    for (int y = RIM; y < PATCH - RIM; y++)
        for (int x = RIM; x < PATCH - RIM; x++)
            inked[y][x] = mark->ink[y][x] > 0.75F * strong;
    struct regions regions = {0};
    regions_find(&regions, &(struct image){PATCH, PATCH, 1, (uint8_t *)inked}, BY_CORNERS_TOO);
    int largest = 0;
    for (int i = 0; i < regions.count; i++) {
        const struct blot blot = blot_of(mark, &regions, i, strong);
        if (blot.area >= LEAST_AREA && mark->blot_count < MOST_BLOTS)
            mark->blots[mark->blot_count++] = blot;
        if (blot.area > largest && blot.central) {
            largest = blot.area;
            mark->main = blot.box;
        }
    }
    regions_free(&regions);
}

void mark_extract(struct mark *mark, const struct image *image, const struct cell *cell,
                  bool on_paper)
{
    memset(mark, 0, sizeof *mark);
    for (int y = 0; y < PATCH; y++)
        for (int x = 0; x < PATCH; x++)
            mark->ink[y][x] = image_at(image, cell_place(cell, coordinate(x), coordinate(y)));
    mark->unevenly_lit = is_unevenly_lit(mark);
    mark->shadowed = on_paper && mark->unevenly_lit;
    if (mark->shadowed)
        lift_shadow(mark, image, cell);
    separate_ink(mark);
    erase_lines(mark);
    for (int y = CORE; y < PATCH - CORE; y++)
        for (int x = CORE; x < PATCH - CORE; x++)
            mark->peak = MAX(mark->peak, mark->ink[y][x]);
    mark->contrast =
        mark->peak / (mark->dark ? MAX(mark->paper, 32) : MAX(mark->paper + mark->peak, 160));
    mark_find_blots(mark, STRONG_INK);
}

static struct box box_turned(struct box box)
{
    return box.right ? (struct box){box.top, PATCH - box.right, box.bottom, PATCH - box.left} : box;
}

void mark_turn(struct mark *mark)
{
    float before[PATCH][PATCH];
    memcpy(before, mark->ink, sizeof before);
    for (int y = 0; y < PATCH; y++)
        for (int x = 0; x < PATCH; x++)
            mark->ink[y][x] = before[x][PATCH - 1 - y];
    for (int i = 0; i < mark->blot_count; i++)
        mark->blots[i].box = box_turned(mark->blots[i].box);
    mark->main = box_turned(mark->main);
}

struct glyph mark_glyph(const struct mark *mark, struct box box)
{
    enum { HALO = 3 }; /* how far blurred ink reaches past the box */
    uint8_t alone[PATCH][PATCH] = {0};
    for (int y = MAX(box.top - HALO, 1); y < MIN(box.bottom + HALO, PATCH - 1); y++)
        for (int x = MAX(box.left - HALO, 1); x < MIN(box.right + HALO, PATCH - 1); x++)
            alone[y][x] = (uint8_t)(UINT8_MAX * ramp(mark->ink[y][x], 0, 0.93F * mark->peak));
    const struct image image = {PATCH, PATCH, 1, (uint8_t *)alone};
    const float step = MAX(box_height(box) / GLYPH_TALL, box_width(box) / GLYPH_SIDE);
    const point first = box_middle(box) - step * (GLYPH_SIDE - 1) / 2 * (1 + I);
    struct glyph glyph;
    for (int y = 0; y < GLYPH_SIDE; y++)
        for (int x = 0; x < GLYPH_SIDE; x++)
            glyph.ink[y * GLYPH_SIDE + x] =
                image_at(&image, first + step * ((float)x + (float)y * I)) / UINT8_MAX;
    return glyph;
}
