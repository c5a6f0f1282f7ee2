/*
 * Every top row of a solution becomes 123456789, in any of 1296 orders, so the second row decides.
 * It can always begin with 45, and the first three columns then settle the other six: each column
 * that the second row refers to takes the earliest position that it can.
 */
#include "symmetry/solution.h"

#include "base/macros.h"

enum { PAIRS = 2 * LINES, MOST_STARTS = 18 * PAIRS };

/* Two lines of a band. */
struct pair {
    uint8_t top, second;
    uint8_t above[9]; /* for each column, where the top line has the second's digit */
};

struct start {
    uint8_t pair, columns[3];
};

/* The starts that give the least first four digits of the second row so far. */
struct starts {
    unsigned count, least;
    struct start items[MOST_STARTS];
};

static void pair_up(struct pair *pair, const struct minlex *search, unsigned top, unsigned second)
{
    uint8_t column_with[4 * 9 + 1];
    UNROLLED (column, 9)
        column_with[search->lines[top][column]] = (uint8_t)column;
    UNROLLED (column, 9)
        pair->above[column] = column_with[search->lines[second][column]];
    pair->top = (uint8_t)top;
    pair->second = (uint8_t)second;
}

/* `rank` orders the beginnings 4567, 4571, 4572 and the rest. No branches, as none is foreseen. */
ALWAYS_INLINE void offer(struct starts *starts, struct start start, unsigned rank)
{
    starts->count &= -(unsigned)(rank >= starts->least);
    starts->least = MIN(starts->least, rank);
    starts->items[starts->count] = start;
    starts->count += rank == starts->least;
}

static void offer_starts(struct starts *starts, const uint8_t *above, uint8_t pair)
{
    /* If one stack's three digits lie together in the top line, so do those of all. */
    const bool together =
        third_of[above[0]] == third_of[above[1]] && third_of[above[0]] == third_of[above[2]];
    for (unsigned stack = 0; stack < 9; stack += 3) {
        /* Otherwise two do, and the odd one out must stand last. */
        const unsigned first = third_of[above[stack]];
        const unsigned odd = (2U * (first == third_of[above[stack + 1]])) |
                             (!together & (first == third_of[above[stack + 2]]));
        for (unsigned last = together ? 0 : odd; last <= odd; last++)
            UNROLLED (swap, 2) {
                const uint8_t a = (uint8_t)(stack + (last + 1 + (unsigned)swap) % 3),
                              c = (uint8_t)(stack + last), b = (uint8_t)(3 * stack + 3 - a - c);
                const unsigned fourth = above[above[a]];
                const unsigned rank = together ? 0 : 3U - 2U * (fourth == a) - (fourth == b);
                offer(starts, (struct start){pair, {a, b, c}}, rank);
            }
    }
}

static struct layout layout_from(const struct minlex *search, const struct pair *pair,
                                 const uint8_t first[3])
{
    const uint8_t *above = pair->above;
    uint8_t columns[10] = {first[0], first[1], first[2], above[first[0]], above[first[1]]};
    columns[5] = (uint8_t)(9 * third_of[columns[3]] + 3 - columns[3] - columns[4]);
    columns[6] = above[first[2]];
    unsigned count = 6 + (columns[6] != columns[5]);
    UNROLLED (i, 3) {
        columns[count] = above[columns[3 + i]];
        count += third_of[columns[count]] != third_of[first[0]];
    }
    struct layout layout = {.left = (pair->top < 9 ? ROWS : COLUMNS) & ~(1U << pair->top),
                            .choices = 1U << pair->second};
    UNROLLED (i, 9) {
        layout.columns = layout.columns << 4 | columns[i];
        layout.names |= (uint64_t)(i + 1) << search->lines[pair->top][columns[i]];
    }
    return layout;
}

void minlex_search_solution(struct minlex *search)
{
    struct pair pairs[PAIRS];
    struct starts starts;
    starts.count = 0;
    starts.least = UINT8_MAX;
    for (unsigned i = 0; i < PAIRS; i++) {
        const unsigned top = i / 2;
        pair_up(&pairs[i], search, top, top / 3 * 3 + (top + 1 + i % 2) % 3);
    }
    for (unsigned i = 0; i < PAIRS; i++)
        offer_starts(&starts, pairs[i].above, (uint8_t)i);

    search->least[0] = UNNAMED * EVERY_POSITION;
    search->depth = 1;
    struct frontier frontier;
    frontier_init(&frontier, 1, 9, 0);
    for (const struct start *start = starts.items; start < starts.items + starts.count; start++)
        minlex_add(search, &frontier, layout_from(search, &pairs[start->pair], start->columns));
    minlex_search(search, &frontier);
}
