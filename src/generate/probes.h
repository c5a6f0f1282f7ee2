/* Classic 9x9 puzzles that are asked together whether they are unique, so as to fill the lanes. */
#pragma once

#include "drive/solve.h"

enum { MAX_PROBES = 4096 };

struct probes {
    const struct kernel *kernel;
    size_t count;
    struct record records[MAX_PROBES];
    uint8_t cells[MAX_PROBES][81 + CELLS_SLACK], solutions[MAX_PROBES][81 + CELLS_SLACK];
};

/* To be freed with free(). NULL if memory has run out. */
struct probes *probes_create(const struct kernel *kernel);
/* Returns the probe's own copy of the cells, to be changed. There must be room for it. */
uint8_t *probes_add(struct probes *probes, const uint8_t *cells);
/* The verdicts are worthless if the turn ends. False if memory has run out. */
bool probes_solve(struct probes *probes, struct turn *turn);

static inline bool probe_is_unique(const struct probes *probes, size_t i)
{
    return probes->records[i].result.status == STATUS_UNIQUE;
}
