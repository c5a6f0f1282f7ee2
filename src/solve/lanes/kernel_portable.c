/* The kernel for any processor: plain vector C, which becomes SSE2 on x86-64 and NEON on arm64. */
#define VECTOR_BYTES 16
#include "solve/lanes/round.h"

ALWAYS_INLINE plane gather_blocks(const uint8_t *first)
{
    return *(const plane *)first;
}

ALWAYS_INLINE void scatter_blocks(uint8_t *first, plane blocks)
{
    *(plane *)first = blocks;
}

static void put_clues(struct lanes_at_work *lanes, uint64_t lane, const uint8_t *cells)
{
    put_clues_plainly(lanes, lane, cells);
}

static void get_solution(const struct lanes_at_work *lanes, uint64_t lane, uint8_t *cells)
{
    get_solution_plainly(lanes, lane, cells);
}

const struct kernel kernel_portable = KERNEL_NAMED("portable");
