#include "draw/grid.h"

#include <math.h>
#include <stdio.h>

#include "draw/frame.h"
#include "draw/rule_styles.h"
#include "grid/clash.h"

#define OUTSIDE 0.9 /* cells, on each side */
enum { RED = 0xdd0000, PALE_RED = 0xfadada, PENCIL = 0x444444 };

static bool has_layout(const struct rules *rules, enum rule_layout layout)
{
    for (unsigned i = 0; rules && i < rules->count; i++)
        if (named_rules[rules->items[i].kind].layout == layout)
            return true;
    return false;
}

double grid_span(const struct drawn_grid *grid)
{
    const struct puzzle *puzzle = grid->puzzle;
    if (!puzzle->cells)
        return CLASSIC_SHAPE.size;
    const bool outside =
        has_layout(puzzle->rules, LAYOUT_EDGE) || has_layout(puzzle->rules, LAYOUT_SLANT);
    return puzzle->shape.size + (outside && !grid->bare ? 2 * OUTSIDE : 0);
}

/* Whether regions meet at the k-th cell along the line that comes before a row, or a column. */
static bool is_wall(const struct puzzle *puzzle, enum unit_kind kind, unsigned unit, unsigned k)
{
    const struct shape shape = puzzle->shape;
    return has_regions(puzzle) && k < shape.size &&
           region_of(puzzle->rules, shape, cell_in(shape, kind, unit, k)) !=
               region_of(puzzle->rules, shape, cell_in(shape, kind, unit - 1, k));
}

static void draw_line(const struct frame *frame, enum unit_kind kind, unsigned unit, unsigned from,
                      unsigned to, struct pen pen)
{
    if (kind == ROW)
        canvas_line(frame->canvas, on_canvas(frame, from, unit), on_canvas(frame, to, unit), pen);
    else
        canvas_line(frame->canvas, on_canvas(frame, unit, from), on_canvas(frame, unit, to), pen);
}

static void draw_walls(const struct frame *frame, enum unit_kind kind, unsigned unit)
{
    for (unsigned from = 0, to = 0; to <= frame->puzzle->shape.size; to++) {
        if (is_wall(frame->puzzle, kind, unit, to))
            continue;
        if (to > from)
            draw_line(frame, kind, unit, from, to, hairs(frame, 2.6, BLACK));
        from = to + 1;
    }
}

static void draw_lines(const struct frame *frame)
{
    const unsigned size = frame->puzzle->shape.size;
    for (unsigned unit = 1; unit < size; unit++) {
        draw_line(frame, ROW, unit, 0, size, hairs(frame, 1, GREY));
        draw_line(frame, COLUMN, unit, 0, size, hairs(frame, 1, GREY));
    }
    for (unsigned unit = 1; unit < size; unit++) {
        draw_walls(frame, ROW, unit);
        draw_walls(frame, COLUMN, unit);
    }
    const double side = size * frame->cell;
    canvas_box(frame->canvas, (struct box){frame->origin.x, frame->origin.y, side, side},
               hairs(frame, 3, BLACK));
}

/* Rules speak of numbers, so a variant has 10 where a classic puzzle has A. */
static bool uses_numbers(const struct puzzle *puzzle)
{
    return puzzle->rules && puzzle->shape.size > 9;
}

static void draw_value(const struct frame *frame, struct point at, unsigned value, struct font font)
{
    char text[12] = {symbol_for(frame->puzzle->alphabet, value)};
    if (uses_numbers(frame->puzzle))
        (void)snprintf(text, sizeof text, "%u", value);
    frame->canvas->label(frame->canvas, at, text, font);
}

enum ink { INK_CLUE, INK_SOLVED, INK_CLASH, INKS };

static enum ink ink_of(const struct drawn_grid *grid, unsigned cell)
{
    const struct puzzle *puzzle = grid->puzzle;
    if (!puzzle->cells[cell])
        return INK_SOLVED;
    /* Two equal values in one box are no clash in a jigsaw. */
    const struct shape shape = puzzle->shape, rows = {shape.size, 1, shape.size};
    const bool jigsaw = puzzle->rules && puzzle->rules->regions;
    return grid->shows_clashes && is_clashing(jigsaw ? rows : shape, puzzle->cells, cell)
               ? INK_CLASH
               : INK_CLUE;
}

