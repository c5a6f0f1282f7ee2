/*
 * Patches of paper that are nearly square, and so may be the insides of cells. No one way of
 * telling lines from paper suits a whole photograph, so several are tried at each size of the
 * picture, and all their squares are pooled. A cell need show in only one, and most show in many.
 */
#pragma once

#include "vision/image.h"

struct square {
    struct cell inside; /* `across` is the side that points most nearly to the right */
    bool taken;         /* by a lattice */
};

struct squares {
    struct square *items; /* from the top of the picture to its bottom */
    size_t count, capacity;
};

struct squares squares_find(const struct pyramid *pyramid);
/* The index of the first whose centre is at `y` or below. */
size_t squares_from(const struct squares *squares, float y);
