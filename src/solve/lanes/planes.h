/* The nodes of all lanes, turned on their side, and ways to look at them. */
#pragma once

#include "solve/lanes/lanes.h"
#include "solve/lanes/logic.h"

#define NEVER_INLINE static __attribute__((noinline))

/* A fact for each digit. */
typedef plane digit_planes[9];

struct planes {
    digit_planes *triad;   /* the sheet. [6 * box + triad]: the digit may be there */
    digit_planes loose[9]; /* [box]: the digit is not yet placed there */
    plane open[9][9];      /* [box][spot]: no digit has taken the cell */
};

/* The lanes of `x` in which the pencil marks, if there are any, have the digit in the spot. */
ALWAYS_INLINE plane marked(plane x, const digit_planes *marks, int spot, int digit)
{
    if (marks)
        x &= marks[spot][digit];
    return x;
}

/* The k-th spot of a triad. */
ALWAYS_INLINE int spot_of(int triad, int k)
{
    return triad < 3 ? 3 * triad + k : triad - 3 + 3 * k;
}

/* A number is an array of planes, low bit first. */
ALWAYS_INLINE plane equals_number(const plane bits[4], unsigned number)
{
    plane equal = ALL_LANES;
    UNROLLED (i, 4)
        equal &= number >> i & 1 ? bits[i] : ~bits[i];
    return equal;
}

/* The plane of a node's option. */
ALWAYS_INLINE plane *option_plane(const struct planes *planes, int digit)
{
    const size_t bit = 8 * offsetof(struct node, nines) + OPTIONS_AT + (size_t)digit;
    return &planes->triad[bit / 8][bit % 8];
}

/* Spells out the spot in a node's `choice`, and the two triads that cross there. */
ALWAYS_INLINE void decode_spot(const plane choice[8], plane spot[9], plane line[6])
{
    UNROLLED (i, 9)
        spot[i] = equals_number(choice, (unsigned)i);
    UNROLLED (i, 6)
        line[i] = spot[spot_of(i, 0)] | spot[spot_of(i, 1)] | spot[spot_of(i, 2)];
}

struct box_view {
    digit_planes *triad;
    plane *loose, *open;
    const digit_planes *marks; /* by spot; NULL if no lane has any */
};

ALWAYS_INLINE struct box_view view_box(struct planes *planes, const digit_planes *marks, int box)
{
    const digit_planes *own = marks ? marks + 9 * box : NULL;
    if (marks && !own) /* so that the compiler drops the tests in marked() */
        __builtin_unreachable();
    return (struct box_view){planes->triad + 6 * box, planes->loose[box], planes->open[box], own};
}

/* Counts a cell's candidates, if it is open. `in_row` is a copy of its row triad, for the
 * registers. */
ALWAYS_INLINE struct partial_sum add_candidates(struct box_view box, const plane in_row[9], int row,
                                                int column)
{
    plane x[9];
    UNROLLED (digit, 9)
        x[digit] = marked(in_row[digit] & box.triad[3 + column][digit], box.marks, 3 * row + column,
                          digit);
    return add_nine(x);
}

/* A band with its row triads, or a stack with its column triads. */
struct chute_view {
    const digit_planes *in_box[3];
};

/* The bands are 0 to 2, and the stacks 3 to 5. */
ALWAYS_INLINE struct chute_view view_chute(const struct planes *planes, int chute)
{
    const digit_planes *first = planes->triad + (chute < 3 ? 18 * chute : 6 * (chute - 3) + 3);
    const int apart = chute < 3 ? 6 : 18;
    return (struct chute_view){{first, first + apart, first + 2 * apart}};
}
