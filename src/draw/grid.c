#include "draw/grid.h"

#include <math.h>
#include <stdio.h>

#include "draw/frame.h"
#include "draw/rule_styles.h"
#include "grid/clash.h"

#define OUTSIDE 0.9 /* cells, on each side */
enum { RED = 0xdd0000, PALE_RED = 0xfadada, PENCIL = 0x444444 };
enum { GREEN = 0x007030, PALE_BLUE = 0xe4eefa, AMBER = 0xffd880 }; /* for diagrams */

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
    return grid->shows_clashes && clue_clashes(puzzle, cell) ? INK_CLASH : INK_CLUE;
}

static double value_type(const struct drawn_grid *grid)
{
    const double usual = grid->bare ? 0.68 : grid->puzzle->rules ? 0.52 : 0.6;
    return usual * (uses_numbers(grid->puzzle) ? 0.85 : 1);
}

static unsigned value_at(const struct drawn_grid *grid, unsigned cell)
{
    if (grid->diagram)
        return grid->diagram[cell].value;
    return grid->solution ? grid->solution[cell] : grid->puzzle->cells[cell];
}

static void draw_values(const struct frame *frame, const struct drawn_grid *grid)
{
    static const struct font inks[] = {
        [INK_CLUE] = {.role = "clue", .colour = BLACK, .bold = true},
        [INK_SOLVED] = {.role = "solved", .colour = PENCIL},
        [INK_CLASH] = {.role = "clash", .colour = RED, .bold = true},
    };
    for (enum ink ink = 0; ink < INKS; ink++) {
        struct font font = inks[ink];
        font.size = type_in(frame, value_type(grid));
        for (unsigned cell = 0; cell < shape_cells(grid->puzzle->shape); cell++)
            if (value_at(grid, cell) && ink_of(grid, cell) == ink)
                draw_value(frame, centre_of(frame, cell), value_at(grid, cell), font);
    }
}

/* Each value's pencil mark has its place in a cell, as on a telephone. Lengths are in cells. */
struct keypad {
    unsigned columns, rows;
    double across, down; /* from one place to the next */
    double drop;         /* of them all, to clear a cage's sum */
    double type;
};

static struct keypad keypad_of(const struct puzzle *puzzle)
{
    const unsigned size = puzzle->shape.size, columns = (unsigned)ceil(sqrt(size));
    const bool caged = rules_have(puzzle->rules, RULE_KILLER);
    struct keypad pad = {columns, (size + columns - 1) / columns, .drop = caged ? 0.08 : 0};
    pad.across = (caged ? 0.72 : 0.87) / columns;
    pad.down = (caged ? 0.62 : 0.87) / columns;
    pad.type = pad.down * (uses_numbers(puzzle) ? 0.6 : 0.92);
    return pad;
}

/* A mark that goes is struck through, and one that is placed is ringed, so greys lose nothing. */
static void draw_pencil_mark(const struct frame *frame, struct point at, unsigned value,
                             struct diagram_cell content, struct font font)
{
    const double reach = 0.55 * font.size;
    if (content.placed == value) {
        font = (struct font){font.size, GREEN, .bold = true, .role = "placed"};
        frame->canvas->circle(
            frame->canvas, at, 1.15 * reach,
            (struct pen){.width = LEAST_LINE, .stroke = GREEN, .fill = WHITE, .filled = true});
    } else if (content.removed >> (value - 1) & 1) {
        font = (struct font){font.size, RED, .bold = true, .role = "removed"};
        canvas_line(frame->canvas, (struct point){at.x - 0.8 * reach, at.y + 0.7 * reach},
                    (struct point){at.x + 0.8 * reach, at.y - 0.7 * reach},
                    (struct pen){.width = LEAST_LINE, .stroke = RED, .round = true});
    }
    draw_value(frame, at, value, font);
}

