/* One round: the source that every kernel is built from. */
#pragma once

#include "solve/lanes/choose.h"
#include "solve/lanes/guess.h"
#include "solve/lanes/mirror.h"
#include "solve/lanes/propagate.h"
#include "solve/lanes/transpose.h"

ALWAYS_INLINE struct lane_set lane_set_of(plane lanes)
{
    struct lane_set set = {0};
    UNROLLED (i, LANES / 64)
        set.word[i] = le64toh(lanes[i]);
    return set;
}

ALWAYS_INLINE plane plane_of(const struct lane_set *set)
{
    plane lanes = NO_LANES;
    UNROLLED (i, LANES / 64)
        lanes[i] = htole64(set->word[i]);
    return lanes;
}

ALWAYS_INLINE unsigned count_lanes(plane lanes)
{
    unsigned count = 0;
    UNROLLED (i, LANES / 64)
        count += (unsigned)__builtin_popcountll(lanes[i]);
    return count;
}

/* Each of these two holds a copy of its work for each case, with what that does not use left out.
 */
NEVER_INLINE void propagate(struct planes *planes, const digit_planes *marks, const char *passes,
                            struct pass_findings *found)
{
    for (; *passes; passes++)
        if (marks)
            make_pass(planes, marks, *passes, found);
        else
            make_pass(planes, NULL, *passes, found);
}

NEVER_INLINE struct cell_findings choose_in_all_lanes(struct planes *planes,
                                                      const digit_planes *marks, const plane *stuck,
                                                      bool diving)
{
    if (marks)
        return choose_cells(planes, marks, *stuck, false);
    return diving ? choose_cells(planes, NULL, *stuck, true)
                  : choose_cells(planes, NULL, *stuck, false);
}

NEVER_INLINE void advance(struct lanes_at_work *lanes, const digit_planes *marks,
                          const char *passes, struct round_outcome *outcome)
{
    struct planes planes;
    planes.triad = (digit_planes *)lanes->sheet;
    turn_to_planes(planes.triad, SHEET_ROWS, TRIADS, offsetof(struct node, nines));
    place_options(&planes);
    struct pass_findings found = {0};
    propagate(&planes, marks, passes, &found);

    const plane busy = plane_of(&lanes->busy), open = any_open(&planes);
    const plane alive = busy & digits_fit(&planes) & ~found.dead;
    plane stuck = alive & open & ~found.moving, mirrored = NO_LANES, twins = NO_LANES;
    if (any_lane(stuck)) {
        const struct cell_findings cells =
            choose_in_all_lanes(&planes, marks, &stuck, lanes->diving);
        stuck &= ~cells.unsettled;
        mirrored = stuck & ~cells.crowded;
    }
    if (any_lane(mirrored)) {
        mirrored &= all_lines_even(&planes);
        twins = mirrored & under_eight_open(&planes);
    }
    turn_to_nodes(planes.triad);

    outcome->dead = lane_set_of(busy & ~alive);
    outcome->exhausted = (struct lane_set){0};
    outcome->solved = lane_set_of(alive & ~open);
    outcome->stuck = lane_set_of(stuck);
    outcome->mirrored = lane_set_of(mirrored);
    outcome->twins = lane_set_of(twins);
    outcome->dead_ends = count_lanes(busy & ~alive);
    outcome->moving_percent = 100 * count_lanes(alive & open & ~stuck) / count_lanes(busy);
}

static void turn_marks_to_planes(struct lanes_at_work *lanes)
{
    enum { ROWS = sizeof(struct marks) };
    struct marks none;
    memset(&none, 0xff, sizeof none);
    for (size_t lane = 0; lane < LANES; lane++) {
        const struct marks *marks = lane_in(&lanes->marked, lane) ? &lanes->marks[lane] : &none;
        UNROLLED (i, ROWS / BLOCK_BYTES)
            memcpy(lanes->marks_sheet + lanes->offset[lane] + step_to((size_t)i * BLOCK_BYTES),
                   (const uint8_t *)marks + i * BLOCK_BYTES, BLOCK_BYTES);
    }
    turn_to_planes((digit_planes *)lanes->marks_sheet, ROWS, 81, offsetof(struct marks, nines));
    lanes->marks_changed = false;
}

static void run_round(struct lanes_at_work *lanes, const char *passes,
                      struct round_outcome *outcome)
{
    const bool marked = lanes_meet(&lanes->marked, &lanes->busy);
    if (marked && lanes->marks_changed)
        turn_marks_to_planes(lanes);
    advance(lanes, marked ? (const digit_planes *)lanes->marks_sheet : NULL, passes, outcome);
}

#define KERNEL_NAMED(name)                                                  \
    {                                                                       \
        name, LANES, run_round, move_on, backtrack, put_clues, get_solution \
    }
