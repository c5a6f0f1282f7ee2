/* A kind of puzzle that can be generated. Each is one file, and one row in kinds.c. */
#pragma once

#include "base/random.h"
#include "drive/solve.h"
#include "grid/added_rules.h"

/* What a kind works with. Its result must follow from `random` alone, and not from the kernel. */
struct workshop {
    added_rules rules; /* all that were asked for */
    struct random random;
    struct arena *arena; /* lasts as long as the puzzle */
    const struct kernel *kernel;
    struct turn *turn;
    unsigned ceiling; /* the highest rating that is wanted, in tenths */
};

enum drawing {
    DRAWING_DONE,
    DRAWING_FAILED, /* this time, or because the turn has ended; the next draft is tried */
    DRAWING_NO_MEMORY,
};

struct kind {
    added_rules rules; /* it makes puzzles with any of these, or none */
    /*
     * Gives a blank puzzle its rules, and fills all its cells with a solution. Clues are then taken
     * out for as long as the solution stays unique.
     */
    enum drawing (*draw)(struct puzzle *puzzle, struct workshop *workshop);
    /* Why no such puzzle can be drawn, if that is soon told; else NULL. It may be NULL itself. */
    const char *(*obstacle)(struct shape shape, added_rules rules);
};

extern const struct kind kind_classic, kind_variant;

/* The first that knows all these rules, or NULL. */
const struct kind *kind_for(added_rules rules);
