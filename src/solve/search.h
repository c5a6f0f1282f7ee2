/* What every engine does: search one branch of one puzzle, and report to whoever runs it. */
#pragma once

#include <stddef.h>

#include "grid/puzzle.h"

enum order {
    ORDER_GO_ON,
    ORDER_SHARE, /* a worker is idle: give() a branch if there is one to spare */
    ORDER_STOP,
};

enum ending { ENDING_EXHAUSTED, ENDING_STOPPED, ENDING_NO_MEMORY };

struct search {
    struct shape shape;
    const struct rules *rules; /* NULL for the three rules alone */
    const candidates *branch;  /* what each cell may hold */
    const struct kernel *kernel;
    uint64_t limit; /* of solutions, for the whole puzzle */
    uint64_t seed;
    bool listing;      /* found() needs the cells of every solution, not just of the first */
    bool shown_one;    /* kept by search_wants_cells() */
    uint64_t guesses;  /* the engine adds its own */
    uint64_t at_least; /* solutions that the engine has seen, but may be stopped before it counts */

    /* To be called about once a millisecond or more often. It may give the processor away. */
    enum order (*poll)(struct search *search);
    /* Reports `count` solutions; `cells` may be NULL after the first. A count of 0 shows a solution
     * that will be counted later. False means stop. */
    bool (*found)(struct search *search, const uint8_t *cells, uint64_t count);
    /* Hands over a branch that this search will then leave out. False if it was not taken. */
    bool (*give)(struct search *search, const candidates *branch);
};

typedef enum ending engine(struct search *search);

/* Whether the solution at hand must be shown to found(), or only counted. */
static inline bool search_wants_cells(struct search *search)
{
    const bool wanted = search->listing || !search->shown_one;
    search->shown_one = true;
    return wanted;
}

static inline bool at_most_one(uint32_t set)
{
    return (set & (set - 1)) == 0;
}

static inline unsigned lowest_bit(uint32_t set)
{
    return (unsigned)__builtin_ctz(set);
}

/* Reports a branch in which every cell has one candidate. False means stop. */
static inline bool search_report(struct search *search, const candidates *solved)
{
    if (!search_wants_cells(search))
        return search->found(search, NULL, 1);
    uint8_t cells[MAX_CELLS];
    for (unsigned cell = 0; cell < shape_cells(search->shape); cell++)
        cells[cell] = (uint8_t)(lowest_bit(solved[cell]) + 1);
    return search->found(search, cells, 1);
}
