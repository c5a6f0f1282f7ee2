/*
 * A kernel advances many 9x9 search nodes at once, one in each bit ("lane") of a vector. All
 * kernels are built from the one source, round.h, for different instruction sets.
 */
#pragma once

#include <stdint.h>

struct lanes_at_work;
struct round_outcome;

struct kernel {
    const char *name;
    unsigned lanes;
    /* Propagates the node of each busy lane. `passes` has a letter for each: see propagate.h. */
    void (*round)(struct lanes_at_work *lanes, const char *passes, struct round_outcome *outcome);
    /* Each stuck lane, which will go on with one candidate of its chosen cell, leaves its node
     * waiting with the others. A mirrored lane's one candidate stands for both. A dead lane
     * backtracks, or is marked as exhausted. */
    void (*move_on)(struct lanes_at_work *lanes, struct round_outcome *outcome);
    /* The lane, which must have a node waiting, goes on with the newest one's next digit. */
    void (*backtrack)(struct lanes_at_work *lanes, uint64_t lane);
    /* `cells` holds 81 values, with 0 for a blank. Both may touch CELLS_SLACK bytes more. */
    void (*put_clues)(struct lanes_at_work *lanes, uint64_t lane, const uint8_t *cells);
    void (*get_solution)(const struct lanes_at_work *lanes, uint64_t lane, uint8_t *cells);
};

extern const struct kernel kernel_portable, kernel_avx2, kernel_avx512;

/* The kernel of that name, or the fastest for "auto"; NULL if this processor cannot run it. */
const struct kernel *kernel_find(const char *name);
