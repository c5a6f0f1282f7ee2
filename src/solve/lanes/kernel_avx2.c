/* The kernel for 256-bit vectors. This file alone is compiled with -mavx2. */
#include <immintrin.h>

#define VECTOR_BYTES 32
#include "solve/lanes/round.h"

#define NIBBLE_TABLE(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

ALWAYS_INLINE __m128i *block_of(struct node *node, int offset)
{
    return (__m128i *)node + offset / 16;
}

ALWAYS_INLINE bytes gather_block(struct node *const nodes[], int offset)
{
    return (bytes)_mm256_loadu2_m128i(block_of(nodes[128], offset), block_of(nodes[0], offset));
}

ALWAYS_INLINE void scatter_block(struct node *const nodes[], int offset, bytes block)
{
    _mm256_storeu2_m128i(block_of(nodes[128], offset), block_of(nodes[0], offset), (__m256i)block);
}

static void encode(struct node *node, const uint8_t *cells)
{
    const __m256i low = NIBBLE_TABLE(-1, 1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0);
    const __m256i nine = NIBBLE_TABLE(-1, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 0);
    int nines[3];
    UNROLLED (i, 3) {
        const __m256i values = _mm256_loadu_si256((const __m256i_u *)cells + i);
        ((__m256i *)node)[i] = _mm256_shuffle_epi8(low, values);
        nines[i] = _mm256_movemask_epi8(_mm256_shuffle_epi8(nine, values));
    }
    memcpy(node->nines, &nines[0], 4); /* one copy of all three would have to wait for the stack */
    memcpy(node->nines + 4, &nines[1], 4);
    memcpy(node->nines + 8, &nines[2], 3);
    node->doublings = 0;
}

static void decode(const struct node *node, uint8_t *cells)
{
    const __m256i low = NIBBLE_TABLE(0, 8, 7, 0, 6, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0);
    const __m256i high = NIBBLE_TABLE(0, 4, 3, 0, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    UNROLLED (i, 3) {
        const bytes bits = ((const bytes *)node)[i];
        const __m256i below_nine = _mm256_shuffle_epi8(low, (__m256i)(bits & 15)) |
                                   _mm256_shuffle_epi8(high, (__m256i)(bits >> 4));
        _mm256_storeu_si256((__m256i_u *)cells + i, (__m256i)(9 - (bytes)below_nine));
    }
}

const struct kernel kernel_avx2 = {"avx2", LANES, run_round, encode, decode};
