/* Splitting one line of a grid into its cells. */
#pragma once

#include "read/symbols.h"

/* Rows this long are still taken for rows, if only to say that their grid is too large. */
enum { LONGEST_ROW = 64 };

enum row_kind {
    ROW_OF_TEXT,
    ROW_OF_BORDER,
    ROW_OF_CELLS, /* or meant to be: it may hold a stranger */
};

enum row_style {
    STYLE_APART,  /* 5 3 . | . 7 . */
    STYLE_PACKED, /* 53..7. */
    STYLE_FIELDS, /* 5,3,,,7, */
};

struct row {
    enum row_style style;
    unsigned box_columns; /* as drawn, or 0 */
    struct symbols symbols;
};

enum row_kind row_split(struct span line, struct row *row);
/* Tells cells, even with a slip among them, from the words of a title. */
bool row_is_plausible(struct span line, const struct row *row);
/* True for a row of a grid that is too large, as against a small puzzle on one line. */
bool row_is_oversize(const struct row *row);
