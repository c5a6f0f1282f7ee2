/*
 * Picks the cell to branch on, in every lane at once. In order of importance, the cell should have
 *
 *   two candidates, or failing that three;
 *   only digits that are not confined to one line of their box, so that either choice removes
 *   candidates along a row and a column;
 *   few open cells beside it in its two triads, and many in the rest of its box, so that a digit
 *   that leaves the cell is likely to leave its lines too.
 *
 * That makes the whole tree small. But where nearly every guess leads to a solution, and two will
 * do, only the depth of the tree counts. Lanes that are `diving` take the cell with the most
 * candidates, which leaves the fewest solutions below it.
 */
#pragma once

#include "solve/lanes/planes.h"

/* A cell's merit is a number. */
enum { ROOM_BITS = 4, MERIT_BITS = ROOM_BITS + 3 };

struct best_cell {
    plane merit[MERIT_BITS];
    plane place[8]; /* as a node's `choice` */
};

/* Fewness is 3 for two candidates, 2 for three, 1 for more, and 0 for a cell that is taken. Returns
 * the lanes in which an open cell has under two. */
ALWAYS_INLINE plane rate_fewness(struct box_view box, plane fewness[9][2])
{
    plane unsettled = NO_LANES;
    for (int row = 0; row < 3; row++) {
        plane in_row[9];
        UNROLLED (digit, 9)
            in_row[digit] = box.triad[row][digit];
        UNROLLED (column, 3) {
            const int spot = 3 * row + column;
            const struct partial_sum sum = add_candidates(box, in_row, row, column);
            plane some, most;
            add_three(sum.twos[0], sum.twos[1], sum.twos[2], &some, &most);
            const plane many = or_both(most, some, sum.twos[3]);
            const plane few = fewness[spot][1] = BUT_NOT(box.open[spot], many);
            fewness[spot][0] = LOGIC(sum.odd, few, box.open[spot], BUT_NOT(C, (A & B)));
            unsettled |= LOGIC(some, few, sum.twos[3], BUT_NOT(B, A | C));
        }
    }
    return unsettled;
}

/* The cells with a candidate that the box has in only one row or one column. */
ALWAYS_INLINE void find_confined(struct box_view box, plane confined[9])
{
    UNROLLED (spot, 9)
        confined[spot] = NO_LANES;
    UNROLLED (digit, 9) {
        plane x[6];
        UNROLLED (i, 6)
            x[i] = box.triad[i][digit];
        const plane spread = two_of(x[0], x[1], x[2]) & two_of(x[3], x[4], x[5]);
        UNROLLED (row, 3) {
            const plane there = BUT_NOT(x[row], spread);
            UNROLLED (column, 3) {
                const int spot = 3 * row + column;
                confined[spot] =
                    or_both(confined[spot], marked(there, box.marks, spot, digit), x[3 + column]);
            }
        }
    }
}

/* Counts the cells that are taken in line with a spot, and those that are open off its lines. */
ALWAYS_INLINE void rate_room(const plane open[9], int column, plane room[3][ROOM_BITS])
{
    plane ones[3], twos[3];
    const int left = (column + 1) % 3, right = (column + 2) % 3;
    UNROLLED (row, 3) {
        const plane a = open[3 * row + left], b = open[3 * row + right], c = open[3 * row + column];
        ones[row] = LOGIC(a, b, c, A ^ B ^ ~C);
        twos[row] = LOGIC(a, b, c, (A & B) | BUT_NOT(A | B, C));
    }
    UNROLLED (row, 3) {
        const int up = (row + 1) % 3, down = (row + 2) % 3;
        const plane a = open[3 * row + left], b = open[3 * row + right];
        plane carry, two, four;
        add_three(a ^ b, ones[up], ones[down], &room[row][0], &carry);
        add_three(~(a | b), twos[up], twos[down], &two, &four);
        room[row][1] = two ^ carry;
        room[row][2] = xor_both(four, two, carry);
        room[row][3] = all_of(two, carry, four);
    }
}

