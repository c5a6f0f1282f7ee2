/* Text in no other syntax: puzzles on a line each, drawn grids, and the words around them. */
#pragma once

#include "read/drawn/pattern.h"
#include "read/syntax/syntax.h"

struct plain {
    /* Lines that are no part of any puzzle, nor even headings: a title if few, else one error. */
    struct {
        uint64_t count, first_line, last_line;
        uint64_t like_rows;
        bool end_marker; /* the last of them is one short word */
    } odd;
    bool after_blank_line, after_puzzle_line;
    struct pattern row, borders[3]; /* a frame's top and bottom may differ from its middle */
    size_t oldest_border;
    struct text folded;
};

/* Takes a bounded stretch of the cursor's text. If it says STEP_ENDS, `next` begins there. */
enum step plain_step(struct plain *plain, struct scanner *scanner, const struct syntax **next);
/* At the end of a document. */
void plain_finish(struct plain *plain, struct scanner *scanner);
