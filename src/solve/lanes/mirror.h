/* Finds the stuck nodes whose solutions come in pairs: see `mirrored` and `twins` in lanes.h. */
#pragma once

#include "solve/lanes/planes.h"

/*
 * If every open cell has two candidates and no digit is hidden, each loose digit has two places in
 * its box. They add one to each of two rows, or two to one; and the same for columns.
 */
static plane all_lines_even(const struct planes *planes)
{
    plane uneven = NO_LANES;
    for (int chute = 0; chute < 6; chute++) {
        const struct chute_view lines = view_chute(planes, chute);
        for (int digit = 0; digit < 9; digit++) {
            plane odd[3] = {0};
            UNROLLED (box, 3) {
                const digit_planes *x = lines.in_box[box];
                const plane apart = two_of(x[0][digit], x[1][digit], x[2][digit]);
                UNROLLED (i, 3)
                    odd[i] = xor_both(odd[i], apart, x[i][digit]);
            }
            uneven = any_of(uneven, odd[0], odd[1]); /* the three add up to an even number */
        }
    }
    return ~uneven;
}

static plane under_eight_open(const struct planes *planes)
{
    const plane *open = (const plane *)planes->open;
    plane ones = open[80], twos = NO_LANES, fours = NO_LANES, eight = NO_LANES;
    for (int cell = 0; cell < 80; cell += 4) {
        plane two[2], four;
        UNROLLED (i, 2)
            add_three(ones, open[cell + 2 * i], open[cell + 2 * i + 1], &ones, &two[i]);
        add_three(twos, two[0], two[1], &twos, &four);
        eight = or_both(eight, fours, four);
        fours |= four;
    }
    return ~eight;
}