/* Returns the lanes in which the challenger takes the lead. */
ALWAYS_INLINE plane challenge(plane *best, const plane *merit, int bits)
{
    plane wins = BUT_NOT(merit[0], best[0]);
    UNROLLED (i, bits - 1) /* a bit that differs overrules the lower ones */
        wins = LOGIC(wins, merit[i + 1], best[i + 1], A ^ ((A ^ B) & (B ^ C)));
    UNROLLED (i, bits)
        best[i] = replaced_in(best[i], wins, merit[i]);
    return wins;
}

ALWAYS_INLINE void write_number(plane bits[4], unsigned number, plane lanes)
{
    UNROLLED (i, 4)
        if (number >> i & 1)
            bits[i] |= lanes;
        else
            bits[i] = BUT_NOT(bits[i], lanes);
}

/* Finds the chosen cell's candidates, which is far cheaper here than lane by lane. */
ALWAYS_INLINE void read_chosen_cell(struct planes *planes, const digit_planes *marks,
                                    const plane place[8], plane found[9])
{
    plane spot[9], line[6];
    decode_spot(place, spot, line);
    UNROLLED (digit, 9)
        found[digit] = NO_LANES;
    for (int index = 0; index < 9; index++) {
        const struct box_view box = view_box(planes, marks, index);
        const plane chosen = equals_number(place + 4, (unsigned)index);
        UNROLLED (digit, 9) {
            plane both[2], mark = ALL_LANES;
            if (marks)
                mark = NO_LANES;
            UNROLLED (i, 2) {
                both[i] = line[3 * i] & box.triad[3 * i][digit];
                UNROLLED (j, 2)
                    both[i] =
                        or_both(both[i], line[3 * i + j + 1], box.triad[3 * i + j + 1][digit]);
            }
            if (marks)
                UNROLLED (i, 9)
                    mark = or_both(mark, spot[i], box.marks[i][digit]);
            found[digit] = or_both(found[digit], both[0] & both[1] & mark, chosen);
        }
    }
}

struct cell_findings {
    plane unsettled; /* an open cell has under two candidates, so there is no need to guess */
    plane crowded;   /* one has over two */
};

/* Gives options only to the lanes that are `stuck`, and have no cell unsettled. */
ALWAYS_INLINE struct cell_findings choose_cells(struct planes *planes, const digit_planes *marks,
                                                plane stuck, bool diving)
{
    struct cell_findings findings = {0};
    struct best_cell best = {0};
    for (int index = 0; index < 9; index++) {
        const struct box_view box = view_box(planes, marks, index);
        plane fewness[9][2], confined[9], box_won = NO_LANES;
        findings.unsettled |= rate_fewness(box, fewness);
        find_confined(box, confined);
        UNROLLED (column, 3) {
            plane room[3][ROOM_BITS];
            rate_room(box.open, column, room);
            UNROLLED (row, 3) {
                const int spot = 3 * row + column;
                const plane merit[MERIT_BITS] = {room[row][0],    room[row][1],    room[row][2],
                                                 room[row][3],    ~confined[spot], fewness[spot][0],
                                                 fewness[spot][1]};
                const plane breadth[2] = {fewness[spot][0], fewness[spot][0] ^ fewness[spot][1]};
                const plane wins = diving ? challenge(best.merit, breadth, 2)
                                          : challenge(best.merit, merit, MERIT_BITS);
                write_number(best.place, (unsigned)spot, wins);
                box_won |= wins;
                findings.crowded =
                    or_differing(findings.crowded, fewness[spot][0], fewness[spot][1]);
            }
        }
        write_number(best.place + 4, (unsigned)index, box_won);
    }
    plane found[9];
    read_chosen_cell(planes, marks, best.place, found);
    UNROLLED (i, 8)
        planes->triad[offsetof(struct node, choice)][i] = best.place[i];
    UNROLLED (digit, 9)
        *option_plane(planes, digit) = and_neither(found[digit], ~stuck, findings.unsettled);
    return findings;
}
