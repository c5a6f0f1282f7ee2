/*
 * Where the grid stands that holds a mark. If its blanks are empty cells, a row or column at its
 * edge may look like margin, and several squares fit. Evidence then rules them out, and if it does
 * not leave one, that is a doubt. Nothing is weighed.
 */
#pragma once

#include "read/sheet/square.h"

/* The last grid in a column, and how many stand at even distances down to it. */
struct spacing {
    int64_t top;
    int16_t left, size;
    uint16_t stride, count;
};

struct placer {
    struct shape box;
    bool failed; /* memory has run out */
    struct spacing above[SHEET_COLUMNS];
    int64_t spoiled_to[SHEET_COLUMNS]; /* the first row that is clear of the last error */
    struct window window;
};

enum placing {
    PLACING_NONE,     /* no square fits */
    PLACING_UNLIKELY, /* it is in doubt, and has no solution, or may start with a title */
    PLACING_DOUBTFUL,
    PLACING_SURE,
};

/* The mark must be the first that is not yet explained. Sets `found` unless no square fits. */
enum placing place_grid(struct placer *placer, int64_t row, int column, struct square *found);
/* Notes a grid, or an error of that size, as evidence for those under it. */
void placer_note(struct placer *placer, const struct square *square);
void placer_note_error(struct placer *placer, struct area area);

/* True if the block is just that square, as when a CSV file has nine rows of nine fields. */
bool is_whole_block(const struct window *window, const struct square *square);

/* The length of the run of labels that starts at that mark and counts up, as 0 1 2 or A B C do. 0
 * if it is too short for a grid's. */
int count_labels(const struct window *window, int64_t row, int column, bool down);
