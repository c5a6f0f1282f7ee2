/*
 * Geometry. Cells are numbered row by row, and hold 0 for a blank or a value from 1 to `size`.
 * Units are numbered too: the rows, then the columns, then the boxes.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MIN_SIZE = 4, MAX_SIZE = 25, MAX_CELLS = MAX_SIZE * MAX_SIZE };

struct shape {
    uint8_t size, box_rows, box_columns;
};

#define CLASSIC_SHAPE ((struct shape){9, 3, 3})

enum unit_kind { ROW, COLUMN, BOX, UNIT_KINDS };

/* These give a size of 0 where there is no such grid. */
struct shape shape_of_box(unsigned rows, unsigned columns);
/* The squarest boxes, wider than tall. */
struct shape shape_of_size(unsigned size);
/* The side of a square of that many cells, or 0. */
unsigned side_of(uint64_t cells);

const char *unit_kind_name(enum unit_kind kind);

static inline unsigned shape_cells(struct shape shape)
{
    return (unsigned)shape.size * shape.size;
}

/* Its boxes cannot be told from its size, so they must be written down with it. */
static inline bool has_unusual_boxes(struct shape shape)
{
    return shape.size != 9 && shape.box_rows > 1 &&
           shape.box_rows != shape_of_size(shape.size).box_rows;
}

/* Which row, column or box the cell is in. */
static inline unsigned unit_of(struct shape shape, enum unit_kind kind, unsigned cell)
{
    const unsigned row = cell / shape.size, column = cell % shape.size;
    if (kind == BOX)
        return row / shape.box_rows * shape.box_rows + column / shape.box_columns;
    return kind == ROW ? row : column;
}

/* The k-th cell of a row, column or box. */
static inline unsigned cell_in(struct shape shape, enum unit_kind kind, unsigned unit, unsigned k)
{
    if (kind != BOX)
        return kind == ROW ? unit * shape.size + k : k * shape.size + unit;
    const unsigned row = unit / shape.box_rows * shape.box_rows + k / shape.box_columns;
    return row * shape.size + unit % shape.box_rows * shape.box_columns + k % shape.box_columns;
}

/* For a grid that does not draw its boxes. The setting `box` holds for grids of its own size. */
static inline struct shape shape_assumed(unsigned size, struct shape box)
{
    return size == box.size ? box : shape_of_size(size);
}
