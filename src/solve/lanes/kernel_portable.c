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

ALWAYS_INLINE void encode(struct node *node, const uint8_t *cells)
{
    node_of_clues(node, cells);
}

ALWAYS_INLINE void decode(const struct node *node, uint8_t *cells)
{
    node_to_solution(node, cells);
}

const struct kernel kernel_portable = KERNEL_NAMED("portable");