static void draw_values(const struct frame *frame, const struct drawn_grid *grid)
{
    static const struct font inks[] = {
        [INK_CLUE] = {.role = "clue", .colour = BLACK, .bold = true},
        [INK_SOLVED] = {.role = "solved", .colour = PENCIL},
        [INK_CLASH] = {.role = "clash", .colour = RED, .bold = true},
    };
    const uint8_t *values = grid->solution ? grid->solution : grid->puzzle->cells;
    const double usual = grid->bare ? 0.68 : grid->puzzle->rules ? 0.52 : 0.6;
    for (enum ink ink = 0; ink < INKS; ink++) {
        struct font font = inks[ink];
        font.size = frame->cell * usual * (uses_numbers(grid->puzzle) ? 0.85 : 1);
        for (unsigned cell = 0; cell < shape_cells(grid->puzzle->shape); cell++)
            if (values[cell] && ink_of(grid, cell) == ink)
                draw_value(frame, centre_of(frame, cell), values[cell], font);
    }
}

/* Each value has its place, as on a telephone. A cell that allows nothing has a dash. */
static void draw_pencil_marks(const struct frame *frame)
{
    const struct puzzle *puzzle = frame->puzzle;
    const unsigned size = puzzle->shape.size, columns = (unsigned)ceil(sqrt(size));
    const unsigned rows = (size + columns - 1) / columns;
    const double step = (rules_have(puzzle->rules, RULE_KILLER) ? 0.6 : 0.87) / columns;
    const struct font font = {.size = frame->cell * step * (uses_numbers(puzzle) ? 0.7 : 0.92),
                              .colour = BLACK,
                              .role = "candidate"};
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++) {
        const candidates allowed = puzzle->candidates[cell];
        if (puzzle->cells[cell] || allowed == every_value(puzzle->shape))
            continue;
        if (!allowed)
            frame->canvas->label(frame->canvas, centre_of(frame, cell), "-", font);
        EACH_BIT (bit, allowed) {
            const unsigned row = (unsigned)bit / columns, column = (unsigned)bit % columns;
            const struct point at = near_cell(frame, cell, step * (column - (columns - 1) / 2.0),
                                              step * (row - (rows - 1) / 2.0));
            draw_value(frame, at, (unsigned)bit + 1, font);
        }
    }
}

static void draw_marks(const struct frame *frame, const enum showing *showings, enum layer layer)
{
    const struct rules *rules = frame->puzzle->rules;
    for (unsigned i = 0; rules && i < rules->count; i++) {
        const struct rule_style *style = &rule_styles[rules->items[i].kind];
        if (style->marks[layer] && showings[i] != SHOWN_IN_WORDS)
            style->marks[layer](frame, &rules->items[i]);
    }
}

void draw_grid(struct canvas *canvas, const struct drawn_grid *grid, struct point corner,
               double side)
{
    const struct puzzle *puzzle = grid->puzzle;
    if (!puzzle->cells) {
        canvas_box(canvas, (struct box){corner.x, corner.y, side, side},
                   (struct pen){.width = 0.75, .dash = 3, .stroke = GREY});
        return;
    }
    const double cell = side / grid_span(grid), inset = (side - cell * puzzle->shape.size) / 2;
    struct tags tags[MAX_VARIANT_CELLS] = {0};
    const struct frame frame = {canvas, puzzle, {corner.x + inset, corner.y + inset}, cell, tags};
    enum showing showings[MAX_RULES];
    choose_showings(puzzle, showings);

    for (unsigned i = 0; grid->shows_clashes && i < shape_cells(puzzle->shape); i++)
        if (ink_of(grid, i) == INK_CLASH)
            canvas_box(canvas, square_in(&frame, i, 1), filled_with(PALE_RED));
    for (enum layer layer = 0; layer < LAYERS; layer++) {
        if (layer == OVER_GRID)
            draw_lines(&frame);
        if (!grid->bare)
            draw_marks(&frame, showings, layer);
    }
    if (puzzle->candidates && !grid->solution && !grid->bare)
        draw_pencil_marks(&frame);
    draw_values(&frame, grid);
}
