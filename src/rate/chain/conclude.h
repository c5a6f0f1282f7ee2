/* What the traces of a position prove, alone or together. */
#pragma once

#include "rate/chain/rank.h"
#include "rate/chain/trace.h"

struct conclusion {
    rank rank;
    fact result;
    /* The group of a cell or unit chain, a double's candidate, or a contradiction's assumption. */
    uint16_t source;
};

/* How much is known of an assumption. */
enum progress {
    UNTRACED,
    OUTLINED, /* only the sets of its trace mean anything, and they may hold too much */
    WANTED,   /* outlined, and part of a conclusion that may be the best */
    TRACED,
};

struct inquiry {
    struct premises premises;
    bool has_inner_chains;
    bool keeps_all; /* the best for each result, in `by_result`; otherwise only `best` */
    struct conclusion best, by_result[2 * MAX_CANDIDATES];
    uint8_t progress[2 * MAX_CANDIDATES]; /* by assumption */
    struct trace traces[];                /* likewise */
};

/* One line of argument: a trace, and the fact that it comes to. */
struct branch {
    struct trace *trace;
    struct link end;
};

/* Notes the conclusions of what is TRACED. Returns whether that has made more WANTED. */
bool draw_conclusions(struct inquiry *inquiry);
/* Returns how many. The two of a contradiction are in one trace. */
unsigned branches_of(struct inquiry *inquiry, const struct conclusion *conclusion,
                     struct branch branches[9]);
/* Adds all that were kept to the trace whose position this inquiry is about, best first. */
void add_conclusions(struct inquiry *inquiry, struct trace *outer);
