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

#define VECTOR_BYTES 64
#include "solve/lanes/round.h"
#include "solve/lanes/shuffles.h"

ALWAYS_INLINE plane gather_blocks(const uint8_t *first)
{
    __m512i x = _mm512_castsi128_si512(*(const __m128i *)first);
    x = _mm512_inserti32x4(x, *(const __m128i *)(first + step_to(16)), 1);
    x = _mm512_inserti32x4(x, *(const __m128i *)(first + step_to(32)), 2);
    return (plane)_mm512_inserti32x4(x, *(const __m128i *)(first + step_to(48)), 3);
}

ALWAYS_INLINE void scatter_blocks(uint8_t *first, plane blocks)
{
    *(__m128i *)first = _mm512_castsi512_si128((__m512i)blocks);
    *(__m128i *)(first + step_to(16)) = _mm512_extracti32x4_epi32((__m512i)blocks, 1);
    *(__m128i *)(first + step_to(32)) = _mm512_extracti32x4_epi32((__m512i)blocks, 2);
    *(__m128i *)(first + step_to(48)) = _mm512_extracti32x4_epi32((__m512i)blocks, 3);
}

/* A vector whose byte i is f(n + i, k). */
#define TABLE(f, n, k)                                                                    \
    ((__m512i)(bytes){SIXTEEN(f, n, k), SIXTEEN(f, (n) + 16, k), SIXTEEN(f, (n) + 32, k), \
                      SIXTEEN(f, (n) + 48, k)})

/* For each triad, the bits that the clues in the two parallel ones have in `meaning`. */
ALWAYS_INLINE __m512i ruled_out(const __m512i clues[3], __m128i meaning)
{
    const __m512i table = _mm512_broadcast_i32x4(meaning);
    const __m512i own = _mm512_shuffle_epi8(table, clues[0]) |
                        _mm512_shuffle_epi8(table, clues[1]) | _mm512_shuffle_epi8(table, clues[2]);
    return _mm512_permutexvar_epi8(TABLE(NEXT_TO, 0, 1), own) |
           _mm512_permutexvar_epi8(TABLE(NEXT_TO, 0, 2), own);
}

static void put_clues(struct lanes_at_work *lanes, uint64_t lane, const uint8_t *cells)
{
    const __mmask64 triads = EVERY_TRIAD;
    const __m512i front = _mm512_loadu_si512(cells),
                  back =
                      _mm512_zextsi256_si512(_mm256_loadu_si256((const __m256i_u *)(cells + 64)));
    const __m512i clues[3] = {_mm512_permutex2var_epi8(front, TABLE(CELL_OF, 0, 0), back),
                              _mm512_permutex2var_epi8(front, TABLE(CELL_OF, 0, 1), back),
                              _mm512_permutex2var_epi8(front, TABLE(CELL_OF, 0, 2), back)};
    const __m512i low = ruled_out(clues, _mm_setr_epi8(LOW_BITS));
    const __m512i nine = ruled_out(clues, _mm_setr_epi8(NINE_BIT));
    uint8_t *node = lanes->sheet + lanes->offset[lane];
    scatter_blocks(node, (plane)_mm512_maskz_mov_epi8(triads, ~low));
    store_word(node + step_to(offsetof(struct node, nines)),
               _mm512_mask_testn_epi8_mask(triads, nine, nine));
}

/* Byte 7 - i of the matrix has the digits whose value differs from 9 in bit i; no digit means 9. */
ALWAYS_INLINE __m512i values_at(__m512i node, __m512i rows, __m512i columns)
{
    const __m512i bit =
        _mm512_permutexvar_epi8(rows, node) & _mm512_permutexvar_epi8(columns, node);
    return _mm512_gf2p8affine_epi64_epi8(bit, _mm512_set1_epi64((long long)0xaa66787f00000000), 9);
}

static void get_solution(const struct lanes_at_work *lanes, uint64_t lane, uint8_t *cells)
{
    const __m512i triads = (__m512i)gather_blocks(lanes->sheet + lanes->offset[lane]);
    _mm512_storeu_si512(cells, values_at(triads, TABLE(TRIAD_OF, 0, 0), TABLE(TRIAD_OF, 0, 1)));
    const __m512i rest = values_at(triads, TABLE(TRIAD_OF, 64, 0), TABLE(TRIAD_OF, 64, 1));
    _mm256_storeu_si256((__m256i_u *)(cells + 64), _mm512_castsi512_si256(rest));
}

const struct kernel kernel_avx512 = KERNEL_NAMED("avx512");