/* A cell that allows nothing has a dash. */
static void draw_cell_marks(const struct frame *frame, struct keypad pad, unsigned cell,
                            struct diagram_cell content)
{
    const struct font font = {type_in(frame, pad.type), BLACK, .role = "candidate"};
    if (!content.marks)
        frame->canvas->label(frame->canvas, centre_of(frame, cell), "-", font);
    EACH_BIT (bit, content.marks) {
        const unsigned row = (unsigned)bit / pad.columns, column = (unsigned)bit % pad.columns;
        const struct point at =
            near_cell(frame, cell, pad.across * (column - (pad.columns - 1) / 2.0),
                      pad.down * (row - (pad.rows - 1) / 2.0) + pad.drop);
        draw_pencil_mark(frame, at, (unsigned)bit + 1, content, font);
    }
}

static bool has_pencil_marks(const struct drawn_grid *grid)
{
    return grid->diagram || (grid->puzzle->candidates && !grid->solution && !grid->bare);
}

/* Among a puzzle's own marks, a cell that allows everything is left blank. */
static void draw_pencil_marks(const struct frame *frame, const struct drawn_grid *grid)
{
    const struct puzzle *puzzle = frame->puzzle;
    const struct keypad pad = keypad_of(puzzle);
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++) {
        if (value_at(grid, cell))
            continue;
        if (grid->diagram)
            draw_cell_marks(frame, pad, cell, grid->diagram[cell]);
        else if (puzzle->candidates[cell] != every_value(puzzle->shape))
            draw_cell_marks(frame, pad, cell,
                            (struct diagram_cell){.marks = puzzle->candidates[cell]});
    }
}

static bool has_small_print(const struct rule *rule)
{
    const enum rule_layout layout = named_rules[rule->kind].layout;
    return rule_styles[rule->kind].tag || layout == LAYOUT_CAGE || layout == LAYOUT_DOT ||
           layout == LAYOUT_QUADRUPLE;
}

double least_printable_cell(const struct drawn_grid *grid)
{
    const struct puzzle *puzzle = grid->puzzle;
    if (!puzzle->cells)
        return 0;
    double smallest = value_type(grid);
    for (unsigned i = 0; puzzle->rules && !grid->bare && i < puzzle->rules->count; i++)
        smallest = fmin(smallest, has_small_print(&puzzle->rules->items[i]) ? 0.2 : 0.32);
    if (has_pencil_marks(grid))
        smallest = fmin(smallest, fmin(keypad_of(puzzle).type, 0.2));
    return LEAST_TYPE / (MOST_TYPE_GROWTH * smallest) + 0.01;
}

static void shade_cells(const struct frame *frame, const struct drawn_grid *grid)
{
    static const colour shades[] = {[IN_ITS_HOUSE] = PALE_BLUE, [FORCES_IT] = AMBER};
    for (unsigned cell = 0; cell < shape_cells(grid->puzzle->shape); cell++)
        if (grid->shows_clashes && ink_of(grid, cell) == INK_CLASH)
            canvas_box(frame->canvas, square_in(frame, cell, 1), filled_with(PALE_RED));
        else if (grid->diagram && grid->diagram[cell].involvement)
            canvas_box(frame->canvas, square_in(frame, cell, 1),
                       filled_with(shades[grid->diagram[cell].involvement]));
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
                   (struct pen){.width = LEAST_LINE, .dash = 3, .stroke = GREY});
        return;
    }
    const double cell = side / grid_span(grid), inset = (side - cell * puzzle->shape.size) / 2;
    struct tags tags[MAX_VARIANT_CELLS] = {0};
    const struct frame frame = {canvas, puzzle, {corner.x + inset, corner.y + inset}, cell, tags};
    enum showing showings[MAX_RULES];
    choose_showings(puzzle, showings);

    for (enum layer layer = 0; layer < LAYERS; layer++) {
        if (layer == STROKES)
            shade_cells(&frame, grid);
        if (layer == OVER_GRID)
            draw_lines(&frame);
        if (!grid->bare)
            draw_marks(&frame, showings, layer);
    }
    if (has_pencil_marks(grid))
        draw_pencil_marks(&frame, grid);
    draw_values(&frame, grid);
}
