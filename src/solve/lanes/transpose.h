/*
 * Turns nodes into planes and back. Each 16 bytes of a vector serve 128 lanes, in eight groups of
 * 16 or sixteen groups of 8. Lane 8p + g is byte p, bit g.
 *
 * A kernel that can transpose a square of 8x8 bits in one instruction defines FLIP_SQUARES.
 */
#pragma once

#include "solve/lanes/planes.h"

typedef uint8_t bytes __attribute__((vector_size(VECTOR_BYTES), may_alias));

/* A node's address, or that of a lane's marks. */
typedef void *__attribute__((may_alias)) address;

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (bytes){__VA_ARGS__})
#endif

/* Shuffles stay within each 16 bytes, where every instruction set has them as one operation. */
#if VECTOR_BYTES == 16
#define EACH_BLOCK(pattern, i) pattern(i)
#elif VECTOR_BYTES == 32
#define EACH_BLOCK(pattern, i) pattern(i), pattern((i) + 16)
#else
#define EACH_BLOCK(pattern, i) pattern(i), pattern((i) + 16), pattern((i) + 32), pattern((i) + 48)
#endif
#define PAIRS(i, apart)                                                                     \
    (i), (i) + (apart), (i) + 1, (i) + 1 + (apart), (i) + 2, (i) + 2 + (apart), (i) + 3,    \
        (i) + 3 + (apart), (i) + 4, (i) + 4 + (apart), (i) + 5, (i) + 5 + (apart), (i) + 6, \
        (i) + 6 + (apart), (i) + 7, (i) + 7 + (apart)
#define ZIP_VECTORS(i) PAIRS(i, VECTOR_BYTES)
#define ZIP_HALVES(i) PAIRS(i, 8)

/* The kernel's own: 16 bytes at `offset` of the nodes 128 lanes apart, to and from one vector. */
ALWAYS_INLINE bytes gather_block(const address nodes[], int offset);
ALWAYS_INLINE void scatter_block(const address nodes[], int offset, bytes block);

ALWAYS_INLINE void zip(bytes *a, bytes *b)
{
    const bytes low = SHUFFLE(*a, *b, EACH_BLOCK(ZIP_VECTORS, 0));
    *b = SHUFFLE(*a, *b, EACH_BLOCK(ZIP_VECTORS, 8));
    *a = low;
}

/* Each stage moves one bit of the vector's index into the byte's index, and one bit out of it. */
ALWAYS_INLINE void zip_eight(bytes *x, int stride)
{
    UNROLLED (stage, 3) {
        const int apart = 4 >> stage;
        UNROLLED (i, 8)
            if (!(i & apart))
                zip(&x[stride * i], &x[stride * (i + apart)]);
    }
}

/* Where the planes of a node or of marks go: `count` bytes that hold digits, and then the rest. */
struct destination {
    digits *front;
    plane (*tail)[8];
    int count, blocks;
    int nines; /* the byte at which they begin */
};

ALWAYS_INLINE plane *planes_of_byte(struct destination to, int byte)
{
    return byte < to.count ? to.front[byte] : to.tail[byte - to.count];
}

#ifdef FLIP_SQUARES
#include "solve/lanes/transpose_squares.h"
#else
#include "solve/lanes/transpose_shifts.h"
#endif

ALWAYS_INLINE void load_with_nines(struct destination to, const address nodes[])
{
    load_bytes(to, nodes);
    for (int i = 0; i < to.count; i++)
        to.front[i][8] = ((const plane *)to.tail)[8 * (to.nines - to.count) + i];
}

static __attribute__((noinline)) void load_nodes(struct planes *planes, struct node *const nodes[])
{
    load_with_nines(
        (struct destination){planes->triad, planes->tail, TRIADS, 4, offsetof(struct node, nines)},
        (const address *)nodes);
}

static void load_marks(struct mark_planes *planes, struct marks *const marks[])
{
    load_with_nines(
        (struct destination){planes->cell, planes->tail, 81, 6, offsetof(struct marks, nines)},
        (const address *)marks);
}

static __attribute__((noinline)) void store_nodes(struct planes *planes, struct node *const nodes[])
{
    for (int i = 0; i < TRIADS; i++)
        ((plane *)planes->tail)[8 * (offsetof(struct node, nines) - TRIADS) + (size_t)i] =
            planes->triad[i][8];
    store_bytes(
        (struct destination){planes->triad, planes->tail, TRIADS, 4, offsetof(struct node, nines)},
        (const address *)nodes);
}
