#include "vision/judge/drawing.h"

#include "base/macros.h"
#include "vision/find/edge.h"
#include "vision/judge/overlay.h"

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

/* Wide boxes are the rule, so tall ones must be clearly better. */
static struct shape shape_drawn(const struct view *view)
{
    const struct shape wide = shape_of_size(view->grid->size);
    const struct shape tall = {wide.size, wide.box_columns, wide.box_rows};
    return support_for(view, tall) > 1.15F * support_for(view, wide) ? tall : wide;
}

/* In a classic grid, a line is heavy or light from end to end. A jigsaw has stray heavy stretches
 * within the usual boxes, and lacks some between them; a shadow or a fold gives only one of these.
 */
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

/* Whether a thin line runs just inside the cell, beside its border. `step` leads into the cell.
 * Beside a digit it must be inked alike, or it is only the gap between the border and a disc. */
static bool has_inner_line(const struct view *view, const struct edge *edge, int step,
                           unsigned cell)
{
    enum { BEYOND = 4 };
    const float paper = paper_of(view, cell), least = 0.05F * view->guesses->ink;
    const bool has_digit = guess_best(&view->guesses->cells[cell]);
    float ink[BEYOND + EDGE_MIDDLE + 1];
    for (int i = 0; i < (int)COUNT_OF(ink); i++)
        ink[i] = fabsf(edge->grey[EDGE_MIDDLE + step * (i - BEYOND)] - paper);
    float border = 0, valley = INFINITY;
    for (int i = 0; i + 4 < (int)COUNT_OF(ink); i++) {
        const bool dark = edge->grey[EDGE_MIDDLE + step * (i - BEYOND)] < paper;
        const bool is_gap = has_digit && dark != view->guesses->dark;
        if (i > BEYOND + 2 && !is_gap && ink[i] > 1.2F * valley + least &&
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
    unsigned inner = 0, outlined = 0;
    for (const struct border *border = view->borders; border < view->borders + view->count;
         border++) {
        if (parts_boxes(border, shape))
            continue;
        const struct edge edge =
            edge_between(view->grid->image, &border->a, &border->b, BLEND_MEAN);
        inner++;
        outlined += has_inner_line(view, &edge, -1, border->from) &&
                    has_inner_line(view, &edge, 1, border->to);
    }
    return 16 * outlined > inner && outlined > 1 && 10 * outlined < 9 * inner;
}

static bool is_on_diagonals(unsigned size, unsigned row, unsigned column)
{
    return row == column || row + column == size - 1;
}

static bool is_in_windows(unsigned size, unsigned row, unsigned column)
{
    return size == 9 && row % 4 && column % 4;
}

/* Whether the shade changes the same way at four in five of the borders about such cells. */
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

/* From the darkest grey to the lightest, in a strip where a clue would stand beyond the cell's
 * right side. `top` and `bottom` are in fiftieths of the cell, from its middle. */
static float contrast_beyond(const struct view *view, const struct cell *cell, int top, int bottom)
{
    enum { STEPS = 50, NEAREST = 42, FARTHEST = 56 };
    float least = INFINITY, most = 0;
    for (int y = top; y <= bottom; y++)
        for (int x = NEAREST; x <= FARTHEST; x++) {
            const float grey =
                image_at(view->grid->image, cell_place(cell, (float)x / STEPS, (float)y / STEPS));
            least = MIN(least, grey);
            most = MAX(most, grey);
        }
    return most - least;
}

/* Such a clue stands alone at the end of its row, where a line of text would run on. */
static bool has_clue_beyond(const struct view *view, const struct cell *cell)
{
    const float ink = view->guesses->ink;
    return contrast_beyond(view, cell, -10, 10) > 0.4F * ink &&
           contrast_beyond(view, cell, -30, -20) < 0.2F * ink &&
           contrast_beyond(view, cell, 20, 30) < 0.2F * ink;
}

/* A title or a pad of numbers keeps to one side of the grid, and an icon or a page number is alone
 * on its side. */
static bool has_outer_clues(const struct view *view)
{
    struct seen_grid grid = *view->grid;
    unsigned sides = 0;
    for (int side = 0; side < 4; side++, grid_turn(&grid)) {
        unsigned clues = 0;
        for (unsigned row = 1; row <= grid.size; row++)
            clues += has_clue_beyond(view, &grid.cells[row * grid.size - 1]);
        sides += clues >= 2;
    }
    return sides >= 2;
}

/* A crossword's black squares are empty, as shaded or shadowed cells are not, and are strewn more
 * widely than a thumb or a menu reaches. */
static bool is_crossword(const struct view *view)
{
    enum { LEAST_LINES = 4 };
    const unsigned size = view->grid->size;
    float papers[FINDING_CELLS];
    for (unsigned cell = 0; cell < size * size; cell++)
        papers[cell] = paper_of(view, cell);
    const float usual = median(papers, size * size);
    unsigned rows = 0, columns = 0;
    for (unsigned cell = 0; cell < size * size; cell++) {
        if (paper_of(view, cell) >= 0.35F * usual)
            continue;
        if (guess_best(&view->guesses->cells[cell]))
            return false;
        rows |= 1U << cell / size;
        columns |= 1U << cell % size;
    }
    return MIN(__builtin_popcount(rows), __builtin_popcount(columns)) >= LEAST_LINES;
}

static const char *variant_drawn(const struct view *view, struct shape shape, enum lines lines)
{
    if (has_cages(view, shape))
        return "cages";
    if (has_irregular_regions(view, shape))
        return "irregular regions";
    if (lines == DRAWN_LINES)
        return "lines drawn through its cells";
    if (is_shaded(view, is_on_diagonals) || is_shaded(view, is_in_windows))
        return "shaded diagonals or windows";
    return NULL;
}

/* One sign on a border may be a speck, and an app highlights a cell or two. */
static bool is_decorated(const struct view *view, struct overlay overlay)
{
    unsigned signs = 0;
    for (unsigned i = 0; i < view->count; i++)
        signs += has_sign(view, &view->borders[i]);
    return overlay.lines != NO_LINES || overlay.spots >= 3 || signs >= 2 || has_many_tints(view) ||
           has_outer_clues(view);
}

struct drawing examine_drawing(const struct seen_grid *grid, const struct guesses *guesses)
{
    struct view view = {.grid = grid, .guesses = guesses};
    list_borders(&view);
    const struct shape shape = shape_drawn(&view);
    const struct overlay overlay = find_overlay(grid, guesses);
    return (struct drawing){.shape = shape,
                            .variant = variant_drawn(&view, shape, overlay.lines),
                            .decorated = is_decorated(&view, overlay),
                            .crossword = is_crossword(&view)};
}
