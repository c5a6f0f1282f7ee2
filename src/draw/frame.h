/* A grid's place on a canvas, for drawing in cells: (0, 0) is its top left corner. */
#pragma once

#include <math.h>

#include "draw/canvas.h"
#include "grid/puzzle.h"

/* The letters that have been written at a cell's foot. */
struct tags {
    const struct rule *last; /* whose they are */
    unsigned width;          /* in characters */
};

struct frame {
    struct canvas *canvas;
    const struct puzzle *puzzle;
    struct point origin;
    double cell;       /* a cell's side, in points */
    struct tags *tags; /* for each cell */
};

static inline struct point on_canvas(const struct frame *frame, double x, double y)
{
    return (struct point){frame->origin.x + x * frame->cell, frame->origin.y + y * frame->cell};
}

/* So many cells to the right of a cell's centre, and so many below. */
static inline struct point near_cell(const struct frame *frame, unsigned cell, double x, double y)
{
    const unsigned size = frame->puzzle->shape.size, row = cell / size, column = cell % size;
    return on_canvas(frame, column + 0.5 + x, row + 0.5 + y);
}

static inline struct point centre_of(const struct frame *frame, unsigned cell)
{
    return near_cell(frame, cell, 0, 0);
}

/* A square about a cell's centre. */
static inline struct box square_in(const struct frame *frame, unsigned cell, double side)
{
    const struct point corner = near_cell(frame, cell, -side / 2, -side / 2);
    return (struct box){corner.x, corner.y, side * frame->cell, side * frame->cell};
}

/* A line of so many hairs. A hair grows with the cell, and no line is too thin to print. */
static inline struct pen hairs(const struct frame *frame, double count, colour stroke)
{
    const double hair = fmin(fmax(frame->cell / 40, 0.5), 0.8);
    return (struct pen){.width = fmax(count * hair, LEAST_LINE), .stroke = stroke};
}

#define MOST_TYPE_GROWTH 1.4

/* Type that is so many cells tall, or somewhat more if it would be too small to print. */
static inline double type_in(const struct frame *frame, double cells)
{
    return fmax(cells * frame->cell, fmin(LEAST_TYPE, MOST_TYPE_GROWTH * cells * frame->cell));
}
