#include "generate/probes.h"

#include "grid/records.h"

struct probes *probes_create(const struct kernel *kernel)
{
    struct probes *probes = malloc(sizeof *probes);
    if (probes) {
        probes->kernel = kernel;
        probes->count = 0;
    }
    return probes;
}

uint8_t *probes_add(struct probes *probes, const uint8_t *cells)
{
    const size_t i = probes->count++;
    struct record *record = &probes->records[i];
    *record = blank_record;
    record->puzzle = (struct puzzle){probes->cells[i], .shape = CLASSIC_SHAPE};
    record->result.solution = probes->solutions[i];
    return memcpy(probes->cells[i], cells, 81);
}

bool probes_solve(struct probes *probes, struct turn *turn)
{
    const struct solve_options options = {.kernel = probes->kernel, .limit = 2};
    const bool has_memory = solve_here(turn, &options, probes->records, probes->count);
    for (size_t i = 0; i < probes->count; i++)
        free(probes->records[i].result.message);
    return has_memory;
}
