/* A puzzle with one solution, from which clues are taken in a random order. */
#pragma once

#include "base/arena.h"
#include "base/random.h"
#include "drive/solve.h"

enum symmetry {
    SYMMETRY_NONE,
    SYMMETRY_ROTATE_180,
    SYMMETRY_ROTATE_90,
    SYMMETRY_MIRROR,
    SYMMETRY_FLIP,
    SYMMETRY_DIAGONAL
};

/* By enum symmetry, with a NULL after the last. */
extern const char *const symmetry_names[];

/* The cells that a symmetry ties together are an orbit. Their clues go, or stay, as one. */
enum { LARGEST_ORBIT = 4 };

struct draft {
    struct puzzle puzzle; /* with cells of its own */
    uint8_t *solution;
    unsigned clues;
    unsigned enough, fewest; /* thinning stops at `enough` clues, and never leaves under `fewest` */
    unsigned aim;            /* thickening stops at so many */
    bool abandoned;          /* it is known not to meet the request */

    enum symmetry symmetry;
    uint16_t *first, *next, *end; /* a cell of each orbit, in the order in which they are tried */
    unsigned removed_count;
    uint16_t removed[LARGEST_ORBIT];
};

/* Copies the puzzle's cells, but not its rules or solution. False if memory has run out. */
bool draft_init(struct draft *draft, const struct puzzle *puzzle, uint8_t *solution,
                enum symmetry symmetry, struct random *random, struct arena *arena);

/* The next cell of the same orbit. */
unsigned image_of(const struct draft *draft, unsigned cell);

typedef bool approval(const void *context, const struct draft *draft, struct turn *turn);

struct thinning {
    const struct kernel *kernel;
    /* If set, must also approve of each draft that has lost clues and is still unique. */
    approval *approves;
    const void *context;
};

/*
 * Takes out every orbit that a draft can spare. The drafts go in step, so that each round of
 * questions fills the lanes. They are worthless if the turn ends. False if memory has run out.
 */
bool thin_drafts(struct draft *drafts, size_t count, const struct thinning *thinning,
                 struct turn *turn);

/* Gives clues back, as far as they are approved of, up to its aim and never over `most`. */
void thicken_draft(struct draft *draft, unsigned most, approval *approves, const void *context,
                   struct turn *turn);
