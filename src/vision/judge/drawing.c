#include "vision/judge/drawing.h"

#include "base/macros.h"
#include "vision/find/edge.h"

enum { MOST_BORDERS = 2 * 9 * 8 };

/* Between two cells, of which `to` is the one on the right, or the one below. */
struct border {
    unsigned from, to;
    struct cell a, b; /* those two, turned so that `across` leads from the one to the other */
    float weight;
};

struct view {
    const struct seen_grid *grid;
    const struct guesses *guesses;
    struct border borders[MOST_BORDERS]; /* line by line */
    unsigned count;
};

static void list_borders(struct view *view)
{
    const struct seen_grid *grid = view->grid;
    const unsigned size = grid->size;
    for (unsigned line = 0; line < 2 * (size - 1); line++)
        for (unsigned i = 0; i < size; i++) {
            const bool upright = line % 2;
            const unsigned from = upright ? i * size + line / 2 : line / 2 * size + i;
            const unsigned to = from + (upright ? 1 : size);
            const struct cell a = upright ? grid->cells[from] : cell_turned(&grid->cells[from]);
            const struct cell b = upright ? grid->cells[to] : cell_turned(&grid->cells[to]);
            const struct edge edge = edge_between(grid->image, &a, &b, BLEND_MEDIAN);
            view->borders[view->count++] = (struct border){from, to, a, b, edge_weight(&edge)};
        }
}

static bool parts_boxes(const struct border *border, struct shape shape)
{
    return unit_of(shape, BOX, border->from) != unit_of(shape, BOX, border->to);
}

static float paper_of(const struct view *view, unsigned cell)
{
    return view->guesses->cells[cell].paper;
}

/* The steps of grey by which a pale drawing differs from the paper, and noise does not. */
static float least_mark(const struct view *view)
{
    return 0.08F * view->guesses->ink + 3;
}

/* How strongly heavy lines and changes of shade follow the borders of such boxes. */
static float support_for(const struct view *view, struct shape shape)
{
    float sum = 0;
    for (const struct border *border = view->borders; border < view->borders + view->count;
         border++)
        if (parts_boxes(border, shape))
            sum += border->weight +
                   fabsf(paper_of(view, border->from) - paper_of(view, border->to)) / 64;
    return sum;
}

static struct shape shape_drawn(const struct view *view)
{
    const struct shape wide = shape_of_size(view->grid->size);
    const struct shape tall = {wide.size, wide.box_columns, wide.box_rows};
    return support_for(view, tall) > 1.15F * support_for(view, wide) ? tall : wide;
}

/* In a classic grid, a line is heavy or light from end to end. */
static bool has_irregular_regions(const struct view *view, struct shape shape)
{
    float weights[MOST_BORDERS];
    for (unsigned i = 0; i < view->count; i++)
        weights[i] = view->borders[i].weight;
    const float light = quantile(weights, view->count, 0.25F);
    const float heavy = quantile(weights, view->count, 0.85F), gap = heavy - light;
    unsigned stray = 0, missing = 0;
    for (const struct border *line = view->borders; line < view->borders + view->count;
         line += shape.size) {
        unsigned heavies = 0, lights = 0;
        for (unsigned i = 0; i < shape.size; i++) {
            heavies += line[i].weight > light + 0.7F * gap;
            lights += line[i].weight < light + 0.3F * gap;
        }
        if (parts_boxes(line, shape))
            missing += heavies ? lights : 0;
        else
            stray += lights ? heavies : 0;
    }
    return heavy > 1.7F * light && 2 * stray > shape.size && 4 * missing > shape.size;
}

/* Whether a thin line runs just inside the cell, beside its border. `step` leads into the cell. */
static bool has_inner_line(const struct edge *edge, int step, float paper, float least)
{
    enum { BEYOND = 4 };
    float ink[BEYOND + EDGE_MIDDLE + 1];
    for (int i = 0; i < (int)COUNT_OF(ink); i++)
        ink[i] = fabsf(edge->grey[EDGE_MIDDLE + step * (i - BEYOND)] - paper);
    float border = 0, valley = INFINITY;
    for (int i = 0; i + 4 < (int)COUNT_OF(ink); i++) {
        if (i > BEYOND + 2 && ink[i] > 1.2F * valley + least &&
            MIN(ink[i + 3], ink[i + 4]) < 0.3F * ink[i])
            return true;
        if (ink[i] < border - least)
            valley = MIN(valley, ink[i]);
        border = MAX(border, ink[i]);
    }
    return false;
}

