/* Chooses the layouts from which the search starts, which is where its time is won. */
#include "symmetry/canon.h"

#include <endian.h>
#include <string.h>

#include "base/macros.h"
#include "symmetry/minlex.h"

enum { ROWS = 0x1ff, COLUMNS = ROWS << 9 };

static const uint8_t third[9] = {0, 0, 0, 1, 1, 1, 2, 2, 2};

/* Each is beside the one that begins with the same two. */
static const uint8_t orders_of_three[6][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                              {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};

static uint32_t lines_parallel_to(unsigned line)
{
    return line < 9 ? ROWS : COLUMNS;
}

/* What the clues are like. */
struct survey {
    unsigned clues;
    bool box_repeats;
    uint8_t in_thirds[LINES][3]; /* clues in each third of each line */
};

static void read_grid(struct minlex *search, struct survey *survey, const uint8_t *cells)
{
    uint8_t places[81]; /* row and column, a nibble each */
    unsigned clues = 0;
    UNROLLED (row, 9)
        UNROLLED (column, 9) {
            places[clues] = (uint8_t)(row << 4 | column);
            clues += cells[9 * row + column] != 0;
        }
    uint32_t units_with[10] = {0}, repeats = 0; /* a bit for each line, then for each box */
    for (unsigned i = 0; i < clues; i++) {
        const unsigned row = places[i] >> 4, column = places[i] & 15;
        const unsigned digit = cells[9 * row + column];
        const uint32_t units =
            1U << row | 1U << 9 << column | 1U << LINES << (3 * third[row] + third[column]);
        repeats |= units_with[digit] & units;
        units_with[digit] |= units;
        search->lines[row][column] = search->lines[9 + column][row] = (uint8_t)(4 * digit);
        survey->in_thirds[row][third[column]]++;
        survey->in_thirds[9 + column][third[row]]++;
    }
    search->repeats = repeats & (ROWS | COLUMNS);
    survey->box_repeats = repeats >> LINES;
    survey->clues = clues;
}

/* A top row's digits are all new, so only its pattern counts: the emptiest third comes first. */
static void start_from_emptiest_lines(struct minlex *search, const struct survey *survey)
{
    static const uint8_t worth[] = {64, 16, 4, 1};
    unsigned most = 0;
    uint32_t emptiest = 0;
    UNROLLED (half, 2)
        UNROLLED (i, 9) {
            const uint8_t *clues = survey->in_thirds[9 * half + i];
            const unsigned emptiness = 0U + worth[clues[0]] + worth[clues[1]] + worth[clues[2]];
            emptiest &= -(uint32_t)(emptiness <= most);
            most = MAX(most, emptiness);
            emptiest |= (uint32_t)(emptiness == most) << (9 * half + i);
        }
    struct frontier frontier;
    frontier_init(&frontier, 0, 0, EVERY_POSITION);
    minlex_add(search, &frontier, (struct layout){0x012345678, NO_NAMES, ROWS, emptiest & ROWS});
    minlex_add(search, &frontier,
               (struct layout){0x012345678, NO_NAMES, COLUMNS, emptiest & COLUMNS});
    minlex_search(search, &frontier);
}

/* Sorting cannot tell which order of a line with repeats is least, so all 1296 are tried. */
static void start_from_every_order(struct minlex *search)
{
    struct frontier frontier;
    frontier_init(&frontier, 0, 0, 0);
    for (unsigned order = 0; order < 6 * 6 * 6 * 6; order++) {
        nibbles columns = 0;
        for (unsigned i = 0, rest = order / 6; i < 3; i++, rest /= 6)
            for (unsigned k = 0; k < 3; k++)
                columns = columns << 4 |
                          (3U * orders_of_three[order % 6][i] + orders_of_three[rest % 6][k]);
        minlex_add(search, &frontier, (struct layout){columns, NO_NAMES, ROWS, ROWS});
        minlex_add(search, &frontier, (struct layout){columns, NO_NAMES, COLUMNS, COLUMNS});
    }
    minlex_search(search, &frontier);
}

/*
 * In a solution every top row becomes 123456789, so the second decides. `above[c]` is the column in
 * which the top row has the second's digit of column c. Given the first three of `columns`, each
 * such column takes the earliest position that it can, and that settles the other six.
 */
static void complete_columns(uint8_t columns[10], const uint8_t *above)
{
    columns[3] = above[columns[0]];
    columns[4] = above[columns[1]];
    columns[5] = (uint8_t)(9 * third[columns[3]] + 3 - columns[3] - columns[4]);
    columns[6] = above[columns[2]];
    unsigned count = 6 + (columns[6] != columns[5]);
    UNROLLED (i, 3) {
        columns[count] = above[columns[3 + i]];
        count += third[columns[count]] != third[columns[0]];
    }
}

static nibbles second_row(const uint8_t *columns, const uint8_t *above)
{
    uint8_t name_at[9];
    UNROLLED (i, 9)
        name_at[columns[i]] = (uint8_t)(i + 1);
    nibbles row = 0;
    UNROLLED (i, 9)
        row = row << 4 | name_at[above[columns[i]]];
    return row;
}

static struct layout layout_of_pair(const struct minlex *search, const uint8_t *columns,
                                    unsigned top, unsigned second)
{
    struct layout layout = {0, 0, lines_parallel_to(top) & ~(1U << top), 1U << second};
    UNROLLED (i, 9) {
        layout.columns = layout.columns << 4 | columns[i];
        layout.names |= (uint64_t)(i + 1) << search->lines[top][columns[i]];
    }
    return layout;
}

/* Adds the layouts of two lines whose second row is no more than `*least`. */
static void try_pair(struct minlex *search, struct frontier *frontier, unsigned top,
                     unsigned second, nibbles *least)
{
    uint8_t column_with[10], above[9];
    UNROLLED (column, 9)
        column_with[search->lines[top][column] / 4] = (uint8_t)column;
    UNROLLED (column, 9)
        above[column] = column_with[search->lines[second][column] / 4];
    /* The second row can always begin with 45: with two columns whose `above` share a stack. */
    uint32_t starts = 0;
    UNROLLED (stack, 3)
        UNROLLED (pair, 3) {
            const uint8_t *order = orders_of_three[2 * pair], *three = above + 3 * stack;
            const bool together = third[three[order[0]]] == third[three[order[1]]];
            starts |= 3U * together << (8 * stack + 2 * pair);
        }
    EACH_BIT (start, starts) {
        uint8_t columns[10];
        UNROLLED (i, 3)
            columns[i] = (uint8_t)(start / 8 * 3 + orders_of_three[start % 8][i]);
        complete_columns(columns, above);
        const nibbles row = second_row(columns, above);
        if (row > *least)
            continue;
        if (row < *least)
            frontier->count = 0;
        *least = row;
        minlex_add(search, frontier, layout_of_pair(search, columns, top, second));
    }
}

static void start_from_pairs_of_lines(struct minlex *search)
{
    search->least[0] = UNNAMED * EVERY_POSITION;
    search->depth = 1;
    struct frontier frontier;
    frontier_init(&frontier, 1, 9, 0);
    nibbles least = UINT64_MAX;
    for (unsigned top = 0; top < LINES; top++)
        for (unsigned step = 1; step < 3; step++)
            try_pair(search, &frontier, top, top / 3 * 3 + (top + step) % 3, &least);
    minlex_search(search, &frontier);
}

static void write_form(const nibbles rows[9], uint8_t *form)
{
    const uint64_t ones = 0x0101010101010101;
    uint64_t named = 0;
    for (unsigned i = 0; i < 9; i++, form += 9) {
        const unsigned first = nibble_at(rows[i], 32);
        named += first == UNNAMED;
        form[0] = (uint8_t)(first == UNNAMED ? named : first);
        /* The other eight, a byte each with the first lowest; a product gives running totals. */
        uint64_t bytes = (uint32_t)rows[i];
        bytes = (bytes | bytes << 16) & 0x0000ffff0000ffff;
        bytes = (bytes | bytes << 8) & 0x00ff00ff00ff00ff;
        bytes = __builtin_bswap64((bytes | bytes << 4) & 15 * ones);
        const uint64_t unnamed = bytes >> 3 & bytes >> 2 & ones, names = (unnamed + named) * ones;
        bytes = htole64(bytes ^ (~names & UNNAMED * unnamed));
        memcpy(form + 1, &bytes, sizeof bytes);
        named = names >> 56;
    }
}

uint32_t canonical_form(const uint8_t *cells, uint8_t *form)
{
    struct minlex search = {0};
    struct survey survey = {0};
    read_grid(&search, &survey, cells);
    if (search.repeats)
        start_from_every_order(&search);
    else if (survey.clues == 81 && !survey.box_repeats)
        start_from_pairs_of_lines(&search);
    else
        start_from_emptiest_lines(&search, &survey);
    write_form(search.least, form);
    return search.transforms;
}
