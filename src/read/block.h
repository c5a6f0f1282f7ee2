/*
 * Grouping rows into grids. A block is the rows between two headings. It is cut into grids with a
 * look at the rows ahead, so that one missing or extra row spoils only its own grid.
 */
#pragma once

#include "read/row.h"

enum { BLOCK_ROWS = 160 };

/* What may stand between rows without ending a grid, by how strongly it sets them apart. */
enum gap { GAP_BORDER = 1, GAP_BLANK_LINE = 2, GAP_COMMENT = 8 };

struct held_row {
    uint64_t line;
    unsigned gap; /* how strongly it is set off from the row before */
    uint8_t count, box_columns;
    blanks used;
    bool has_clue, small; /* small: no value is over 4 */
    enum row_style style;
    char stranger[16];
    symbol items[MAX_SIZE + 2];
};

struct block {
    struct shape box;
    size_t count;
    unsigned gap;      /* before the next row */
    bool after_lines;  /* it follows a puzzle on one line, so a lone number is no title */
    unsigned cut_size; /* of the grids taken from it so far, or 0 */
    blanks cut_blanks; /* in use in the last of them */
    struct held_row rows[BLOCK_ROWS];
};

void block_init(struct block *block, struct shape box);
void block_add_gap(struct block *block, enum gap gap);
/* The row must have at most LONGEST_ROW cells. */
void block_add_row(struct block *block, const struct row *row, uint64_t line, struct records *out);
void block_end(struct block *block, struct records *out);
