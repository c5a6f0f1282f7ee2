/* What passes between a kernel and the search that uses it. */
#pragma once

#include "base/macros.h"
#include "solve/lanes/kernel.h"
#include "solve/lanes/lane_set.h"
#include "solve/lanes/node.h"
#include "solve/lanes/stacks.h"

/*
 * The sheet holds the node that each lane is working on. It has 64 rows of nine vectors, and a
 * round transposes it in place. Between rounds, a node lies there in four blocks of 16 bytes:
 *
 *   block b of lane 128q + 8p + g  is in  row 16b + p, vector g, bytes 16q to 16q + 15
 *
 * During a round, row r has the planes of the nodes' byte r, and the ninth vector is for nines.
 */
enum { SHEET_ROWS = sizeof(struct node), BLOCK_BYTES = 16 };

struct lanes_at_work {
    _Alignas(64) uint8_t sheet[SHEET_ROWS * 9 * MAX_LANES / 8];
    uint16_t offset[MAX_LANES]; /* of its node in the sheet */
    uint32_t guesses[MAX_LANES];
    bool diving; /* see choose.h */
    struct lane_set busy;
    struct lane_set marked; /* the lanes whose marks count, if they are busy */
    struct marks marks[MAX_LANES];
    /* The same as planes. They last from round to round, until some lane's marks change. */
    bool marks_changed;
    _Alignas(64) uint8_t marks_sheet[sizeof(struct marks) * 9 * MAX_LANES / 8];
    struct stacks stacks;
};

/* Where a byte of a lane's node is in the sheet of a kernel with `width` lanes. */
ALWAYS_INLINE size_t sheet_offset(size_t width, size_t lane, size_t byte)
{
    const size_t vector = lane % 128 + lane % 128 / 8 + byte / BLOCK_BYTES * 16 * 9;
    return vector * (width / 8) + lane / 128 * BLOCK_BYTES + byte % BLOCK_BYTES;
}

/* A busy lane that is not dead, solved or stuck is still moving, and needs another round. */
struct round_outcome {
    struct lane_set dead, solved, stuck;
    struct lane_set exhausted; /* dead, with no branch waiting */
    /*
     * Stuck, with two candidates in every open cell and two places for every digit missing from a
     * unit. Taking the other candidate in every cell then turns any solution into another.
     */
    struct lane_set mirrored;
    /*
     * Mirrored, with under eight open cells, and so with exactly two solutions. Only four patterns
     * are that small: two digits in four cells or in six, and three digits in six or in seven.
     */
    struct lane_set twins;
    unsigned dead_ends;      /* how many lanes are dead */
    unsigned moving_percent; /* of the busy lanes */
};
