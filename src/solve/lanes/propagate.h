/*
 * Naked singles, hidden singles and locked candidates, with no branch that depends on a puzzle.
 *
 * A pass takes the boxes in turn, and within each the digits. Every step sees what the ones before
 * it have just found. A quick pass leaves out naked singles, which are half the work and the
 * smaller part of the progress.
 */
#pragma once

#include "solve/lanes/planes.h"

/* Works out what a node leaves unsaid: which digits are placed, and which cells they have taken. */
static void find_placed(struct planes *planes)
{
    for (int box = 0; box < 9; box++) {
        const digits *triad = &planes->triad[6 * box];
        plane taken[9] = {0};
        for (int digit = 0; digit < 9; digit++) {
            const plane loose = planes->loose[box][digit] =
                two_of(triad[0][digit], triad[1][digit], triad[2][digit]) |
                two_of(triad[3][digit], triad[4][digit], triad[5][digit]);
            UNROLLED (row, 3) {
                const plane placed = triad[row][digit] & ~loose;
                UNROLLED (column, 3)
                    taken[3 * row + column] =
                        or_both(taken[3 * row + column], placed, triad[3 + column][digit]);
            }
        }
        UNROLLED (spot, 9)
            planes->open[box][spot] = ~taken[spot];
    }
}

/*
 * A digit takes one line of a band in each of its three boxes. Finds the lines that two boxes can
 * leave for the third.
 */
ALWAYS_INLINE void lines_left(const digits a[3], const digits b[3], int digit, plane left[3])
{
    UNROLLED (i, 3) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        left[i] = or_both(a[j][digit] & b[k][digit], a[k][digit], b[j][digit]);
    }
}

/* A box, with the triads of the others that lie along the same lines. */
struct surroundings {
    digits *triad;
    plane *loose;
    const digits *marks, *beside[2], *above[2];
};

ALWAYS_INLINE struct surroundings surroundings_of(struct planes *planes, const digits *marks,
                                                  int box)
{
    static const uint8_t beside[9][2] = {{1, 2}, {0, 2}, {0, 1}, {4, 5}, {3, 5},
                                         {3, 4}, {7, 8}, {6, 8}, {6, 7}};
    static const uint8_t above[9][2] = {{3, 6}, {4, 7}, {5, 8}, {0, 6}, {1, 7},
                                        {2, 8}, {0, 3}, {1, 4}, {2, 5}};
    digits *triad = planes->triad;
    return (struct surroundings){triad + 6 * box,
                                 planes->loose[box],
                                 marks,
                                 {triad + 6 * beside[box][0], triad + 6 * beside[box][1]},
                                 {triad + 6 * above[box][0] + 3, triad + 6 * above[box][1] + 3}};
}

/*
 * Keeps a loose digit to the open cells on lines that the other boxes leave it, and places it if
 * that is one cell. Its former triads came from the same rule, so they can add nothing.
 */
ALWAYS_INLINE void narrow_digit(struct surroundings box, int digit, plane open[9])
{
    plane row[3], column[3], here[9];
    lines_left(box.beside[0], box.beside[1], digit, row);
    lines_left(box.above[0], box.above[1], digit, column);
    UNROLLED (spot, 9)
        here[spot] =
            marked(all_of(row[spot / 3], column[spot % 3], open[spot]), box.marks, spot, digit);
    const plane loose = box.loose[digit];
    UNROLLED (i, 3) {
        row[i] = box.triad[i][digit] = and_or_not(
            any_of(here[3 * i], here[3 * i + 1], here[3 * i + 2]), loose, box.triad[i][digit]);
        column[i] = box.triad[3 + i][digit] =
            and_or_not(any_of(here[i], here[3 + i], here[6 + i]), loose, box.triad[3 + i][digit]);
    }
    const plane placed =
        and_neither(loose, two_of(row[0], row[1], row[2]), two_of(column[0], column[1], column[2]));
    box.loose[digit] = loose ^ placed;
    UNROLLED (spot, 9)
        open[spot] = and_not_both(open[spot], placed, here[spot]);
}

/* Fills the cells that have one candidate. Returns the lanes in which a cell has none. */
ALWAYS_INLINE plane fill_naked_singles(struct surroundings box, plane open[9])
{
    plane single[9], empty = NO_LANES;
    UNROLLED (spot, 9) {
        plane one[3], two[3];
        UNROLLED (i, 3) {
            plane x[3];
            UNROLLED (j, 3)
                x[j] = candidate(box.triad, box.marks, spot, 3 * i + j);
            one[i] = any_of(x[0], x[1], x[2]);
            two[i] = two_of(x[0], x[1], x[2]);
        }
        single[spot] =
            and_neither(open[spot], any_of(two[0], two[1], two[2]), two_of(one[0], one[1], one[2]));
        open[spot] ^= single[spot];
        empty |= and_neither(single[spot], one[0] | one[1], one[2]);
    }
    for (int digit = 0; digit < 9; digit++) {
        plane here[9], wanted[6];
        UNROLLED (spot, 9)
            here[spot] = marked(
                all_of(box.triad[spot / 3][digit], box.triad[3 + spot % 3][digit], single[spot]),
                box.marks, spot, digit);
        UNROLLED (i, 3) {
            wanted[i] = any_of(here[3 * i], here[3 * i + 1], here[3 * i + 2]);
            wanted[3 + i] = any_of(here[i], here[3 + i], here[6 + i]);
        }
        /* A digit that two cells want is left with no row or no column. */
        UNROLLED (i, 6)
            box.triad[i][digit] = and_neither(box.triad[i][digit], wanted[i / 3 * 3 + (i + 1) % 3],
                                              wanted[i / 3 * 3 + (i + 2) % 3]);
        box.loose[digit] = and_neither(box.loose[digit], wanted[0] | wanted[1], wanted[2]);
    }
    return empty;
}

struct progress {
    plane dead;   /* a cell has no candidate */
    plane moving; /* the last pass placed a digit */
};

ALWAYS_INLINE void make_pass(struct planes *planes, const struct mark_planes *marks, bool full,
                             struct progress *progress)
{
    progress->moving = NO_LANES;
    for (int box = 0; box < 9; box++) {
        const struct surroundings around = surroundings_of(planes, marks_of_box(marks, box), box);
        plane open[9];
        UNROLLED (spot, 9)
            open[spot] = planes->open[box][spot];
        for (int digit = 0; digit < 9; digit++)
            narrow_digit(around, digit, open);
        if (full)
            progress->dead |= fill_naked_singles(around, open);
        plane moving = progress->moving;
        UNROLLED (spot, 9) {
            moving = or_differ(moving, open[spot], planes->open[box][spot]);
            planes->open[box][spot] = open[spot];
        }
        progress->moving = moving;
    }
}

/* The lanes in which every digit can still take the three lines of every band and stack. */
static plane digits_fit(const struct planes *planes)
{
    plane fit = ALL_LANES;
    for (int i = 0; i < 6; i++) {
        const digits *first = &planes->triad[i < 3 ? 18 * i : 6 * (i - 3) + 3];
        const int apart = i < 3 ? 6 : 18;
        for (int digit = 0; digit < 9; digit++) {
            plane left[3];
            lines_left(first + apart, first + 2 * apart, digit, left);
            fit &= or_both(or_both(left[0] & first[0][digit], left[1], first[1][digit]), left[2],
                           first[2][digit]);
        }
    }
    return fit;
}
