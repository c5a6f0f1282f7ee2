/*
 * Turns the nodes in a sheet into planes and back, in place. One step gathers a byte of many nodes
 * into each vector, and the other trades bits among eight such vectors. Each step undoes itself.
 */
#pragma once

#include "solve/lanes/planes.h"

typedef uint8_t bytes __attribute__((vector_size(VECTOR_BYTES), may_alias));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (bytes){__VA_ARGS__})
#endif

/* Interleaving works within each 16 bytes, where every instruction set has it as one operation. */
#define PAIR(i) (i), (i) + VECTOR_BYTES
#define ZIP16(i)                                                                        \
    PAIR(i), PAIR((i) + 1), PAIR((i) + 2), PAIR((i) + 3), PAIR((i) + 4), PAIR((i) + 5), \
        PAIR((i) + 6), PAIR((i) + 7)
#if VECTOR_BYTES == 16
#define ZIP(i) ZIP16(i)
#elif VECTOR_BYTES == 32
#define ZIP(i) ZIP16(i), ZIP16((i) + 16)
#else
#define ZIP(i) ZIP16(i), ZIP16((i) + 16), ZIP16((i) + 32), ZIP16((i) + 48)
#endif

ALWAYS_INLINE void zip(bytes *a, bytes *b)
{
    const bytes low = SHUFFLE(*a, *b, ZIP(0));
    *b = SHUFFLE(*a, *b, ZIP(8));
    *a = low;
}

/*
 * Each zip moves one bit of the row's index into the byte's index, so four transpose 16x16 bytes.
 * The first three are done on one half at a time, which keeps that half in registers.
 */
ALWAYS_INLINE void trade_bytes(digit_planes rows[16], int column)
{
    bytes x[16];
    UNROLLED (half, 2) {
        UNROLLED (i, 8)
            x[2 * i + half] = (bytes)rows[2 * i + half][column];
        UNROLLED (stage, 3) {
            const int apart = 8 >> stage;
            UNROLLED (i, 16)
                if (i % 2 == half && !(i & apart))
                    zip(&x[i], &x[i + apart]);
        }
    }
    UNROLLED (i, 8) {
        zip(&x[2 * i], &x[2 * i + 1]);
        rows[2 * i][column] = (plane)x[2 * i];
        rows[2 * i + 1][column] = (plane)x[2 * i + 1];
    }
}

ALWAYS_INLINE void trade_bits(plane row[8])
{
    const uint64_t masks[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f};
    plane x[8];
    UNROLLED (i, 8)
        x[i] = row[i];
    UNROLLED (stage, 3) {
        const int apart = 1 << stage;
        const plane low = NO_LANES + masks[stage];
        UNROLLED (i, 8)
            if (!(i & apart)) {
#ifdef TERNARY_LOGIC
                const plane up = x[i + apart] << apart, down = x[i] >> apart;
                x[i] = replaced_in(up, low, x[i]);
                x[i + apart] = replaced_in(x[i + apart], low, down);
#else
                const plane differ = ((x[i] >> apart) ^ x[i + apart]) & low;
                x[i + apart] ^= differ;
                x[i] ^= differ << apart;
#endif
            }
    }
    UNROLLED (i, 8)
        row[i] = x[i];
}

/* The first `count` rows hold digits. Their nines begin at the row `nines`. */
NEVER_INLINE void turn_to_planes(digit_planes *sheet, int rows, int count, int nines)
{
    for (digit_planes *block = sheet; block < sheet + rows; block += 16) {
        for (int column = 0; column < 8; column++)
            trade_bytes(block, column);
        for (int row = 0; row < 16; row++)
            trade_bits(block[row]);
    }
    for (int row = 0; row < count; row++)
        sheet[row][8] = sheet[nines + (row >> 3)][row & 7];
}

NEVER_INLINE void turn_to_nodes(digit_planes sheet[SHEET_ROWS])
{
    for (size_t row = 0; row < TRIADS; row++)
        sheet[offsetof(struct node, nines) + row / 8][row % 8] = sheet[row][8];
    for (digit_planes *block = sheet; block < sheet + SHEET_ROWS; block += 16) {
        for (int row = 0; row < 16; row++)
            trade_bits(block[row]);
        for (int column = 0; column < 8; column++)
            trade_bytes(block, column);
    }
}
