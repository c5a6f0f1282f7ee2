#include "draw/marks.h"

#include <math.h>
#include <stdio.h>

/* In cells. */
#define INSET 0.09
#define RING_RADIUS 0.4
#define DISC_RADIUS 0.34 /* so that both show where they share a cell */

static void write_number(const struct frame *frame, struct point at, unsigned number,
                         struct font font)
{
    char text[12];
    (void)snprintf(text, sizeof text, "%u", number);
    frame->canvas->label(frame->canvas, at, text, font);
}

static struct font small_font(const struct frame *frame, double size)
{
    return (struct font){.size = type_in(frame, size), .colour = BLACK, .role = "rule"};
}

static struct pen ring_pen(const struct frame *frame, colour stroke, colour fill)
{
    struct pen pen = hairs(frame, 1.2, stroke);
    pen.filled = true;
    pen.fill = fill;
    return pen;
}

static struct pen round_pen(double width, colour stroke)
{
    return (struct pen){.width = fmax(width, LEAST_LINE), .stroke = stroke, .round = true};
}

void mark_shade(const struct frame *frame, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->count; i++)
        canvas_box(frame->canvas, square_in(frame, rule->cells[i], 1),
                   filled_with(rule_styles[rule->kind].colour));
}

static bool has_cell(const struct frame *frame, const struct rule *rule, unsigned cell, int rows,
                     int columns)
{
    const int other =
        cell_at_offset(frame->puzzle->shape, cell, (struct offset){(int8_t)rows, (int8_t)columns});
    return other >= 0 && memchr(rule->cells, other, rule->count);
}

/*
 * Where an area's outline ends along one side of a cell: short of the cell's corner if the area
 * turns inwards there, at it if the area goes straight on, and past it if it turns outwards.
 */
static struct point outline_end(const struct frame *frame, const struct rule *rule, unsigned cell,
                                struct offset side, int way)
{
    const int rows = way * side.columns, columns = way * side.rows;
    const double along = !has_cell(frame, rule, cell, rows, columns) ? 0.5 - INSET
                         : has_cell(frame, rule, cell, rows + side.rows, columns + side.columns)
                             ? 0.5 + INSET
                             : 0.5;
    return near_cell(frame, cell, side.columns * (0.5 - INSET) + columns * along,
                     side.rows * (0.5 - INSET) + rows * along);
}

static unsigned first_cell(const struct rule *rule)
{
    unsigned first = rule->cells[0];
    for (unsigned i = 1; i < rule->count; i++)
        first = MIN(first, rule->cells[i]);
    return first;
}

