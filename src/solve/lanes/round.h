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

static plane under_eight_open(const struct board *board)
{
    plane ones = board->open[80], twos = NO_LANES, fours = NO_LANES, eight = NO_LANES;
    for (int cell = 0; cell < 80; cell += 4) {
        plane two[2], four;
        UNROLLED (i, 2)
            full_add(ones, board->open[cell + 2 * i], board->open[cell + 2 * i + 1], &ones,
                     &two[i]);
        full_add(twos, two[0], two[1], &twos, &four);
        eight |= fours & four;
        fours |= four;
    }
    return ~eight;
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
    plane twins = mirrored;
    if (any_lane(mirrored))
        twins &= under_eight_open(&board);
    store_board(&board, nodes);

    outcome->dead = lane_set_of(~alive);
    outcome->solved = lane_set_of(alive & census.full);
    outcome->stuck = lane_set_of(stuck);
    outcome->mirrored = lane_set_of(mirrored);
    outcome->twins = lane_set_of(twins);
}
