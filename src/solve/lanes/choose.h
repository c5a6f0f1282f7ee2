/*
 * Picks the cell to branch on, in every lane at once. In order of importance, the cell should have
 *
 *   two candidates, or failing that three;
 *   only digits that are not confined to one line of their box, so that either choice removes
 *   candidates along a row and a column;
 *   only digits that also stand in another two-candidate cell in sight, so that either choice
 *   decides that cell as well.
 *
 * The last is judged by parity, which is far cheaper than counting and chooses as well.
 */
#pragma once

#include "solve/lanes/board.h"

struct flaws {
    plane confined, unlinked;
};

ALWAYS_INLINE void full_add(plane a, plane b, plane c, plane *sum, plane *carry)
{
    *sum = a ^ b ^ c;
    *carry = (a & b) | ((a ^ b) & c);
}

/* Marks the open cells that have at most three candidates, and those that have two. */
static void count_candidates(const struct board *board, plane few[81], plane pair[81])
{
    for (int cell = 0; cell < 81; cell++) {
        const plane *x = board->candidate[cell];
        plane ones[3], twos[3], odd, two;
        UNROLLED (i, 3)
            full_add(x[3 * i], x[3 * i + 1], x[3 * i + 2], &ones[i], &twos[i]);
        full_add(ones[0], ones[1], ones[2], &odd, &two);
        const plane four =
            (twos[0] & twos[1]) | (twos[2] & two) | ((twos[0] | twos[1]) & (twos[2] | two));
        few[cell] = board->open[cell] & ~four;
        pair[cell] = few[cell] & ~odd;
    }
}

/* Returns the lanes in which some line or box has the digit in an odd number of two-candidate
 * cells. */
ALWAYS_INLINE plane find_flaws(const struct board *board, const plane pair[81], int digit,
                               struct flaws flaws[81])
{
    struct triads odd[3][3]; /* the digit is in an odd number of the triad's two-candidate cells */
    plane confined[3][3], uneven = NO_LANES;
    for (int box = 0; box < 9; box++) {
        struct triads any = {0}, parity = {0};
        UNROLLED (k, 9) {
            const plane x = (board->candidate + box_corner(box))[box_step(k)][digit];
            const plane paired = x & (pair + box_corner(box))[box_step(k)];
            any.row[k / 3] |= x;
            any.column[k % 3] |= x;
            parity.row[k / 3] ^= paired;
            parity.column[k % 3] ^= paired;
        }
        odd[box / 3][box % 3] = parity;
        confined[box / 3][box % 3] = ~(two_or_more(any.row) & two_or_more(any.column));
    }
    for (int y = 0; y < 3; y++)
        UNROLLED (x, 3) {
            const plane in_box = odd[y][x].row[0] ^ odd[y][x].row[1] ^ odd[y][x].row[2];
            struct triads seen;
            UNROLLED (i, 3) {
                seen.row[i] = odd[y][0].row[i] ^ odd[y][1].row[i] ^ odd[y][2].row[i] ^ in_box;
                seen.column[i] = odd[0][x].column[i] ^ odd[1][x].column[i] ^ odd[2][x].column[i];
            }
            uneven |= in_box | seen.row[x] | seen.column[y];
            UNROLLED (k, 9) { /* the cell itself has been counted three times */
                const int cell = 27 * y + 3 * x + box_step(k);
                const plane here = board->candidate[cell][digit];
                flaws[cell].confined |= here & confined[y][x];
                flaws[cell].unlinked |= here & (seen.row[k / 3] ^ seen.column[k % 3]);
            }
        }
    return uneven;
}

/* A number is an array of planes, low bit first. Returns the lanes that are mirrored, if stuck. */
static plane choose_cells(struct board *board, plane choice[8])
{
    enum { MERITS = 5 };
    plane few[81], *pair = board->taken;
    struct flaws flaws[81] = {0};
    count_candidates(board, few, pair);
    plane uneven = NO_LANES;
    for (int digit = 0; digit < 9; digit++)
        uneven |= find_flaws(board, pair, digit, flaws);

    plane best[MERITS] = {0}, place[8] = {0};
    for (int row = 0; row < 9; row++) {
        plane row_won = NO_LANES;
        UNROLLED (column, 9) {
            const int cell = row * 9 + column;
            const plane merit[MERITS] = {~flaws[cell].unlinked, ~flaws[cell].confined, pair[cell],
                                         few[cell], board->open[cell]};
            plane wins = NO_LANES;
            UNROLLED (i, MERITS)
                wins ^= (wins ^ merit[i]) & (merit[i] ^ best[i]);
            UNROLLED (i, MERITS)
                best[i] ^= (best[i] ^ merit[i]) & wins;
            UNROLLED (i, 4)
                place[i] = column >> i & 1 ? place[i] | wins : place[i] & ~wins;
            row_won |= wins;
            uneven |= board->open[cell] & ~pair[cell];
        }
        UNROLLED (i, 4)
            place[4 + i] = row >> i & 1 ? place[4 + i] | row_won : place[4 + i] & ~row_won;
    }
    UNROLLED (i, 8)
        choice[i] = place[i];
    return ~uneven;
}
