/* One document through the serial step: its syntax is detected once, and then has all of it. */
#pragma once

#include "read/syntax/syntax.h"

struct scan {
    const struct syntax *syntax; /* NULL until it has been detected */
    void *state;
    bool at_start;
    struct scanner scanner;
};

/* The scan must be new or ended. It is left to the caller to set the cursor's text, and `out`. */
void scan_begin(struct scan *scan, const struct read_options *options, struct documents *documents);
/* `ended` says that the cursor has all of the text that there is to be. Returns false if it has
 * stopped only because the reading is full. */
bool scan_some(struct scan *scan, bool ended);
/* Finishes what is open, and frees. It may be called again. */
void scan_end(struct scan *scan);
