/* One round: the source that every kernel is built from. */
#pragma once

#include <endian.h>

#include "solve/lanes/choose.h"
#include "solve/lanes/propagate.h"
#include "solve/lanes/transpose.h"

ALWAYS_INLINE struct lane_set lane_set_of(plane lanes)
{
    struct lane_set set = {0};
    UNROLLED (i, LANES / 64)
        set.word[i] = le64toh(lanes[i]);
    return set;
}

static void run_round(struct node *const nodes[], const char *passes, struct round_outcome *outcome)
{
    _Alignas(64) struct board board;
    load_board(&board, nodes);
    memset(board.taken, 0, sizeof board.taken);

    plane alive = ALL_LANES;
    for (; *passes; passes++)
        alive &= *passes == 'q' ? quick_pass(&board) : full_pass(&board);
    const struct census census = take_census(&board);
    alive &= census.alive;

    const plane stuck = alive & census.open & ~census.moving;
    plane mirrored = stuck;
    if (any_lane(stuck))
        mirrored &= choose_cells(&board, board.tail[11]);
    store_board(&board, nodes);

    outcome->dead = lane_set_of(~alive);
    outcome->solved = lane_set_of(alive & census.full);
    outcome->stuck = lane_set_of(stuck);
    outcome->mirrored = lane_set_of(mirrored);
}
