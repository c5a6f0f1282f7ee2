/*
 * Propagation, with no branch that depends on a puzzle. A pass takes the boxes in turn, and within
 * each the digits, and every step sees what the ones before it have just found. There are three
 * kinds, each with a letter:
 *
 *   q  quick: locked candidates and hidden singles, which make most of the progress
 *   F  full: also naked singles, for twice the work
 *   T  triads: quick, and then closes the full triads, which saves guesses. It must not come last
 */
#pragma once

#include "solve/lanes/planes.h"

/* Takes the options out of the nodes, and leaves the lowest of each in `lowest`. */
ALWAYS_INLINE void take_lowest_options(struct planes *planes, plane lowest[9])
{
    plane lower = NO_LANES;
    UNROLLED (digit, 9) {
        plane *option = option_plane(planes, digit);
        lowest[digit] = BUT_NOT(*option, lower);
        lower |= *option;
        *option = NO_LANES;
    }
}

/*
 * Makes each node's guess, which is far cheaper here than lane by lane. Then works out what a node
 * leaves unsaid: which digits are placed, and which cells they have taken.
 */
static void place_options(struct planes *planes)
{
    const plane *choice = planes->triad[offsetof(struct node, choice)];
    plane guessed[9], spots[9], kept[6];
    take_lowest_options(planes, guessed);
    decode_spot(choice, spots, kept);
    for (int box = 0; box < 9; box++) {
        digit_planes *triad = &planes->triad[6 * box];
        const plane chosen = equals_number(choice + 4, (unsigned)box);
        plane taken[9] = {0};
        UNROLLED (digit, 9) {
            const plane here = guessed[digit] & chosen;
            plane x[6];
            UNROLLED (i, 6)
                x[i] = triad[i][digit] =
                    LOGIC(triad[i][digit], here, kept[i], BUT_NOT(A, BUT_NOT(B, C)));
            const plane loose = planes->loose[box][digit] =
                two_of(x[0], x[1], x[2]) | two_of(x[3], x[4], x[5]);
            UNROLLED (row, 3) {
                const plane placed = BUT_NOT(x[row], loose);
                UNROLLED (column, 3)
                    taken[3 * row + column] =
                        or_both(taken[3 * row + column], placed, x[3 + column]);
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
ALWAYS_INLINE void lines_left(const digit_planes a[3], const digit_planes b[3], int digit,
                              plane left[3])
{
    plane x[3], y[3];
    UNROLLED (i, 3) {
        x[i] = a[i][digit];
        y[i] = b[i][digit];
    }
    UNROLLED (i, 3) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        left[i] = or_both(x[j] & y[k], x[k], y[j]);
    }
}

/* The triads of the other boxes that lie along a box's lines. */
struct neighbours {
    const digit_planes *in_band[2], *in_stack[2];
};

ALWAYS_INLINE struct neighbours neighbours_of(const struct planes *planes, int box)
{
    static const uint8_t others[9][4] = {{1, 2, 3, 6}, {0, 2, 4, 7}, {0, 1, 5, 8},
                                         {4, 5, 0, 6}, {3, 5, 1, 7}, {3, 4, 2, 8},
                                         {7, 8, 0, 3}, {6, 8, 1, 4}, {6, 7, 2, 5}};
    const digit_planes *rows = planes->triad, *columns = planes->triad + 3;
    return (struct neighbours){{rows + 6 * others[box][0], rows + 6 * others[box][1]},
                               {columns + 6 * others[box][2], columns + 6 * others[box][3]}};
}

/* The `cells` in which a row and a column of `line` cross. The order of the operands has each line
 * overwritten at its last use, which saves copies. */
ALWAYS_INLINE void cross(struct box_view box, int digit, const plane line[6], const plane cells[9],
                         plane here[9])
{
    UNROLLED (spot, 9) {
        const plane row = line[spot / 3], column = line[3 + spot % 3];
        here[spot] = marked(spot % 3 == 2 ? all_of(row, column, cells[spot])
                                          : all_of(column, row, cells[spot]),
                            box.marks, spot, digit);
    }
}

/*
 * Keeps a loose digit to the open cells on lines that the other boxes leave it, and places it if
 * that is one cell. A digit that was placed before finds no cell, and keeps its triads.
 */
ALWAYS_INLINE void narrow_digit(struct box_view box, struct neighbours others, int digit,
                                plane open[9])
{
    plane line[6], here[9];
    lines_left(others.in_band[0], others.in_band[1], digit, line);
    lines_left(others.in_stack[0], others.in_stack[1], digit, line + 3);
    const plane was_loose = box.loose[digit];
    UNROLLED (i, 6)
        line[i] &= box.triad[i][digit];
    cross(box, digit, line, open, here);
    UNROLLED (i, 6) {
        const plane first =
            LOGIC(box.triad[i][digit], was_loose, here[spot_of(i, 0)], BUT_NOT(A, B) | C);
        line[i] = box.triad[i][digit] = any_of(first, here[spot_of(i, 1)], here[spot_of(i, 2)]);
    }
    const plane loose = box.loose[digit] =
        two_of(line[0], line[1], line[2]) | two_of(line[3], line[4], line[5]);
    UNROLLED (spot, 9)
        open[spot] = LOGIC(open[spot], loose, here[spot], BUT_NOT(A, BUT_NOT(C, B)));
}

/* Finds the open cells with under two candidates. Returns the lanes in which one has none. */
ALWAYS_INLINE plane find_naked_singles(struct box_view box, plane single[9])
{
    plane empty = NO_LANES;
    for (int row = 0; row < 3; row++) {
        plane in_row[9];
        UNROLLED (digit, 9)
            in_row[digit] = box.triad[row][digit];
        UNROLLED (column, 3) {
            const int spot = 3 * row + column;
            const struct partial_sum sum = add_candidates(box, in_row, row, column);
            const plane several = any_of(sum.twos[0], sum.twos[1], sum.twos[2]);
            single[spot] = LOGIC(several, box.open[spot], sum.twos[3], BUT_NOT(B, A | C));
            empty = LOGIC(empty, sum.odd, single[spot], A | BUT_NOT(C, B));
        }
    }
    return empty;
}

/* A digit that two of the cells want is left with no row or no column. */
ALWAYS_INLINE void fill_singles(struct box_view box, int digit, const plane single[9])
{
    plane line[6], here[9], wanted[6];
    UNROLLED (i, 6)
        line[i] = box.triad[i][digit];
    cross(box, digit, line, single, here);
    UNROLLED (i, 6)
        wanted[i] = any_of(here[spot_of(i, 0)], here[spot_of(i, 1)], here[spot_of(i, 2)]);
    __asm__("" ::: "memory"); /* loading the triads again is cheaper than copying them */
    UNROLLED (i, 6)
        box.triad[i][digit] = and_neither(box.triad[i][digit], wanted[i / 3 * 3 + (i + 1) % 3],
                                          wanted[i / 3 * 3 + (i + 2) % 3]);
    box.loose[digit] = and_neither(box.loose[digit], wanted[0] | wanted[1], wanted[2]);
}

/*
 * Three digits that need one triad fill it, so the others must leave. `lines` are a box's three
 * rows or its three columns. narrow_digit() has to follow, to place any digit that is left one
 * cell.
 */
NEVER_INLINE void close_full_triads(digit_planes lines[3])
{
    plane spread[9];
    UNROLLED (digit, 9)
        spread[digit] = two_of(lines[0][digit], lines[1][digit], lines[2][digit]);
    for (int i = 0; i < 3; i++) {
        plane needs[9], some, most;
        UNROLLED (digit, 9)
            needs[digit] = BUT_NOT(lines[i][digit], spread[digit]);
        const struct partial_sum sum = add_nine(needs);
        add_three(sum.twos[0], sum.twos[1], sum.twos[2], &some, &most);
        const plane full = most | two_of(some, sum.twos[3], sum.odd);
        UNROLLED (digit, 9)
            lines[i][digit] = and_not_both(lines[i][digit], spread[digit], full);
    }
}

struct pass_findings {
    plane dead;   /* a cell has no candidate */
    plane moving; /* the last pass placed a digit */
};

ALWAYS_INLINE void narrow_box(struct box_view box, struct neighbours others,
                              struct pass_findings *found)
{
    plane open[9];
    UNROLLED (spot, 9)
        open[spot] = box.open[spot];
    UNROLLED (digit, 9)
        narrow_digit(box, others, digit, open);
    plane moving = found->moving;
    UNROLLED (spot, 9) {
        moving = or_differing(moving, open[spot], box.open[spot]);
        box.open[spot] = open[spot];
    }
    found->moving = moving;
}

ALWAYS_INLINE void fill_box(struct box_view box, struct pass_findings *found)
{
    plane naked[9], single[9], moving = found->moving;
    found->dead |= find_naked_singles(box, naked);
    UNROLLED (spot, 9) {
        single[spot] = naked[spot];
        box.open[spot] ^= single[spot];
        moving |= single[spot];
    }
    found->moving = moving;
    for (int digit = 0; digit < 9; digit++)
        fill_singles(box, digit, single);
}

ALWAYS_INLINE void make_pass(struct planes *planes, const digit_planes *marks, char kind,
                             struct pass_findings *found)
{
    found->moving = NO_LANES;
    for (int i = 0; i < 9; i++) {
        const struct box_view box = view_box(planes, marks, i);
        narrow_box(box, neighbours_of(planes, i), found);
        if (kind == 'F')
            fill_box(box, found);
        if (kind == 'T') {
            close_full_triads(box.triad);
            close_full_triads(box.triad + 3);
        }
    }
}

/* The lanes in which every digit can still take the three lines of every band and stack. */
static plane digits_fit(const struct planes *planes)
{
    plane fit = ALL_LANES;
    for (int chute = 0; chute < 6; chute++) {
        const struct chute_view lines = view_chute(planes, chute);
        const digit_planes *first = lines.in_box[0];
        for (int digit = 0; digit < 9; digit++) {
            plane left[3];
            lines_left(lines.in_box[1], lines.in_box[2], digit, left);
            fit &= or_both(or_both(left[0] & first[0][digit], left[1], first[1][digit]), left[2],
                           first[2][digit]);
        }
    }
    return fit;
}

static plane any_open(const struct planes *planes)
{
    const plane *open = (const plane *)planes->open;
    plane any = open[80];
    for (int cell = 0; cell < 80; cell += 2)
        any = any_of(any, open[cell], open[cell + 1]);
    return any;
}
