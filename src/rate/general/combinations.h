/* The sets of digits that can make up what is left of a cage's sum. */
#pragma once

#include "rate/general/pencil_grid.h"

/* A cage's empty cells. */
struct open_cage {
    const struct rule *rule;
    uint8_t cells[MAX_VARIANT_SIZE];
    unsigned count;
    int sum;        /* that they must make */
    members placed; /* in its other cells */
    members marked; /* in any of the empty ones */
};

struct open_cage open_cage(const struct pencil_grid *grid, const struct rule *cage);

/* Eight of the numbers to 16 add up to 68 in so many ways, and no cage has more. */
enum { MAX_COMBINATIONS = 526 };

struct digit_sets {
    unsigned count;
    members sets[MAX_COMBINATIONS];
};

/* Those that use only these digits. */
void list_combinations(const struct open_cage *cage, members digits, struct digit_sets *found);
/*
 * Whether the cells' candidates can take the set. If so, adds to `fitting`, for each cell, the
 * digits that it can have then. A large cage is given the benefit of the doubt.
 */
bool fit_combination(const struct pencil_grid *grid, const struct open_cage *cage, members set,
                     members *fitting);
/* Both together: the combinations that fit, with `fitting` filled in for them all. */
void list_fitting(const struct pencil_grid *grid, const struct open_cage *cage,
                  struct digit_sets *found, members *fitting);
