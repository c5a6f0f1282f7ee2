/*
 * What sudokud-vision tells the reader. It is given a picture or a PDF as its standard input, and
 * writes these to its standard output: for each page, one for each grid and then FINDING_PAGE_ENDS.
 */
#pragma once

#include "grid/shape.h"

enum {
    FINDING_VERSION = 1, /* a daemon may outlive an upgrade of the helper */
    FINDING_CELLS = 81,
    FINDING_MESSAGE_BYTES = 402,
};

enum finding_kind {
    FINDING_PUZZLE, /* the message is empty, or names the cells that the solver has settled */
    FINDING_ERROR,  /* the message is the cause */
    FINDING_PAGE_ENDS,
    FINDING_FILE_ENDS,
};

struct finding {
    uint32_t page; /* from 1; 0 in a picture that has no pages, or for the whole file */
    uint8_t version, kind;
    struct shape shape;
    uint8_t cells[FINDING_CELLS];
    char message[FINDING_MESSAGE_BYTES];
};

/* A decoder may have been taken over by its file, so nothing is believed unchecked. False if the
 * finding makes no sense. Otherwise its message is now a string of printable ASCII. */
bool finding_admit(struct finding *finding);
