/* The kernel for any processor: plain vector C, which becomes SSE2 on x86-64 and NEON on arm64. */
#define VECTOR_BYTES 16
#include "solve/lanes/round.h"

ALWAYS_INLINE bytes gather_block(const address nodes[], int offset)
{
    return ((const bytes *)nodes[0])[offset / 16];
}

ALWAYS_INLINE void scatter_block(const address nodes[], int offset, bytes block)
{
    ((bytes *)nodes[0])[offset / 16] = block;
}

const struct kernel kernel_portable = {"portable", LANES,         run_round,
                                       guess,      node_of_clues, node_to_solution};
