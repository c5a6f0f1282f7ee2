/*
 * Naked singles, hidden singles and locked candidates, with no branch that depends on a puzzle.
 *
 * A pass takes the digits in turn, and each sees what the ones before it have just found. Digits
 * go in groups of three: `rivals` holds, for each cell, whether any digit of the other two groups
 * is still a candidate there.
 */
#pragma once

#include "solve/lanes/board.h"

/* Where a digit may be in a box, by triad: three cells in a line. */
struct triads {
    plane row[3], column[3];
};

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

/*
 * Removes the digit from cells that others have taken, and finds its triads in one box. Where it
 * is the last candidate of a cell, only that cell's triads are left; returns those lanes.
 */
ALWAYS_INLINE plane survey_box(struct board *board, int corner, int digit, int mate, int other_mate,
                               struct triads *triads)
{
    plane row[3], column[3] = {0}, naked_row[3], naked_column[3] = {0};
    UNROLLED (y, 3) {
        row[y] = naked_row[y] = NO_LANES;
        UNROLLED (x, 3) {
            plane *cell = (board->candidate + corner)[9 * y + x];
            const plane contested =
                (board->rivals + corner)[9 * y + x] | cell[mate] | cell[other_mate];
            const plane naked = cell[digit] & ~contested;
            const plane kept = naked | (cell[digit] & ~(board->taken + corner)[9 * y + x]);
            cell[digit] = kept;
            row[y] |= kept;
            column[x] |= kept;
            naked_row[y] |= naked;
            naked_column[x] |= naked;
        }
    }
    const plane placed = naked_row[0] | naked_row[1] | naked_row[2];
    UNROLLED (i, 3) {
        triads->row[i] = naked_row[i] | (row[i] & ~placed);
        triads->column[i] = naked_column[i] | (column[i] & ~placed);
    }
    return placed;
}

/* Confines the digit to its triads; where one cell is left, takes it. Returns the other lanes. */
ALWAYS_INLINE plane narrow_box(struct board *board, int corner, int digit,
                               const struct triads *triads)
{
    const struct triads t = *triads;
    const plane many = two_or_more(t.row[0], t.row[1], t.row[2]) |
                       two_or_more(t.column[0], t.column[1], t.column[2]);
    UNROLLED (k, 9) {
        plane *cell = (board->candidate + corner)[box_step(k)];
        const plane kept = cell[digit] & t.row[k / 3] & t.column[k % 3];
        cell[digit] = kept;
        (board->taken + corner)[box_step(k)] |= kept & ~many;
    }
    return many;
}

/* Returns the lanes that have met no contradiction. */
static plane propagate_digit(struct board *board, int digit, int mate, int other_mate)
{
    struct triads box[3][3];
    plane placed[3][3], alive = ALL_LANES;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++)
            placed[y][x] = survey_box(board, 27 * y + 3 * x, digit, mate, other_mate, &box[y][x]);
        alive &= keep_permutations(box[y][0].row, box[y][1].row, box[y][2].row);
    }
    for (int x = 0; x < 3; x++) {
        alive &= keep_permutations(box[0][x].column, box[1][x].column, box[2][x].column);
        for (int y = 0; y < 3; y++) /* placed, yet in many cells: placed twice */
            alive &= ~(narrow_box(board, 27 * y + 3 * x, digit, &box[y][x]) & placed[y][x]);
    }
    return alive;
}

static plane propagate_pass(struct board *board)
{
    plane alive = ALL_LANES;
    for (int first = 0; first < 9; first += 3) {
        for (int cell = 0; cell < 81; cell++) {
            const plane *next = board->candidate[cell] + (first + 3) % 9;
            const plane *last = board->candidate[cell] + (first + 6) % 9;
            board->rivals[cell] = next[0] | next[1] | next[2] | last[0] | last[1] | last[2];
        }
        for (int i = 0; i < 3; i++)
            alive &= propagate_digit(board, first + i, first + (i + 1) % 3, first + (i + 2) % 3);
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
 * that came after its owner; this clears the ones before, and marks the open cells in `rivals`.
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
        all.open |= board->rivals[cell] = two & ~taken;
    }
    return all;
}
