/*
 * Turns nodes into planes and back, in two steps. The first gathers one byte of VECTOR_BYTES nodes
 * into each vector; the second turns each 8x8 square of bits. Lane 8p + g is thus byte p, bit g.
 */
#pragma once

#include <string.h>

#include "solve/lanes/board.h"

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
#else
#define ZIP(i) ZIP16(i), ZIP16((i) + 16)
#endif

/* The kernel's own: 16 bytes at `offset` of the nodes 128 lanes apart, to and from one vector. */
ALWAYS_INLINE bytes gather_block(struct node *const nodes[], int offset);
ALWAYS_INLINE void scatter_block(struct node *const nodes[], int offset, bytes block);

ALWAYS_INLINE void zip(bytes *a, bytes *b)
{
    const bytes low = SHUFFLE(*a, *b, ZIP(0));
    *b = SHUFFLE(*a, *b, ZIP(8));
    *a = low;
}

/*
 * Each zip moves one bit of the vector's index into the byte's index, so four transpose 16x16
 * bytes. The first three are done on one half at a time, which keeps that half in registers.
 */
ALWAYS_INLINE void zip_half(bytes x[16], int half)
{
    UNROLLED (stage, 3) {
        const int apart = 8 >> stage;
        UNROLLED (i, 16)
            if (i % 2 == half && !(i & apart))
                zip(&x[i], &x[i + apart]);
    }
}

ALWAYS_INLINE void transpose_bits(plane x[8])
{
    const uint64_t masks[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f};
    UNROLLED (stage, 3) {
        const int apart = 1 << stage;
        UNROLLED (i, 8)
            if (!(i & apart)) {
                const plane differ = ((x[i] >> apart) ^ x[i + apart]) & masks[stage];
                x[i + apart] ^= differ;
                x[i] ^= differ << apart;
            }
    }
}

/* The eight planes that hold one byte of the node. */
ALWAYS_INLINE plane *byte_planes(struct board *board, int byte)
{
    return byte < 81 ? board->candidate[byte] : board->tail[byte - 81];
}

ALWAYS_INLINE void load_block(struct board *board, struct node *const nodes[], int offset,
                              int group)
{
    bytes x[16];
    UNROLLED (half, 2) {
        UNROLLED (i, 8)
            x[2 * i + half] = gather_block(nodes + 8 * (2 * i + half) + group, offset);
        zip_half(x, half);
    }
    UNROLLED (i, 8) {
        zip(&x[2 * i], &x[2 * i + 1]);
        byte_planes(board, offset + 2 * i)[group] = (plane)x[2 * i];
        byte_planes(board, offset + 2 * i + 1)[group] = (plane)x[2 * i + 1];
    }
}

ALWAYS_INLINE void store_block(struct board *board, struct node *const nodes[], int offset,
                               int group)
{
    bytes x[16];
    UNROLLED (half, 2) {
        UNROLLED (i, 8)
            x[2 * i + half] = (bytes)byte_planes(board, offset + 2 * i + half)[group];
        zip_half(x, half);
    }
    UNROLLED (i, 8) {
        zip(&x[2 * i], &x[2 * i + 1]);
        scatter_block(nodes + 8 * (2 * i) + group, offset, x[2 * i]);
        scatter_block(nodes + 8 * (2 * i + 1) + group, offset, x[2 * i + 1]);
    }
}

ALWAYS_INLINE void transpose_byte(plane planes[8])
{
    plane x[8];
    UNROLLED (i, 8)
        x[i] = planes[i];
    transpose_bits(x);
    UNROLLED (i, 8)
        planes[i] = x[i];
}

static void load_board(struct board *board, struct node *const nodes[])
{
    for (int group = 0; group < 8; group++)
        UNROLLED (block, 6)
            load_block(board, nodes, 16 * block, group);
    for (int cell = 0; cell < 81; cell++)
        transpose_byte(board->candidate[cell]);
    for (int byte = 0; byte < 11; byte++)
        transpose_byte(board->tail[byte]);
    for (int cell = 0; cell < 81; cell++)
        board->candidate[cell][8] = board->tail[cell / 8][cell % 8];
}

static void store_board(struct board *board, struct node *const nodes[])
{
    for (int cell = 0; cell < 81; cell++) {
        board->tail[cell / 8][cell % 8] = board->candidate[cell][8];
        transpose_byte(board->candidate[cell]);
    }
    for (int byte = 0; byte < 12; byte++)
        transpose_byte(board->tail[byte]);
    for (int group = 0; group < 8; group++)
        UNROLLED (block, 6)
            store_block(board, nodes, 16 * block, group);
}
