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

#include "solve/lanes/planes.h"

struct survey {
    plane few[9][9];  /* [box][spot]: open, with at most three candidates */
    plane pair[9][9]; /* with two */
    /* The digit is in an odd number of the unit's two-candidate cells. */
    digits odd_row[9], odd_column[9], odd_box[9];
    plane unsettled; /* an open cell has under two candidates */
    plane uneven;    /* one has over two, or some parity is odd */
};

ALWAYS_INLINE void count_candidates(const struct planes *planes, const digits *marks, int box,
                                    struct survey *survey)
{
    plane unsettled = survey->unsettled, uneven = survey->uneven;
    UNROLLED (spot, 9) {
        plane ones[3], twos[3];
        UNROLLED (i, 3) {
            plane x[3];
            UNROLLED (j, 3)
                x[j] = candidate(&planes->triad[6 * box], marks, spot, 3 * i + j);
            ones[i] = odd_of(x[0], x[1], x[2]);
            twos[i] = two_of(x[0], x[1], x[2]);
        }
        const plane open = planes->open[box][spot], carry = two_of(ones[0], ones[1], ones[2]),
                    some = any_of(twos[0], twos[1], twos[2]);
        const plane few = survey->few[box][spot] =
            open & ~or_both(two_of(twos[0], twos[1], twos[2]), some, carry);
        const plane pair = survey->pair[box][spot] = few & ~odd_of(ones[0], ones[1], ones[2]);
        unsettled |= and_neither(open, some, carry);
        uneven = or_differ(uneven, open, pair);
    }
    survey->unsettled = unsettled;
    survey->uneven = uneven;
}

ALWAYS_INLINE void add_parities(const struct planes *planes, const digits *marks, int box,
                                struct survey *survey)
{
    const digits *triad = &planes->triad[6 * box];
    digits *rows = &survey->odd_row[box / 3 * 3], *columns = &survey->odd_column[box % 3 * 3];
    plane pair[9];
    UNROLLED (spot, 9)
        pair[spot] = survey->pair[box][spot];
    for (int digit = 0; digit < 9; digit++) {
        plane here[9], row[3];
        UNROLLED (spot, 9)
            here[spot] =
                marked(all_of(triad[spot / 3][digit], triad[3 + spot % 3][digit], pair[spot]),
                       marks, spot, digit);
        UNROLLED (i, 3) {
            row[i] = odd_of(here[3 * i], here[3 * i + 1], here[3 * i + 2]);
            rows[i][digit] ^= row[i];
            columns[i][digit] ^= odd_of(here[i], here[3 + i], here[6 + i]);
        }
        survey->odd_box[box][digit] = odd_of(row[0], row[1], row[2]);
    }
}

struct flaws {
    plane confined[9], unlinked[9];
};

ALWAYS_INLINE struct flaws find_flaws(const struct planes *planes, const digits *marks, int box,
                                      struct survey *survey)
{
    const digits *triad = &planes->triad[6 * box];
    const digits *rows = &survey->odd_row[box / 3 * 3], *columns = &survey->odd_column[box % 3 * 3];
    struct flaws flaws = {0};
    for (int digit = 0; digit < 9; digit++) {
        const plane confined = ~(two_of(triad[0][digit], triad[1][digit], triad[2][digit]) &
                                 two_of(triad[3][digit], triad[4][digit], triad[5][digit]));
        UNROLLED (row, 3) {
            const plane odd = rows[row][digit] ^ survey->odd_box[box][digit];
            UNROLLED (column, 3) { /* the cell itself has been counted three times */
                const int spot = 3 * row + column;
                const plane here = candidate(triad, marks, spot, digit);
                flaws.confined[spot] = or_both(flaws.confined[spot], here, confined);
                flaws.unlinked[spot] |= and_differ(here, odd, columns[column][digit]);
            }
        }
    }
    return flaws;
}

enum { MERITS = 5 };

/* The best cell so far. A number is an array of planes, low bit first. */
struct leader {
    plane merit[MERITS];
    plane place[8]; /* as a node's `choice` */
};

LOGIC(if_differ_second, a ^ ((a ^ b) & (b ^ c)))
LOGIC(if_second_third, a ^ ((a ^ c) & b))

ALWAYS_INLINE void challenge(struct leader *leader, const struct planes *planes,
                             const struct survey *survey, int box, const struct flaws *flaws)
{
    plane box_won = NO_LANES;
    UNROLLED (spot, 9) {
        const plane merit[MERITS] = {~flaws->unlinked[spot], ~flaws->confined[spot],
                                     survey->pair[box][spot], survey->few[box][spot],
                                     planes->open[box][spot]};
        plane wins = NO_LANES;
        UNROLLED (i, MERITS)
            wins = if_differ_second(wins, merit[i], leader->merit[i]);
        UNROLLED (i, MERITS)
            leader->merit[i] = if_second_third(leader->merit[i], wins, merit[i]);
        UNROLLED (i, 4)
            leader->place[i] = spot >> i & 1 ? leader->place[i] | wins : leader->place[i] & ~wins;
        box_won |= wins;
    }
    UNROLLED (i, 4) {
        plane *bit = &leader->place[4 + i];
        *bit = box >> i & 1 ? *bit | box_won : *bit & ~box_won;
    }
}

struct findings {
    plane unsettled; /* an open cell has under two candidates, so there is no need to guess */
    plane mirrored;  /* if stuck */
};

ALWAYS_INLINE struct findings choose_cells(const struct planes *planes,
                                           const struct mark_planes *marks, plane choice[8])
{
    struct survey survey;
    survey.unsettled = survey.uneven = NO_LANES;
    memset(survey.odd_row, 0, sizeof survey.odd_row);
    memset(survey.odd_column, 0, sizeof survey.odd_column);
    for (int box = 0; box < 9; box++) {
        count_candidates(planes, marks_of_box(marks, box), box, &survey);
        add_parities(planes, marks_of_box(marks, box), box, &survey);
    }
    struct leader leader = {0};
    plane uneven = survey.uneven;
    for (int box = 0; box < 9; box++) {
        const struct flaws flaws = find_flaws(planes, marks_of_box(marks, box), box, &survey);
        challenge(&leader, planes, &survey, box, &flaws);
        UNROLLED (digit, 9)
            uneven |= any_of(survey.odd_row[box][digit], survey.odd_column[box][digit],
                             survey.odd_box[box][digit]);
    }
    UNROLLED (i, 8)
        choice[i] = leader.place[i];
    return (struct findings){survey.unsettled, ~uneven};
}
