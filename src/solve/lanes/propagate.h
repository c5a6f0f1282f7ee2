/*
 * Naked singles, hidden singles and locked candidates, with no branch that depends on a puzzle.
 *
 * A pass takes the digits in turn, and each sees what the ones before it have just found. A quick
 * pass leaves out naked singles, which are half the work and the smaller part of the progress.
 */
#pragma once

#include "solve/lanes/board.h"

/*
 * A digit takes one triad in each box and each line of a band, so its triads form a 3x3
 * permutation. Keeps those that lie on one; returns the lanes in which one exists.
 */
ALWAYS_INLINE plane keep_permutations(plane a[3], plane b[3], plane c[3])
{
    plane rising[3], falling[3];
    UNROLLED (i, 3) {
        rising[i] = a[i] & b[(i + 1) % 3] & c[(i + 2) % 3];
        falling[i] = a[i] & b[(i + 2) % 3] & c[(i + 1) % 3];
    }
    UNROLLED (i, 3) {
        a[i] = rising[i] | falling[i];
        b[i] = rising[(i + 2) % 3] | falling[(i + 1) % 3];
        c[i] = rising[(i + 1) % 3] | falling[(i + 2) % 3];
    }
    return a[0] | a[1] | a[2];
}

/* One digit's view of the board, from a box's corner. */
struct focus {
    plane *own, *taken, *loose;
    const plane *mate, *other_mate, *rivals;
};

ALWAYS_INLINE struct focus focus_on(struct focus whole, int y, int x)
{
    const int corner = 27 * y + 3 * x;
    return (struct focus){whole.own + 9 * corner,        whole.taken + corner,
                          whole.loose + 3 * y + x,       whole.mate + 9 * corner,
                          whole.other_mate + 9 * corner, whole.rivals + corner};
}

/* The digit's triads, leaving out cells that others have taken. Stores are scarce, so narrow()
 * clears those. */
ALWAYS_INLINE struct triads survey_quickly(struct focus box)
{
    struct triads triads = {0};
    const plane loose = *box.loose;
    UNROLLED (k, 9) {
        const plane kept = box.own[9 * box_step(k)] & ~(box.taken[box_step(k)] & loose);
        triads.row[k / 3] |= kept;
        triads.column[k % 3] |= kept;
    }
    return triads;
}

/* The same, clearing as it goes; but where the digit is a cell's last candidate, `placed`, only
 * that cell's triads are left. */
ALWAYS_INLINE struct triads survey_fully(struct focus box, plane *placed)
{
    struct triads triads = {0}, naked = {0};
    UNROLLED (k, 9) {
        const int cell = box_step(k);
        const plane here = box.own[9 * cell];
        const plane alone =
            here & ~(box.rivals[cell] | box.mate[9 * cell] | box.other_mate[9 * cell]);
        const plane kept = box.own[9 * cell] = alone | (here & ~box.taken[cell]);
        triads.row[k / 3] |= kept;
        triads.column[k % 3] |= kept;
        naked.row[k / 3] |= alone;
        naked.column[k % 3] |= alone;
    }
    *placed = naked.row[0] | naked.row[1] | naked.row[2];
    UNROLLED (i, 3) {
        triads.row[i] = naked.row[i] | (triads.row[i] & ~*placed);
        triads.column[i] = naked.column[i] | (triads.column[i] & ~*placed);
    }
    return triads;
}

/* Confines the digit to its triads; where one cell is left, takes it. Returns the other lanes. */
ALWAYS_INLINE plane narrow(struct focus box, struct triads triads, bool quick)
{
    plane uncleared = NO_LANES;
    if (quick)
        uncleared = *box.loose;
    const plane loose = *box.loose = two_or_more(triads.row) | two_or_more(triads.column);
    UNROLLED (k, 9) {
        const plane kept = box.own[9 * box_step(k)] &=
            triads.row[k / 3] & triads.column[k % 3] & ~(box.taken[box_step(k)] & uncleared);
        box.taken[box_step(k)] |= kept & ~loose;
    }
    return loose;
}

/* Returns the lanes that have met no contradiction. */
ALWAYS_INLINE plane propagate_digit(struct focus whole, bool quick)
{
    struct triads box[3][3];
    plane placed[3][3], alive = ALL_LANES;
    for (int y = 0; y < 3; y++) {
        UNROLLED (x, 3)
            box[y][x] = quick ? survey_quickly(focus_on(whole, y, x))
                              : survey_fully(focus_on(whole, y, x), &placed[y][x]);
        alive &= keep_permutations(box[y][0].row, box[y][1].row, box[y][2].row);
    }
    for (int x = 0; x < 3; x++) {
        alive &= keep_permutations(box[0][x].column, box[1][x].column, box[2][x].column);
        UNROLLED (y, 3) {
            const plane loose = narrow(focus_on(whole, y, x), box[y][x], quick);
            if (!quick) /* placed, yet still loose: placed twice */
                alive &= ~(loose & placed[y][x]);
        }
    }
    return alive;
}

ALWAYS_INLINE struct focus focus_of(struct board *board, int digit)
{
    const int first = digit - digit % 3;
    plane *cells = (plane *)board->candidate;
    return (struct focus){cells + digit,
                          board->taken,
                          board->loose[digit],
                          cells + first + (digit + 1) % 3,
                          cells + first + (digit + 2) % 3,
                          board->rivals};
}

static plane quick_pass(struct board *board)
{
    plane alive = ALL_LANES;
    for (int digit = 0; digit < 9; digit++)
        alive &= propagate_digit(focus_of(board, digit), true);
    return alive;
}

/* Digits go in threes, so that all but two of a digit's rivals can be gathered beforehand. */
static plane full_pass(struct board *board)
{
    plane alive = ALL_LANES;
    for (int digit = 0; digit < 9; digit++) {
        if (digit % 3 == 0) {
            const plane *next = (plane *)board->candidate + (digit + 3) % 9,
                        *last = (plane *)board->candidate + (digit + 6) % 9;
            for (int row = 0; row < 9; row++)
                UNROLLED (column, 9) {
                    board->rivals[9 * row + column] =
                        next[0] | next[1] | next[2] | last[0] | last[1] | last[2];
                    next += 9;
                    last += 9;
                }
        }
        alive &= propagate_digit(focus_of(board, digit), false);
    }
    return alive;
}

struct census {
    plane alive;  /* no cell is empty */
    plane full;   /* every cell is taken */
    plane open;   /* some cell has two candidates */
    plane moving; /* a single has been found and not yet followed up */
};

/*
 * Ends propagation. A taken cell belongs to its highest candidate, since the pass has cleared those
 * that came after its owner; this clears the ones before, and marks the open cells.
 */
static struct census take_census(struct board *board)
{
    struct census all = {.alive = ALL_LANES, .full = ALL_LANES};
    for (int cell = 0; cell < 81; cell++) {
        plane *candidate = board->candidate[cell];
        const plane taken = board->taken[cell];
        plane one = candidate[8], two = NO_LANES;
        UNROLLED (i, 8) {
            const plane x = candidate[7 - i], second = one & x;
            candidate[7 - i] = x & ~(second & taken);
            two |= second;
            one |= x;
        }
        all.alive &= one;
        all.full &= taken;
        all.moving |= ~(taken ^ two);
        all.open |= board->open[cell] = two & ~taken;
    }
    return all;
}
