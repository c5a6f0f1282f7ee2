/* The kernel for 512-bit vectors. This file alone is compiled for AVX-512 and GFNI. */
#include <immintrin.h>

/* As an intrinsic, it has GCC copy most of its operands first. */
#ifdef __clang__
#define TERNARY_LOGIC(a, b, c, table) (plane) _mm512_ternarylogic_epi64(a, b, c, table)
#else
#define TERNARY_LOGIC(a, b, c, table)                                             \
    ({                                                                            \
        asm("vpternlogq %3, %2, %1, %0" : "+v"(a) : "v"(b), "vm"(c), "i"(table)); \
        a;                                                                        \
    })
#endif

/* Multiplies the unit matrix by each square. */
#define FLIP_SQUARES(x)                                                                     \
    (plane) _mm512_gf2p8affine_epi64_epi8(_mm512_set1_epi64((long long)0x8040201008040201), \
                                          (__m512i)(x), 0)

#define VECTOR_BYTES 64
#include "solve/lanes/round.h"

ALWAYS_INLINE __m128i *block_of(address node, int offset)
{
    return (__m128i *)node + offset / 16;
}

ALWAYS_INLINE bytes gather_block(const address nodes[], int offset)
{
    __m512i x = _mm512_castsi128_si512(*block_of(nodes[0], offset));
    x = _mm512_inserti32x4(x, *block_of(nodes[128], offset), 1);
    x = _mm512_inserti32x4(x, *block_of(nodes[256], offset), 2);
    return (bytes)_mm512_inserti32x4(x, *block_of(nodes[384], offset), 3);
}

ALWAYS_INLINE void scatter_block(const address nodes[], int offset, bytes block)
{
    *block_of(nodes[0], offset) = _mm512_castsi512_si128((__m512i)block);
    *block_of(nodes[128], offset) = _mm512_extracti32x4_epi32((__m512i)block, 1);
    *block_of(nodes[256], offset) = _mm512_extracti32x4_epi32((__m512i)block, 2);
    *block_of(nodes[384], offset) = _mm512_extracti32x4_epi32((__m512i)block, 3);
}

const struct kernel kernel_avx512 = {"avx512", LANES,         run_round,
                                     guess,    node_of_clues, node_to_solution};
