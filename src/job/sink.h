/* Where a job's results go. */
#pragma once

#include "base/turn.h"
#include "grid/piece.h"
#include "write/warnings.h"

/* A point from which a job can go on. It is plain data. All zero is the beginning. */
struct checkpoint {
    uint64_t records;      /* of the source, whose results are in the output */
    uint64_t output_bytes; /* that those results take */
    struct tally tally;
};

/* Finished records: those of a piece from `from` to before `to`. */
struct delivery {
    const struct piece *piece;
    size_t from, to;
    struct text text; /* the sink's own; empty before `render` */
    bool last;        /* of the job */
};

/* All but `destroy` may be NULL. Those with a result return 0 or an errno value. */
struct sink {
    /* Before any of the others. */
    void (*begin)(struct sink *sink, const struct outline *outline, const void *task_state);
    /* On many threads at once. */
    void (*render)(struct sink *sink, struct delivery *delivery);
    /* In order. `after` is where the job stands with this delivery, but for `output_bytes`. */
    int (*write)(struct sink *sink, struct delivery *delivery, const struct checkpoint *after);
    /* After the last `write`, for long work. */
    int (*finish)(struct sink *sink, const struct tally *tally, struct turn *turn);
    /* If set, it is shown each solution as it is found, and then NULL for the puzzle's verdict. */
    int (*list)(struct sink *sink, const struct record *record, const uint8_t *solution);
    void (*destroy)(struct sink *sink);

    /* How far it has got: all that this counts has been handed to the system. */
    struct checkpoint reached;
    const struct format *format; /* from `begin` on, if it writes one */
    size_t most_drawn;           /* from then on, how many records it can draw */
    const char *failure;         /* for a step that fails: words that say more than errno's */
    bool refuses;                /* that failure would come again, and nothing has been written */
    struct warnings warnings;
};