/* `gap` is left open at the first cell's top left corner. */
static void draw_outline(const struct frame *frame, const struct rule *rule, struct pen pen,
                         struct extent gap)
{
    static const struct offset sides[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    const unsigned first = first_cell(rule);
    for (unsigned i = 0; i < rule->count; i++)
        for (size_t k = 0; k < COUNT_OF(sides); k++) {
            const unsigned cell = rule->cells[i];
            if (has_cell(frame, rule, cell, sides[k].rows, sides[k].columns))
                continue;
            struct point from = outline_end(frame, rule, cell, sides[k], 1);
            const struct point to = outline_end(frame, rule, cell, sides[k], -1);
            from.x += cell == first && sides[k].rows < 0 ? gap.width : 0;
            from.y += cell == first && sides[k].columns < 0 ? gap.height : 0;
            /* So that each side starts and ends with a dash. */
            struct pen fitted = pen;
            const double length = hypot(to.x - from.x, to.y - from.y);
            if (pen.dash > 0)
                fitted.dash = length / (2 * floor(length / pen.dash / 2) + 1);
            canvas_line(frame->canvas, from, to, fitted);
        }
}

void mark_outline(const struct frame *frame, const struct rule *rule)
{
    draw_outline(frame, rule, hairs(frame, 1, GREY), (struct extent){0});
}

void mark_cage(const struct frame *frame, const struct rule *rule)
{
    struct font font = small_font(frame, 0.24);
    font.align = ALIGN_LEFT;
    const double figures = rule->value ? floor(log10(rule->value)) + 1 : 0;
    struct pen pen = hairs(frame, 0.8, BLACK);
    pen.dash = 0.075 * frame->cell;
    draw_outline(frame, rule, pen,
                 (struct extent){0.64 * font.size * figures, rule->value ? font.size : 0});
    struct point at = near_cell(frame, first_cell(rule), -0.43, -0.42);
    at.y += font.size * DIGIT_HEIGHT / 2;
    if (rule->value)
        write_number(frame, at, rule->value, font);
}

/* At the foot of the cell, after any tags that it has already. */
static void write_tag(const struct frame *frame, unsigned cell, const struct rule *rule)
{
    struct tags *tags = &frame->tags[cell];
    if (tags->last && tags->last->kind == rule->kind && tags->last->value == rule->value)
        return;
    char tag[16];
    (void)snprintf(tag, sizeof tag,
                   named_rules[rule->kind].layout == LAYOUT_GAP_LINE ? "%s%u" : "%s",
                   rule_styles[rule->kind].tag, rule->value);
    struct font font = small_font(frame, 0.24);
    font.align = ALIGN_LEFT;
    struct point at = near_cell(frame, cell, -0.43, 0.35);
    at.x += 0.67 * font.size * tags->width;
    frame->canvas->label(frame->canvas, at, tag, font);
    *tags = (struct tags){rule, tags->width + (unsigned)strlen(tag) + 1};
}

void mark_every_tag(const struct frame *frame, const struct rule *rule)
{
    for (unsigned i = 0; i < rule->count; i++)
        write_tag(frame, rule->cells[i], rule);
}

/* Not at an end, which another line may share or a ring may hide. */
void mark_tag(const struct frame *frame, const struct rule *rule)
{
    write_tag(frame, rule->cells[rule->count > 2], rule);
}

void mark_disc(const struct frame *frame, const struct rule *rule)
{
    frame->canvas->circle(frame->canvas, centre_of(frame, rule->cells[0]),
                          DISC_RADIUS * frame->cell, filled_with(rule_styles[rule->kind].colour));
}

void mark_square(const struct frame *frame, const struct rule *rule)
{
    canvas_box(frame->canvas, square_in(frame, rule->cells[0], 0.7),
               filled_with(rule_styles[rule->kind].colour));
}

static void draw_through(const struct frame *frame, const uint8_t *cells, unsigned count,
                         struct pen pen)
{
    struct point points[MAX_RULE_CELLS];
    for (unsigned i = 0; i < count; i++)
        points[i] = centre_of(frame, cells[i]);
    if (count > 1)
        frame->canvas->path(frame->canvas, points, count, pen);
}

void mark_broad_line(const struct frame *frame, const struct rule *rule)
{
    draw_through(frame, rule->cells, rule->count,
                 round_pen(0.24 * frame->cell, rule_styles[rule->kind].colour));
}

void mark_thin_line(const struct frame *frame, const struct rule *rule)
{
    draw_through(frame, rule->cells, rule->count, round_pen(0.045 * frame->cell, GREY));
}

static void draw_ring(const struct frame *frame, unsigned cell)
{
    frame->canvas->circle(frame->canvas, centre_of(frame, cell), RING_RADIUS * frame->cell,
                          ring_pen(frame, GREY, WHITE));
}

void mark_rings(const struct frame *frame, const struct rule *rule)
{
    draw_ring(frame, rule->cells[0]);
    draw_ring(frame, rule->cells[rule->count - 1]);
}

static void draw_arrowhead(const struct frame *frame, struct point from, struct point tip,
                           double length, struct pen pen)
{
    const double angle = atan2(from.y - tip.y, from.x - tip.x), barb = length * frame->cell;
    const struct point points[] = {
        {tip.x + barb * cos(angle - 0.6), tip.y + barb * sin(angle - 0.6)},
        tip,
        {tip.x + barb * cos(angle + 0.6), tip.y + barb * sin(angle + 0.6)}};
    frame->canvas->path(frame->canvas, points, COUNT_OF(points), pen);
}

void mark_arrow(const struct frame *frame, const struct rule *rule)
{
    const struct pen pen = round_pen(0.045 * frame->cell, GREY);
    draw_through(frame, rule->cells + rule->head, rule->count - rule->head, pen);
    draw_arrowhead(frame, centre_of(frame, rule->cells[rule->count - 2]),
                   centre_of(frame, rule->cells[rule->count - 1]), 0.25, pen);
}

/* A long bulb is a white stroke on a slightly wider grey one. */
void mark_arrow_bulb(const struct frame *frame, const struct rule *rule)
{
    const double width = 2 * RING_RADIUS * frame->cell, rim = ring_pen(frame, GREY, WHITE).width;
    if (rule->head == 1)
        draw_ring(frame, rule->cells[0]);
    draw_through(frame, rule->cells, rule->head, round_pen(width + rim, GREY));
    draw_through(frame, rule->cells, rule->head, round_pen(width - rim, WHITE));
}

static struct point middle_of(const struct frame *frame, const struct rule *rule)
{
    struct point middle = {0};
    for (unsigned i = 0; i < rule->count; i++) {
        middle.x += centre_of(frame, rule->cells[i]).x / rule->count;
        middle.y += centre_of(frame, rule->cells[i]).y / rule->count;
    }
    return middle;
}

void mark_dot(const struct frame *frame, const struct rule *rule)
{
    const bool usual = rule->value == (rule->kind == RULE_RATIO ? 2 : 1);
    const struct point at = middle_of(frame, rule);
    struct font font = small_font(frame, 0.22);
    frame->canvas->circle(frame->canvas, at, usual ? 0.11 * frame->cell : 0.7 * font.size,
                          ring_pen(frame, BLACK, rule_styles[rule->kind].colour));
    font.colour = WHITE - rule_styles[rule->kind].colour;
    if (!usual)
        write_number(frame, at, rule->value, font);
}

void mark_letter(const struct frame *frame, const struct rule *rule)
{
    const struct point at = middle_of(frame, rule);
    frame->canvas->circle(frame->canvas, at, 0.17 * frame->cell, filled_with(WHITE));
    frame->canvas->label(frame->canvas, at, rule->value == 10 ? "X" : "V", small_font(frame, 0.32));
}

void mark_quadruple(const struct frame *frame, const struct rule *rule)
{
    const struct point middle = middle_of(frame, rule);
    const unsigned count = (unsigned)strnlen((const char *)rule->digits, QUADRUPLE_DIGITS);
    const bool two_figures = frame->puzzle->shape.size > 9;
    const struct font font = small_font(frame, two_figures ? 0.18 : 0.21);
    const double across = (two_figures ? 0.68 : 0.42) * font.size, down = 0.45 * font.size;
    frame->canvas->circle(frame->canvas, middle, (two_figures ? 1.6 : 1.2) * font.size,
                          ring_pen(frame, BLACK, WHITE));
    for (unsigned i = 0; i < count; i++) { /* two to a line */
        const double x = i % 2 ? 1 : i + 1 < count ? -1 : 0, y = count < 3 ? 0 : i < 2 ? -1 : 1;
        write_number(frame, (struct point){middle.x + x * across, middle.y + y * down},
                     rule->digits[i], font);
    }
}

void mark_diagonal(const struct frame *frame, const struct rule *rule)
{
    const double size = frame->puzzle->shape.size, left = rule->kind == RULE_DIAGONAL_UP ? size : 0;
    canvas_line(frame->canvas, on_canvas(frame, 0, left), on_canvas(frame, size, size - left),
                round_pen(0.04 * frame->cell, 0xaaaaaa));
}

/* So many steps back from the first cell. */
static struct point before(const struct frame *frame, const struct rule *rule, double steps)
{
    return near_cell(frame, rule->cells[0], -steps * rule->step.columns, -steps * rule->step.rows);
}

void mark_outside(const struct frame *frame, const struct rule *rule)
{
    struct point at = before(frame, rule, 1);
    if (named_rules[rule->kind].layout == LAYOUT_SLANT) {
        const struct pen pen = round_pen(0.03 * frame->cell, BLACK);
        const struct point tail = before(frame, rule, 0.78), tip = before(frame, rule, 0.58);
        canvas_line(frame->canvas, tail, tip, pen);
        draw_arrowhead(frame, tail, tip, 0.13, pen);
        at = before(frame, rule, 1.05);
    }
    if (rule_styles[rule->kind].tag) {
        at.y -= 0.1 * frame->cell;
        frame->canvas->label(frame->canvas, (struct point){at.x, at.y + 0.33 * frame->cell},
                             rule_styles[rule->kind].tag, small_font(frame, 0.2));
    }
    write_number(frame, at, rule->value, small_font(frame, 0.42));
}
