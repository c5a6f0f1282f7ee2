/* The kernel for any processor: plain vector C, which becomes SSE2 on x86-64 and NEON on arm64. */
#define VECTOR_BYTES 16
#include "solve/lanes/round.h"

typedef uint8_t unaligned_bytes __attribute__((vector_size(16), may_alias, aligned(1)));

ALWAYS_INLINE bytes gather_block(struct node *const nodes[], int offset)
{
    return ((const bytes *)nodes[0])[offset / 16];
}

ALWAYS_INLINE void scatter_block(struct node *const nodes[], int offset, bytes block)
{
    ((bytes *)nodes[0])[offset / 16] = block;
}

static void encode(struct node *node, const uint8_t *cells)
{
    const bytes bit_of_cell = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8_t nines[12];
    UNROLLED (i, 6) {
        const bytes values = ((const unaligned_bytes *)cells)[i], blank = (bytes)(values == 0);
        bytes low = blank;
        UNROLLED (digit, 8)
            low |= (bytes)(values == (uint8_t)(digit + 1)) & (uint8_t)(1 << digit);
        ((bytes *)node)[i] = low;
        const plane nine = (plane)((blank | (bytes)(values == 9)) & bit_of_cell);
        UNROLLED (half, 2) /* the product's top byte is the sum of all eight */
            nines[2 * i + half] = (uint8_t)(nine[half] * 0x0101010101010101 >> 56);
    }
    memcpy(node->nines, nines, sizeof node->nines);
    node->doublings = 0;
}

static void decode(const struct node *node, uint8_t *cells)
{
    UNROLLED (i, 6) {
        const bytes bit = ((const bytes *)node)[i];
        /* Each mask holds the digits whose value has a 1, a 2, a 4 or an 8 in binary. */
        const bytes nine = (bytes)(bit == 0);
        ((unaligned_bytes *)cells)[i] =
            ((bytes)((bit & 0x55) != 0) & 1) | ((bytes)((bit & 0x66) != 0) & 2) |
            ((bytes)((bit & 0x78) != 0) & 4) | ((bytes)(bit == 0x80) & 8) | (nine & 9);
    }
}

const struct kernel kernel_portable = {"portable", LANES, run_round, encode, decode};
