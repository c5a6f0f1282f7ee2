/*
 * Transposing with FLIP_SQUARES, for transpose.h. One step brings a byte of eight nodes together,
 * and flips that square, so that each byte holds one fact of eight lanes. The other sorts these
 * bytes into planes. Between the steps, a vector holds two bytes of the nodes of one group, and the
 * sixteen groups lie where the planes of those two bytes belong.
 */
#pragma once

ALWAYS_INLINE void transpose_groups(plane first[8], plane second[8])
{
    bytes x[16];
    UNROLLED (i, 8) {
        x[i] = (bytes)first[i];
        x[8 + i] = (bytes)second[i];
    }
    UNROLLED (half, 2)
        zip_eight(x + half, 2);
    UNROLLED (i, 8)
        zip(&x[2 * i], &x[2 * i + 1]);
    UNROLLED (i, 8) {
        first[i] = (plane)x[i];
        second[i] = (plane)x[8 + i];
    }
}

/* Byte 2i goes with byte 2i + 1. */
ALWAYS_INLINE void load_bytes(struct destination to, const address nodes[])
{
    for (int half = 0; half < 2; half++)
        for (int group = 0; group < 8; group++)
            UNROLLED (block, to.blocks) {
                bytes x[8];
                UNROLLED (i, 8) /* a flip also reverses the order of the bytes */
                    x[7 - i] = gather_block(nodes + 64 * half + 8 * group + i, 16 * block);
                zip_eight(x, 1);
                UNROLLED (i, 8)
                    planes_of_byte(to, 16 * block + 2 * i + half)[group] = FLIP_SQUARES(x[i]);
            }
    for (int byte = 0; byte < 16 * to.blocks; byte += 2)
        transpose_groups(planes_of_byte(to, byte), planes_of_byte(to, byte + 1));
}

#define BACKWARDS(i) (i) + 7, (i) + 6, (i) + 5, (i) + 4, (i) + 3, (i) + 2, (i) + 1, (i)

/* As transpose_groups(), but with the planes in reverse, since the flip that follows reverses. */
ALWAYS_INLINE void transpose_planes(plane first[8], plane second[8])
{
    bytes x[16];
    UNROLLED (i, 8) {
        x[7 - i] = (bytes)first[i];
        x[15 - i] = (bytes)second[i];
    }
    UNROLLED (half, 2)
        zip_eight(x + half, 2);
    UNROLLED (i, 8)
        zip(&x[2 * i], &x[2 * i + 1]);
    UNROLLED (i, 8) {
        first[i] = (plane)x[i];
        second[i] = (plane)x[8 + i];
    }
}

/* Byte i goes with byte i + 8. */
ALWAYS_INLINE void store_bytes(struct destination from, const address nodes[])
{
    for (int block = 0; block < from.blocks; block++)
        for (int byte = 16 * block; byte < 16 * block + 8; byte++)
            transpose_planes(planes_of_byte(from, byte), planes_of_byte(from, byte + 8));
    for (int half = 0; half < 2; half++)
        for (int group = 0; group < 8; group++)
            UNROLLED (block, from.blocks) {
                bytes x[8];
                UNROLLED (i, 8) {
                    const plane *groups = planes_of_byte(from, 16 * block + 8 * half + i);
                    x[i] = (bytes)FLIP_SQUARES((bytes)groups[group]);
                    x[i] = SHUFFLE(x[i], x[i], EACH_BLOCK(ZIP_HALVES, 0));
                }
                zip_eight(x, 1);
                UNROLLED (i, 8)
                    scatter_block(nodes + 64 * half + 8 * group + i, 16 * block, x[i]);
            }
}