/* A cage's outline runs on both sides of a border. If every border has that, it is a style. */
static bool has_cages(const struct view *view, struct shape shape)
{
    const float least = 0.05F * view->guesses->ink;
    unsigned inner = 0, outlined = 0;
    for (const struct border *border = view->borders; border < view->borders + view->count;
         border++) {
        if (parts_boxes(border, shape))
            continue;
        const struct edge edge =
            edge_between(view->grid->image, &border->a, &border->b, BLEND_MEAN);
        inner++;
        outlined += has_inner_line(&edge, -1, paper_of(view, border->from), least) &&
                    has_inner_line(&edge, 1, paper_of(view, border->to), least);
    }
    return 16 * outlined > inner && outlined > 1 && 10 * outlined < 9 * inner;
}

/* The share of the way from a cell's centre towards (x, y), from `start` on, that a line runs
 * along. */
static float share_lined(const struct view *view, unsigned index, int x, int y, float start)
{
    enum { STEPS = 10 };
    const struct cell *cell = &view->grid->cells[index];
    const struct image *image = view->grid->image;
    const point way = (float)x * cell->across + (float)y * cell->down, aside = I * way;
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

enum lines { NO_LINES, A_FOLD_OR_A_LINE, DRAWN_LINES };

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
    if (links < 2)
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

static bool is_on_diagonals(unsigned size, unsigned row, unsigned column)
{
    return row == column || row + column == size - 1;
}

static bool is_in_windows(unsigned size, unsigned row, unsigned column)
{
    return size == 9 && row % 4 && column % 4;
}

static bool is_shaded(const struct view *view, bool (*pattern)(unsigned, unsigned, unsigned))
{
    const unsigned size = view->grid->size;
    unsigned borders = 0, darker = 0, lighter = 0;
    for (const struct border *border = view->borders; border < view->borders + view->count;
         border++) {
        const int way = pattern(size, border->from / size, border->from % size) -
                        pattern(size, border->to / size, border->to % size);
        const float change =
            (float)way * (paper_of(view, border->from) - paper_of(view, border->to));
        borders += way != 0;
        darker += change < -4;
        lighter += change > 4;
    }
    return 5 * MAX(darker, lighter) > 4 * borders;
}

/* A dot or a letter on a border makes its line uneven. */
static bool has_sign(const struct view *view, const struct border *border)
{
    float least = INFINITY, most = 0;
    for (int y = -5; y <= 5; y++) {
        float sum = 0;
        for (int x = -3; x <= 3; x++)
            sum += image_at(view->grid->image,
                            cell_place(&border->a, 0.5F + 0.02F * (float)x, 0.05F * (float)y));
        least = MIN(least, sum / 7);
        most = MAX(most, sum / 7);
    }
    return most - least > 0.25F * view->guesses->ink;
}

/* An app highlights cells in a shade or two. Regions or cages that are only tinted take more. */
static bool has_many_tints(const struct view *view)
{
    const unsigned size = view->grid->size;
    unsigned counts[UINT8_MAX + 1] = {0}, tints = 0;
    for (unsigned cell = 0; cell < size * size; cell++)
        counts[(unsigned)lroundf(paper_of(view, cell))]++;
    for (unsigned grey = 1; grey <= UINT8_MAX; grey++)
        if (2 * (counts[grey - 1] + counts[grey]) > size + 2) {
            tints++;
            grey += 3;
        }
    return tints > 3;
}

static const char *variant_drawn(const struct view *view, struct shape shape, enum lines lines)
{
    if (has_cages(view, shape))
        return "cages";
    if (has_irregular_regions(view, shape))
        return "irregular regions";
    if (lines == DRAWN_LINES || has_dashed_diagonal(view, 1) || has_dashed_diagonal(view, -1))
        return "lines drawn through its cells";
    if (is_shaded(view, is_on_diagonals) || is_shaded(view, is_in_windows))
        return "shaded diagonals or windows";
    return NULL;
}

struct drawing examine_drawing(const struct seen_grid *grid, const struct guesses *guesses)
{
    struct view view = {.grid = grid, .guesses = guesses};
    list_borders(&view);
    struct drawing drawing = {.shape = shape_drawn(&view)};
    const enum lines lines = find_lines(&view);
    drawing.variant = variant_drawn(&view, drawing.shape, lines);
    unsigned signs = 0;
    for (unsigned i = 0; i < view.count; i++)
        signs += has_sign(&view, &view.borders[i]);
    unsigned spots = 0;
    for (unsigned cell = 0; cell < shape_cells(drawing.shape); cell++)
        spots += stands_out(&view, (int)cell);
    drawing.decorated = lines != NO_LINES || signs >= 2 || spots >= 3 || has_many_tints(&view);
    return drawing;
}
