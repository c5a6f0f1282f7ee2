/* The kernel for 256-bit vectors. This file alone is compiled with -mavx2. */
#include <immintrin.h>

#define VECTOR_BYTES 32
#include "solve/lanes/round.h"

ALWAYS_INLINE __m128i *block_of(address node, int offset)
{
    return (__m128i *)node + offset / 16;
}

ALWAYS_INLINE bytes gather_block(const address nodes[], int offset)
{
    return (bytes)_mm256_loadu2_m128i(block_of(nodes[128], offset), block_of(nodes[0], offset));
}

ALWAYS_INLINE void scatter_block(const address nodes[], int offset, bytes block)
{
    _mm256_storeu2_m128i(block_of(nodes[128], offset), block_of(nodes[0], offset), (__m256i)block);
}

const struct kernel kernel_avx2 = {"avx2", LANES,         run_round,
                                   guess,  node_of_clues, node_to_solution};
