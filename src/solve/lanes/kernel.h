/*
 * A kernel advances many 9x9 search nodes at once, one in each bit ("lane") of a vector. All
 * kernels are built from the one source, round.h, for different instruction sets.
 */
#pragma once

#include <stdint.h>

struct lanes_at_work;
struct node;
struct round_outcome;

struct kernel {
    const char *name;
    unsigned lanes;
    /* Propagates each lane's top node in place. In `passes`, F is a full one and q a quick one. */
    void (*round)(const struct lanes_at_work *lanes, const char *passes,
                  struct round_outcome *outcome);
    /* Replaces the top node of each stuck lane by one for each candidate of its chosen cell, and
     * that of each mirrored lane by one for both. */
    void (*guess)(struct lanes_at_work *lanes, const struct round_outcome *outcome);
    /* As node_of_clues() and node_to_solution(). Both may touch CELLS_SLACK bytes past `cells`. */
    void (*encode)(struct node *node, const uint8_t *cells);
    void (*decode)(const struct node *node, uint8_t *cells);
};

extern const struct kernel kernel_portable, kernel_avx2, kernel_avx512;

/* The kernel of that name, or the fastest for "auto"; NULL if this processor cannot run it. */
const struct kernel *kernel_find(const char *name);
