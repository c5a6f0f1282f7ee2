/* Picks the cell to branch on, in every lane at once. A number is an array of planes, low bit
 * first. */
#pragma once

#include "solve/lanes/board.h"

ALWAYS_INLINE void full_add(plane a, plane b, plane c, plane *sum, plane *carry)
{
    *sum = a ^ b ^ c;
    *carry = (a & b) | ((a ^ b) & c);
}

ALWAYS_INLINE void count_nine(const plane x[9], plane count[4])
{
    plane sum[3], carry[3], a, b, c;
    UNROLLED (i, 3)
        full_add(x[3 * i], x[3 * i + 1], x[3 * i + 2], sum + i, carry + i);
    full_add(sum[0], sum[1], sum[2], count, &a);
    full_add(carry[0], carry[1], carry[2], &b, &c);
    count[1] = a ^ b;
    count[2] = (a & b) ^ c;
    count[3] = a & b & c;
}

/* Two candidates beat three, which beat more; then the most open cells in row, column and box. */
static void choose_cells(struct board *board, plane choice[8])
{
    const plane *open = board->rivals;
    plane in_row[9][4], in_column[9][4], in_box[9][4], x[9], best[7] = {0};
    for (int unit = 0; unit < 9; unit++) {
        count_nine(open + unit * 9, in_row[unit]);
        UNROLLED (k, 9)
            x[k] = open[k * 9 + unit];
        count_nine(x, in_column[unit]);
        UNROLLED (k, 9)
            x[k] = open[box_corner(unit) + box_step(k)];
        count_nine(x, in_box[unit]);
    }
    UNROLLED (i, 8)
        choice[i] = NO_LANES;
    for (int row = 0; row < 9; row++) {
        plane row_won = NO_LANES;
        UNROLLED (column, 9) {
            const int cell = row * 9 + column;
            plane sum[4], carry[4], score[7], n[4], ripple = NO_LANES, wins = NO_LANES;
            UNROLLED (i, 4)
                full_add(in_row[row][i], in_column[column][i], in_box[row / 3 * 3 + column / 3][i],
                         sum + i, carry + i);
            score[0] = sum[0];
            UNROLLED (i, 3)
                full_add(sum[i + 1], carry[i], ripple, score + i + 1, &ripple);
            score[4] = carry[3] ^ ripple;
            count_nine(board->candidate[cell], n);
            score[6] = n[1] & ~(n[2] | n[3]);
            score[5] = n[2] | n[3] | (score[6] & ~n[0]);
            UNROLLED (i, 7)
                wins ^= (wins ^ score[i]) & (score[i] ^ best[i]);
            wins &= open[cell];
            UNROLLED (i, 7)
                best[i] ^= (best[i] ^ score[i]) & wins;
            UNROLLED (i, 4)
                choice[i] = column >> i & 1 ? choice[i] | wins : choice[i] & ~wins;
            row_won |= wins;
        }
        for (int i = 0; i < 4; i++)
            choice[4 + i] = row >> i & 1 ? choice[4 + i] | row_won : choice[4 + i] & ~row_won;
    }
}
