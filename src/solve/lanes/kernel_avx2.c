/* The kernel for 256-bit vectors. This file alone is compiled for AVX2. */
#include <immintrin.h>

/* GCC would invert `b` by itself, in an instruction more. */
#define BUT_NOT(a, b) (plane) _mm256_andnot_si256((__m256i)(b), (__m256i)(a))

#define VECTOR_BYTES 32
#include "solve/lanes/round.h"
#include "solve/lanes/shuffles.h"

#define TWICE(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

ALWAYS_INLINE plane gather_blocks(const uint8_t *first)
{
    return (plane)_mm256_loadu2_m128i((const __m128i *)(first + step_to(16)),
                                      (const __m128i *)first);
}

ALWAYS_INLINE void scatter_blocks(uint8_t *first, plane blocks)
{
    _mm256_storeu2_m128i((__m128i *)(first + step_to(16)), (__m128i *)first, (__m256i)blocks);
}

ALWAYS_INLINE __m256i in_both_halves(const uint8_t *block)
{
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i_u *)block));
}

/*
 * The clues in a band's nine row triads and nine column triads, each by box and then by line. The
 * lower half of a vector has their bits of `low`, and the upper half their nines.
 */
ALWAYS_INLINE void clues_in_triads(const uint8_t *band, __m256i own[2])
{
    const __m256i thirds = TWICE(-1, 0, 0, -1, 0, 0, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    own[0] = own[1] = _mm256_setzero_si256();
    UNROLLED (i, 3) {
        const __m256i row = _mm256_shuffle_epi8(_mm256_setr_epi8(LOW_BITS, NINE_BIT),
                                                in_both_halves(band + 9 * (2 - i)));
        const __m256i threes = row | _mm256_bsrli_epi128(row, 1) | _mm256_bsrli_epi128(row, 2);
        own[0] = _mm256_bslli_epi128(own[0], 1) | (threes & thirds);
        own[1] |= row;
    }
}

/* Where triad t is among the nine of a band's side, or -1 if it is not one of them. */
#define AMONG(t, side) \
    ((t) / 18 == (side) / 2 && (t) / 3 % 2 == (side) % 2 ? (char)((t) % 18 / 6 * 3 + (t) % 3) : -1)

static void put_clues(struct lanes_at_work *lanes, uint64_t lane, const uint8_t *cells)
{
    __m256i out[4] = {0}; /* for each block of the node, what the clues rule out */
    UNROLLED (band, 3) {
        __m256i own[2];
        clues_in_triads(cells + 27 * band, own);
        UNROLLED (side, 2) {
            const __m256i others = _mm256_shuffle_epi8(own[side], TWICE(SIXTEEN(NEXT_TO, 0, 1))) |
                                   _mm256_shuffle_epi8(own[side], TWICE(SIXTEEN(NEXT_TO, 0, 2)));
            UNROLLED (i, 2) {
                const int block = band + i;
                out[block] |=
                    _mm256_shuffle_epi8(others, TWICE(SIXTEEN(AMONG, 16 * block, 2 * band + side)));
            }
        }
    }
    uint8_t *node = lanes->sheet + lanes->offset[lane];
    uint64_t no_nine = 0;
    UNROLLED (block, 4) {
        const __m128i triads = block < 3 ? _mm_set1_epi8(-1) : _mm_set_epi64x(0, 0xffffffffffff);
        *(__m128i *)(node + step_to(16 * (size_t)block)) =
            _mm256_castsi256_si128(out[block]) ^ triads;
        no_nine |= (uint64_t)((uint32_t)_mm256_movemask_epi8(out[block]) >> 16) << 16 * block;
    }
    store_word(node + step_to(offsetof(struct node, nines)), no_nine ^ EVERY_TRIAD);
}

/* Where a cell's triad is in the band's bytes, counted from its first triad of that side. */
#define IN_BAND(c, side) (TRIAD_OF((c) % 27, side) - 3 * (side))
#define SPREAD(triads, side)    \
    _mm256_shuffle_epi8(triads, \
                        _mm256_setr_epi8(SIXTEEN(IN_BAND, 0, side), SIXTEEN(IN_BAND, 16, side)))

ALWAYS_INLINE void write_band(__m256i rows, __m256i columns, uint8_t *cells)
{
    const __m256i low = TWICE(0, 8, 7, 0, 6, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0);
    const __m256i high = TWICE(0, 4, 3, 0, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    const bytes bit = (bytes)(SPREAD(rows, 0) & SPREAD(columns, 1));
    const __m256i below_nine = _mm256_shuffle_epi8(low, (__m256i)(bit & 15)) |
                               _mm256_shuffle_epi8(high, (__m256i)(bit >> 4));
    _mm256_storeu_si256((__m256i_u *)cells, (__m256i)(9 - (bytes)below_nine));
}

static void get_solution(const struct lanes_at_work *lanes, uint64_t lane, uint8_t *cells)
{
    __m256i x[4];
    UNROLLED (block, 4)
        x[block] = in_both_halves(lanes->sheet + lanes->offset[lane] + step_to(16 * (size_t)block));
    write_band(x[0], _mm256_alignr_epi8(x[1], x[0], 3), cells);
    write_band(_mm256_alignr_epi8(x[2], x[1], 2), _mm256_alignr_epi8(x[2], x[1], 5), cells + 27);
    write_band(_mm256_alignr_epi8(x[3], x[2], 4), _mm256_alignr_epi8(x[3], x[2], 7), cells + 54);
}

const struct kernel kernel_avx2 = KERNEL_NAMED("avx2");
