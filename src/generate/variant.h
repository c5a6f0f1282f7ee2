/* The steps in drawing a variant: regions, then a solution, then cages. */
#pragma once

#include "generate/kind.h"

/* What a search of bounded length has shown. Its bound is in work, so the answer never varies. */
struct glance {
    unsigned solutions; /* up to the limit */
    bool decided;       /* it has covered everything, or reached the limit */
    bool out_of_memory;
};

/* Writes the first solution, if there is one. A budget of 100 lasts a few milliseconds. */
struct glance glance_at(const struct puzzle *puzzle, unsigned limit, uint64_t budget,
                        struct turn *turn, uint8_t *solution);

/* These add to `rules`, which are the puzzle's own. */
enum drawing draw_regions(const struct puzzle *blank, struct rules *rules,
                          struct workshop *workshop);
enum drawing draw_cages(const struct puzzle *full, struct rules *rules, struct workshop *workshop);
