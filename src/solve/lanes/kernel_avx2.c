/* The kernel for 256-bit vectors. This file alone is compiled for AVX2. */
#include <immintrin.h>

/* GCC would invert `b` by itself, in an instruction more. */
#define BUT_NOT(a, b) (plane) _mm256_andnot_si256((__m256i)(b), (__m256i)(a))

#define VECTOR_BYTES 32
#include "solve/lanes/round.h"

#define NIBBLE_TABLE(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

ALWAYS_INLINE plane gather_blocks(const uint8_t *first)
{
    return (plane)_mm256_loadu2_m128i((const __m128i *)(first + step_to(16)),
                                      (const __m128i *)first);
}

ALWAYS_INLINE void scatter_blocks(uint8_t *first, plane blocks)
{
    _mm256_storeu2_m128i((__m128i *)(first + step_to(16)), (__m128i *)first, (__m256i)blocks);
}

ALWAYS_INLINE void encode(struct node *node, const uint8_t *cells)
{
    node_of_clues(node, cells);
}

ALWAYS_INLINE __m256i spread(const uint8_t *triads, __m256i order)
{
    return _mm256_shuffle_epi8(
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i_u *)triads)), order);
}

/* For the nine cells of a row: where their row triads are in the band's bytes, and their column
 * triads. */
#define ROW_TRIADS(r) (r), (r), (r), 6 + (r), 6 + (r), 6 + (r), 12 + (r), 12 + (r), 12 + (r)
#define COLUMN_TRIADS 0, 1, 2, 6, 7, 8, 12, 13, 14

ALWAYS_INLINE void decode(const struct node *node, uint8_t *cells)
{
    const __m256i rows =
        _mm256_setr_epi8(ROW_TRIADS(0), ROW_TRIADS(1), ROW_TRIADS(2), 0, 0, 0, 0, 0);
    const __m256i columns =
        _mm256_setr_epi8(COLUMN_TRIADS, COLUMN_TRIADS, COLUMN_TRIADS, 0, 0, 0, 0, 0);
    const __m256i low = NIBBLE_TABLE(0, 8, 7, 0, 6, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0);
    const __m256i high = NIBBLE_TABLE(0, 4, 3, 0, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    UNROLLED (band, 3) {
        const uint8_t *triads = (const uint8_t *)node + 18 * band;
        const bytes bit = (bytes)(spread(triads, rows) & spread(triads + 3, columns));
        const __m256i below_nine = _mm256_shuffle_epi8(low, (__m256i)(bit & 15)) |
                                   _mm256_shuffle_epi8(high, (__m256i)(bit >> 4));
        _mm256_storeu_si256((__m256i_u *)(cells + 27 * band), (__m256i)(9 - (bytes)below_nine));
    }
}

const struct kernel kernel_avx2 = KERNEL_NAMED("avx2");
