/* The steps of a solution as data, in a form that does not depend on the size of the grid. */
#pragma once

#include "rate/rate.h"

/* A digit in a cell. All three count from 1. */
struct hint_mark {
    uint8_t row, column, digit;
};

struct hint {
    const char *technique;
    unsigned tenths;
    struct span text; /* a sentence, which begins with the technique */
    const struct hint_mark *placed, *removed;
    size_t placed_count, removed_count;
};

/* The hint lasts only as long as the call. Returns whether the next one is wanted. */
typedef bool hint_taker(void *context, const struct hint *hint);

/* Hands over the steps of a unique 9x9 puzzle, from the easiest next one on. */
enum halt find_hints(const uint8_t *cells, const uint8_t *solution, struct turn *turn,
                     hint_taker *take, void *context);
