/* One round: the source that every kernel is built from. */
#pragma once

#include "solve/lanes/choose.h"
#include "solve/lanes/guess.h"
#include "solve/lanes/propagate.h"
#include "solve/lanes/transpose.h"

#define NEVER_INLINE static __attribute__((noinline))

ALWAYS_INLINE struct lane_set lane_set_of(plane lanes)
{
    struct lane_set set = {0};
    UNROLLED (i, LANES / 64)
        set.word[i] = le64toh(lanes[i]);
    return set;
}

static plane any_open(const struct planes *planes)
{
    const plane *open = (const plane *)planes->open;
    plane any = open[80];
    for (int cell = 0; cell < 80; cell += 2)
        any = any_of(any, open[cell], open[cell + 1]);
    return any;
}

static plane under_eight_open(const struct planes *planes)
{
    const plane *open = (const plane *)planes->open;
    plane ones = open[80], twos = NO_LANES, fours = NO_LANES, eight = NO_LANES;
    for (int cell = 0; cell < 80; cell += 4) {
        plane two[2];
        UNROLLED (i, 2) {
            two[i] = two_of(ones, open[cell + 2 * i], open[cell + 2 * i + 1]);
            ones = odd_of(ones, open[cell + 2 * i], open[cell + 2 * i + 1]);
        }
        const plane four = two_of(twos, two[0], two[1]);
        twos = odd_of(twos, two[0], two[1]);
        eight = or_both(eight, fours, four);
        fours |= four;
    }
    return ~eight;
}

/* Each of these two holds one copy of its work for lanes with marks, and one for lanes without. */
NEVER_INLINE void propagate(struct planes *planes, const struct mark_planes *marks,
                            const char *passes, struct progress *progress)
{
    for (; *passes; passes++)
        if (marks)
            make_pass(planes, marks, *passes == 'F', progress);
        else
            make_pass(planes, NULL, *passes == 'F', progress);
}

NEVER_INLINE struct findings choose(struct planes *planes, const struct mark_planes *marks)
{
    plane *choice = planes->tail[0];
    return marks ? choose_cells(planes, marks, choice) : choose_cells(planes, NULL, choice);
}

NEVER_INLINE void advance(struct node *const nodes[], const struct mark_planes *marks,
                          const char *passes, struct round_outcome *outcome)
{
    _Alignas(64) struct planes planes;
    load_nodes(&planes, nodes);
    find_placed(&planes);
    struct progress progress = {0};
    propagate(&planes, marks, passes, &progress);

    const plane alive = digits_fit(&planes) & ~progress.dead, open = any_open(&planes);
    plane stuck = alive & open & ~progress.moving, mirrored = NO_LANES, twins = NO_LANES;
    if (any_lane(stuck)) {
        const struct findings findings = choose(&planes, marks);
        stuck &= ~findings.unsettled;
        mirrored = stuck & findings.mirrored;
    }
    if (any_lane(mirrored))
        twins = mirrored & under_eight_open(&planes);
    store_nodes(&planes, nodes);

    outcome->dead = lane_set_of(~alive);
    outcome->solved = lane_set_of(alive & ~open);
    outcome->stuck = lane_set_of(stuck);
    outcome->mirrored = lane_set_of(mirrored);
    outcome->twins = lane_set_of(twins);
}

/* Apart, so that a round without marks has no room for them on its stack. */
NEVER_INLINE void advance_with_marks(struct node *const nodes[], struct marks *const marks[],
                                     const char *passes, struct round_outcome *outcome)
{
    _Alignas(64) struct mark_planes planes;
    load_marks(&planes, marks);
    advance(nodes, &planes, passes, outcome);
}

static void run_round(const struct lanes_at_work *lanes, const char *passes,
                      struct round_outcome *outcome)
{
    if (lanes->marked)
        advance_with_marks(lanes->top, lanes->marks, passes, outcome);
    else
        advance(lanes->top, NULL, passes, outcome);
}
