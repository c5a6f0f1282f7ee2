/* The steps of a solution as data, in a form that does not depend on the size of the grid. */
#pragma once

#include "grid/diagram.h"
#include "rate/rate.h"

struct hint {
    const char *technique;
    unsigned tenths;
    struct span text; /* a sentence, which begins with the technique */
    bool places;      /* a digit; or else it removes candidates */
    /* The grid before the step, with what it places or removes. */
    const struct diagram_cell *cells;
};

/* The hint lasts only as long as the call. Returns whether the next one is wanted. */
typedef bool hint_taker(void *context, const struct hint *hint);

/* Hands over the steps of a unique puzzle that can be rated, from the easiest next one on. */
enum halt find_hints(const struct puzzle *puzzle, const uint8_t *solution, struct turn *turn,
                     hint_taker *take, void *context);
