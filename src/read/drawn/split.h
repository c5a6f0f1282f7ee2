/* Splitting one line of a drawn grid into its cells. */
#pragma once

#include "read/symbols.h"

enum line_kind {
    LINE_OF_TEXT,
    LINE_OF_BORDER,
    LINE_OF_CELLS, /* or meant to be: some may be bad */
};

enum __attribute__((packed)) row_style {
    STYLE_APART,  /* 5 3 . | . 7 . */
    STYLE_PACKED, /* 53..7. */
    STYLE_FIELDS, /* 5,3,,,7, */
};

/* A row of a 9x9 in pencil marks: bit d - 1 of a cell is set if it has the digit d. */
struct row_marks {
    uint16_t cells[9];
};

struct line_split {
    enum row_style style;
    unsigned box_columns;   /* as drawn, or 0 */
    struct row_marks marks; /* its first cell is 0 unless some cell has several digits */
    struct symbols symbols;
};

static inline void split_start(struct line_split *split, enum row_style style)
{
    split->style = style;
    split->box_columns = split->marks.cells[0] = 0;
    symbols_clear(&split->symbols);
}

/* The line must have been folded to ASCII. */
enum line_kind split_line(struct span line, struct line_split *split);
