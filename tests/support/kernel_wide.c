/*
 * The logic of the AVX-512 kernel, 512 lanes and its way of transposing, in plain vector C for any
 * processor. Nothing is unrolled or inlined, since these vectors would make the code huge.
 */
#include "support/kernel_wide.h"

#include "base/macros.h"

#undef ALWAYS_INLINE
#undef UNROLLED
#define ALWAYS_INLINE static __attribute__((noinline, unused))
#define UNROLLED(i, count) for (int i = 0; i < (count); i++) // NOLINT(bugprone-macro-parentheses)

#define VECTOR_BYTES 64
#include "solve/lanes/planes.h"

/* As GF2P8AFFINEQB with the unit matrix: bit i of byte j comes from bit j of byte 7 - i. */
static plane flip_squares(plane squares)
{
    plane x = squares;
    for (int i = 0; i < 8; i++)
        x[i] = htobe64(squares[i]);
    const uint64_t masks[] = {0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0};
    for (int stage = 0; stage < 3; stage++) {
        const plane differ = (x ^ x >> (7 << stage)) & masks[stage];
        x ^= differ | differ << (7 << stage);
    }
    for (int i = 0; i < 8; i++)
        x[i] = htole64(x[i]);
    return x;
}

#define FLIP_SQUARES(x) flip_squares((plane)(x))
#include "solve/lanes/round.h"

ALWAYS_INLINE bytes gather_block(const address nodes[], int offset)
{
    bytes block;
    for (int i = 0; i < 4; i++)
        memcpy((char *)&block + 16 * i, (const char *)nodes[128 * i] + offset, 16);
    return block;
}

ALWAYS_INLINE void scatter_block(const address nodes[], int offset, bytes block)
{
    for (int i = 0; i < 4; i++)
        memcpy((char *)nodes[128 * i] + offset, (const char *)&block + 16 * i, 16);
}

const struct kernel kernel_wide = {"wide", LANES,         run_round,
                                   guess,  node_of_clues, node_to_solution};
