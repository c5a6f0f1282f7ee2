/* Finding where a literal starts and where it ends, without parsing it. */
#pragma once

#include "read/syntax/syntax.h"
#include "read/tree/tokens.h"

/* The bracket that starts a literal on the line, as in "grid = [[5, 3, ..."; or NULL. */
const char *literal_start(struct span line);

struct skim {
    enum {
        SKIM_CLOSED,
        SKIM_NEEDS_MORE,
        SKIM_TOO_LARGE, /* or too deep */
        SKIM_UNCLOSED,
        SKIM_CUT_LINE, /* of JSON Lines: the next begins before this has ended */
    } outcome;
    struct span text; /* if it is closed */
    uint64_t line_ends;
    bool flat; /* it holds no other brackets */
};

/* The cursor is at a bracket. It looks at no more than `most` bytes. */
struct skim skim_value(const struct cursor *cursor, size_t most);

/* A puzzle that starts a line, with neither quotes nor a comma, belongs to no literal. */
bool is_bare_puzzle(struct token token, struct span rest);
