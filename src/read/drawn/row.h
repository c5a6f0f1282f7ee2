/* A row of cells, as it is held until the rows about it show which grid it belongs to. */
#pragma once

#include "read/drawn/split.h"

/* Rows this long are still taken for rows: their grid is then refused as too large. */
enum { LONGEST_ROW = 64 };
/* How many rows are held at most. */
enum { ROWS_AHEAD = 160 };

/* What may stand between rows without ending a grid, by how strongly it sets them apart. */
enum gap { GAP_BORDER = 1, GAP_BLANK_LINE = 2, GAP_COMMENT = 8 };

struct held_row {
    uint64_t line;
    uint8_t gap; /* the sum of those before it */
    uint8_t count, box_columns;
    enum row_style style;
    symbol top; /* the highest that is no blank; 0 if it has no clue */
    blanks used;
    struct row_marks marks;
    char bad[16];
    symbol cells[LONGEST_ROW];
};

/* True if the cells are one row, as against a whole puzzle. */
bool split_is_row(const struct line_split *split);
/* Sets all but the line and the gap. */
void row_from_split(struct held_row *row, const struct line_split *split);
/* Keeps only `count` cells, from `first` on. */
void row_crop(struct held_row *row, size_t first, size_t count);
/* The cells from the first to the last that is not empty. Both are 0 if all are empty. */
void row_filled_part(const struct held_row *row, size_t *first, size_t *end);
