/* What passes between a kernel and the search that uses it. */
#pragma once

#include "solve/lanes/kernel.h"
#include "solve/lanes/lane_set.h"
#include "solve/lanes/node.h"

/* What a kernel sees of the lanes. Each has a stack of nodes, which lie MAX_LANES apart. */
struct lanes_at_work {
    struct node *top[MAX_LANES];
    struct marks *marks[MAX_LANES];
    uint32_t guesses[MAX_LANES];
    bool marked; /* else `marks` can be ignored */
};

/* A lane in none of these sets is still making progress, and needs another round. */
struct round_outcome {
    struct lane_set dead, solved, stuck;
    /*
     * Stuck, with two candidates in every open cell and two places for every digit missing from a
     * unit. Taking the other candidate in every cell then turns any solution into another.
     */
    struct lane_set mirrored;
    /*
     * Mirrored, with under eight open cells, and so with exactly two solutions. Only four patterns
     * are that small: two digits in four cells or in six, and three digits in six or in seven.
     */
    struct lane_set twins;
};
