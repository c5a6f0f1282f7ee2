#include "vision/find/grids.h"

#include <stdlib.h>

#include "vision/find/edge.h"
#include "vision/find/lattice.h"
#include "vision/report.h"

enum { LEAST_NODES = 10, MARGIN = 3 };
enum direction { RIGHT, BELOW, DIRECTIONS };

/* The borders between the cells of a lattice and of a margin about it, by y and then x. */
struct survey {
    struct lattice lattice;
    const struct image *image;
    struct box box;
    struct border {
        float contrast, weight;
    } borders[LATTICE_SIDE][LATTICE_SIDE][DIRECTIONS];
    float faintest, usual_weight; /* of a line that is drawn */
};

/* The smallest in which a cell still has all the pixels that the judging of its digit can use. */
static const struct image *level_for(const struct pyramid *pyramid, const struct lattice *lattice)
{
    enum { ENOUGH_PIXELS = 44 };
    const struct cell cell = lattice_cell(lattice, lattice->nodes[0].x, lattice->nodes[0].y);
    int level = pyramid->count - 1;
    while (level > 0 && cell_side(&cell) * pyramid->levels[level].scale < ENOUGH_PIXELS)
        level--;
    return &pyramid->levels[level];
}

static struct border measure_border(const struct image *image, struct cell from, struct cell to)
{
    if (!image_holds(image, (from.centre + to.centre) / 2))
        return (struct border){0};
    const struct edge edge = edge_between(image, &from, &to, BLEND_MEDIAN);
    return (struct border){edge_contrast(&edge), edge_weight(&edge)};
}

static void measure_borders(struct survey *survey)
{
    const struct lattice *lattice = &survey->lattice;
    const struct box box = survey->box =
        (struct box){MAX(lattice->box.left - MARGIN, 0), MAX(lattice->box.top - MARGIN, 0),
                     MIN(lattice->box.right + MARGIN, LATTICE_SIDE),
                     MIN(lattice->box.bottom + MARGIN, LATTICE_SIDE)};
    struct cell row[LATTICE_SIDE];
    for (int y = box.bottom - 1; y >= box.top; y--)
        for (int x = box.right - 1; x >= box.left; x--) {
            const struct cell cell = lattice_cell(lattice, x, y);
            struct border *borders = survey->borders[y][x];
            borders[RIGHT] = borders[BELOW] = (struct border){0};
            if (x + 1 < box.right)
                borders[RIGHT] = measure_border(survey->image, cell, row[x + 1]);
            if (y + 1 < box.bottom)
                borders[BELOW] =
                    measure_border(survey->image, cell_turned(&cell), cell_turned(&row[x]));
            row[x] = cell;
        }
}

static void find_usual_line(struct survey *survey)
{
    const struct lattice *lattice = &survey->lattice;
    float contrasts[COUNT_OF(lattice->nodes)], weights[COUNT_OF(lattice->nodes)];
    for (int i = 0; i < lattice->count; i++) {
        const struct node *node = &lattice->nodes[i];
        contrasts[i] = survey->borders[node->y][node->x][i % DIRECTIONS].contrast;
        weights[i] = survey->borders[node->y][node->x][i % DIRECTIONS].weight;
    }
    survey->faintest = 1.5F + 0.25F * quantile(contrasts, (size_t)lattice->count, 0.25F);
    survey->usual_weight = median(weights, (size_t)lattice->count);
}

/* The share of the lines between the cells of a row (RIGHT) or a column (BELOW) that are drawn. */
static float share_drawn(const struct survey *survey, int x, int y, enum direction way, int size)
{
    int drawn = 0;
    for (int i = 0; i < size - 1; i++)
        drawn += survey->borders[y + i * (way == BELOW)][x + i * (way == RIGHT)][way].contrast >
                 survey->faintest;
    return (float)drawn / (float)(size - 1);
}

static int count_nodes(const struct lattice *lattice, struct box box)
{
    int count = 0;
    for (int y = MAX(box.top, 0); y < MIN(box.bottom, LATTICE_SIDE); y++)
        for (int x = MAX(box.left, 0); x < MIN(box.right, LATTICE_SIDE); x++)
            count += lattice->known[y][x];
    return count;
}

/* How many heavy lines lie where a 9x9 has the borders of its boxes, its frame included. */
static int count_box_borders(const struct survey *survey, struct box window)
{
    const float heavy = 1.5F * survey->usual_weight;
    int count = 0;
    for (int line = -1; line < 9; line += 3)
        for (int i = 0; i < 9; i++) {
            const int x = window.left + line, y = window.top + line;
            count +=
                x >= survey->box.left && survey->borders[window.top + i][x][RIGHT].weight > heavy;
            count +=
                y >= survey->box.top && survey->borders[y][window.left + i][BELOW].weight > heavy;
        }
    return count;
}

/* A place on the lattice where the grid may be. */
struct window {
    struct box box;
    int nodes;
    float score, weakest; /* the latter is the least share_drawn() of its rows and columns */
};

