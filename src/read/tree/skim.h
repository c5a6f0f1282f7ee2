/* Finding where a literal starts and where it ends, without parsing it. */
#pragma once

#include "read/tree/tokens.h"

/* The bracket that starts a literal on the line, as in "grid = [[5, 3, ..."; or NULL. */
const char *literal_start(struct span line);

struct skim {
    enum skim_outcome {
        SKIM_CLOSED,
        SKIM_NEEDS_MORE,
        SKIM_TOO_LARGE, /* or too deep */
        SKIM_UNCLOSED,
        SKIM_CUT_LINE, /* of JSON Lines: the next begins before this has ended */
    } outcome;
    struct span text; /* if it is closed */
    uint64_t line_ends;
    unsigned openers; /* how many brackets it opens, its own among them */
};

/* The text starts with a bracket, and has 16 bytes of slack. `final` says that nothing follows it.
 * A value of over MAX_RECORD_BYTES is too large. */
struct skim skim_value(struct span text, bool final);

/* A puzzle that starts a line, with neither quotes nor a comma, belongs to no literal. */
bool is_bare_puzzle(struct token token, struct span rest);
