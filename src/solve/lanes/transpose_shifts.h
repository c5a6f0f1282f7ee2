/*
 * Transposing with any instruction set, for transpose.h. One step gathers a byte of many nodes into
 * each vector; the other trades bits among eight such vectors.
 */
#pragma once

ALWAYS_INLINE void trade_bits(plane planes[8])
{
    const uint64_t masks[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f};
    plane x[8];
    UNROLLED (i, 8)
        x[i] = planes[i];
    UNROLLED (stage, 3) {
        const int apart = 1 << stage;
        UNROLLED (i, 8)
            if (!(i & apart)) {
                const plane differ = ((x[i] >> apart) ^ x[i + apart]) & masks[stage];
                x[i + apart] ^= differ;
                x[i] ^= differ << apart;
            }
    }
    UNROLLED (i, 8)
        planes[i] = x[i];
}

/* The first three zips are done on one half at a time, which keeps that half in registers. */
ALWAYS_INLINE void load_block(struct destination to, const address nodes[], int offset, int group)
{
    bytes x[16];
    UNROLLED (half, 2) {
        UNROLLED (i, 8)
            x[2 * i + half] = gather_block(nodes + 8 * (2 * i + half) + group, offset);
        zip_eight(x + half, 2);
    }
    UNROLLED (i, 8) {
        zip(&x[2 * i], &x[2 * i + 1]);
        planes_of_byte(to, offset + 2 * i)[group] = (plane)x[2 * i];
        planes_of_byte(to, offset + 2 * i + 1)[group] = (plane)x[2 * i + 1];
    }
}

ALWAYS_INLINE void store_block(struct destination from, const address nodes[], int offset,
                               int group)
{
    bytes x[16];
    UNROLLED (half, 2) {
        UNROLLED (i, 8)
            x[2 * i + half] = (bytes)planes_of_byte(from, offset + 2 * i + half)[group];
        zip_eight(x + half, 2);
    }
    UNROLLED (i, 8) {
        zip(&x[2 * i], &x[2 * i + 1]);
        scatter_block(nodes + 8 * (2 * i) + group, offset, x[2 * i]);
        scatter_block(nodes + 8 * (2 * i + 1) + group, offset, x[2 * i + 1]);
    }
}

ALWAYS_INLINE void load_bytes(struct destination to, const address nodes[])
{
    for (int group = 0; group < 8; group++)
        UNROLLED (block, to.blocks)
            load_block(to, nodes, 16 * block, group);
    for (int byte = 0; byte < 16 * to.blocks; byte++)
        trade_bits(planes_of_byte(to, byte));
}

ALWAYS_INLINE void store_bytes(struct destination from, const address nodes[])
{
    for (int byte = 0; byte < 16 * from.blocks; byte++)
        trade_bits(planes_of_byte(from, byte));
    for (int group = 0; group < 8; group++)
        UNROLLED (block, from.blocks)
            store_block(from, nodes, 16 * block, group);
}