static struct window window_at(const struct survey *survey, int x, int y, int size)
{
    struct window window = {.box = {x, y, x + size, y + size}, .weakest = 1};
    window.nodes = count_nodes(&survey->lattice, window.box);
    window.score = (float)(window.nodes + (size == 9 ? count_box_borders(survey, window.box) : 0));
    for (int i = 0; i < size; i++) {
        const float row = share_drawn(survey, x, y + i, RIGHT, size);
        const float column = share_drawn(survey, x + i, y, BELOW, size);
        window.score += (row + column) * (float)size;
        window.weakest = fminf(window.weakest, fminf(row, column));
    }
    return window;
}

static struct window best_window(const struct survey *survey, int size)
{
    struct window best = {0};
    for (int y = survey->box.top; y + size <= survey->box.bottom; y++)
        for (int x = survey->box.left; x + size <= survey->box.right; x++) {
            const struct window window = window_at(survey, x, y, size);
            if (window.score > best.score)
                best = window;
        }
    return best;
}

static enum extent extent_of(const struct survey *survey, const struct window *window, int size)
{
    const struct box box = window->box;
    for (int corner = 0; corner < 4; corner++) {
        const int right = corner % 2, low = corner / 2;
        const struct cell cell = lattice_cell(&survey->lattice, box.left + right * (size - 1),
                                              box.top + low * (size - 1));
        if (!image_holds(survey->image,
                         cell_place(&cell, right ? 0.2F : -0.2F, low ? 0.2F : -0.2F)))
            return EXTENT_CUT_OFF;
    }
    if (window->weakest < 0.55F || 3 * window->nodes < size * size)
        return EXTENT_PARTIAL;
    const struct box ring = {box.left - 1, box.top - 1, box.right + 1, box.bottom + 1};
    const int beyond = count_nodes(&survey->lattice, ring) - window->nodes;
    return 2 * beyond > size ? EXTENT_EMBEDDED : EXTENT_EXACT;
}

/* A small grid must stand alone, or it might be any part of a larger one. What fits no size is
 * given as the best 9x9, whose digits will show whether it deserves an error. */
static struct window choose_window(const struct survey *survey, enum extent *extent)
{
    const struct window nine = best_window(survey, 9);
    *extent = nine.nodes ? extent_of(survey, &nine, 9) : EXTENT_PARTIAL;
    if (*extent == EXTENT_EXACT || *extent == EXTENT_EMBEDDED)
        return nine;
    for (int size = 6; size >= 4; size -= 2) {
        const struct window small = best_window(survey, size);
        if (3 * small.nodes >= 2 * size * size && extent_of(survey, &small, size) == EXTENT_EXACT) {
            *extent = EXTENT_EXACT;
            return small;
        }
    }
    return nine;
}

static bool frame_grid(struct survey *survey, struct squares *squares, struct seen_grid *grid)
{
    measure_borders(survey);
    find_usual_line(survey);
    const struct window window = choose_window(survey, &grid->extent);
    if (window.nodes < LEAST_NODES)
        return false;
    /* The lattice may have leapt to the next grid on the page. */
    if (grid->extent == EXTENT_EXACT)
        lattice_trim(&survey->lattice, squares, window.box);
    grid->image = survey->image;
    grid->size = (unsigned)(window.box.right - window.box.left);
    struct cell *cell = grid->cells;
    for (int y = window.box.top; y < window.box.bottom; y++)
        for (int x = window.box.left; x < window.box.right; x++)
            *cell++ = lattice_cell(&survey->lattice, x, y);
    return true;
}

static bool is_within_any(const struct seen_grid *grids, size_t count, point place)
{
    for (size_t i = 0; i < count; i++) {
        const struct cell outline = grid_outline(&grids[i]);
        const point at = cell_coordinates(&outline, place);
        if (grids[i].extent == EXTENT_EXACT && fabsf(crealf(at)) < 0.5F && fabsf(cimagf(at)) < 0.5F)
            return true;
    }
    return false;
}

size_t find_grids(const struct pyramid *pyramid, struct seen_grid *grids, size_t room)
{
    struct squares squares = squares_find(pyramid);
    struct survey *survey = allocate(1, sizeof *survey);
    size_t count = 0;
    for (enum seeding seeding = AMID_FOUR; seeding <= BESIDE_TWO; seeding++)
        for (size_t i = 0; i < squares.count && count < room; i++) {
            const struct square *seed = &squares.items[i];
            if (seed->taken || is_within_any(grids, count, seed->inside.centre) ||
                !lattice_grow(&survey->lattice, &squares, seed, seeding) ||
                survey->lattice.count < LEAST_NODES)
                continue;
            survey->image = level_for(pyramid, &survey->lattice);
            count += frame_grid(survey, &squares, &grids[count]);
        }
    free(survey);
    free(squares.items);
    return count;
}

void grid_turn(struct seen_grid *grid)
{
    const struct seen_grid before = *grid;
    const unsigned size = grid->size;
    for (unsigned cell = 0; cell < size * size; cell++)
        grid->cells[cell] = cell_turned(&before.cells[cell_before_turn(size, cell)]);
}

struct cell grid_outline(const struct seen_grid *grid)
{
    const unsigned size = grid->size;
    const point a = grid->cells[0].centre, b = grid->cells[size - 1].centre;
    const point c = grid->cells[size * (size - 1)].centre, d = grid->cells[size * size - 1].centre;
    const float stretch = (float)size / (float)(size - 1) / 2;
    return (struct cell){(a + b + c + d) / 4, (b - a + d - c) * stretch, (c - a + d - b) * stretch};
}
