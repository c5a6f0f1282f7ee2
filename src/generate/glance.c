#include "generate/variant.h"
#include "solve/engines.h"

struct glancing {
    struct search search;
    struct glance glance;
    uint64_t polls_left;
    struct turn *turn;
    uint8_t *solution;
};

static enum order poll(struct search *search)
{
    struct glancing *glancing = CONTAINER_OF(search, struct glancing, search);
    return glancing->polls_left-- && turn_goes_on(glancing->turn) ? ORDER_GO_ON : ORDER_STOP;
}

static bool found(struct search *search, const uint8_t *cells, uint64_t count)
{
    struct glancing *glancing = CONTAINER_OF(search, struct glancing, search);
    if (cells && glancing->solution)
        memcpy(glancing->solution, cells, shape_cells(search->shape));
    glancing->glance.solutions += (unsigned)count;
    return glancing->glance.solutions < search->limit;
}

struct glance glance_at(const struct puzzle *puzzle, unsigned limit, uint64_t budget,
                        struct turn *turn, uint8_t *solution)
{
    candidates branch[MAX_VARIANT_CELLS];
    puzzle_candidates(puzzle, branch);
    struct glancing glancing = {
        .search = {puzzle->shape, puzzle->rules, branch, .limit = limit, .poll = poll,
                   .found = found},
        .polls_left = budget,
        .turn = turn,
        .solution = solution,
    };
    const enum ending ending = search_variant(&glancing.search);
    glancing.glance.decided = ending == ENDING_EXHAUSTED || glancing.glance.solutions == limit;
    glancing.glance.out_of_memory = ending == ENDING_NO_MEMORY;
    return glancing.glance;
}
