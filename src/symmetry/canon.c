/* Chooses the layouts from which the search starts, which is where its time is won. */
#include "symmetry/canon.h"

#include <endian.h>
#include <string.h>

#include "base/macros.h"
#include "symmetry/minlex.h"
#include "symmetry/solution.h"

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
            1U << row | 1U << 9 << column | 1U << LINES << (3 * third_of[row] + third_of[column]);
        repeats |= units_with[digit] & units;
        units_with[digit] |= units;
        search->lines[row][column] = search->lines[9 + column][row] = (uint8_t)(4 * digit);
        survey->in_thirds[row][third_of[column]]++;
        survey->in_thirds[9 + column][third_of[row]]++;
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
    static const uint8_t orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                         {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    struct frontier frontier;
    frontier_init(&frontier, 0, 0, 0);
    for (unsigned order = 0; order < 6 * 6 * 6 * 6; order++) {
        nibbles columns = 0;
        for (unsigned i = 0, rest = order / 6; i < 3; i++, rest /= 6)
            for (unsigned k = 0; k < 3; k++)
                columns = columns << 4 | (3U * orders[order % 6][i] + orders[rest % 6][k]);
        minlex_add(search, &frontier, (struct layout){columns, NO_NAMES, ROWS, ROWS});
        minlex_add(search, &frontier, (struct layout){columns, NO_NAMES, COLUMNS, COLUMNS});
    }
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

struct canon canonical_form(const uint8_t *cells, uint8_t *form)
{
    struct minlex search = {0};
    struct survey survey = {0};
    read_grid(&search, &survey, cells);
    if (search.repeats)
        start_from_every_order(&search);
    else if (survey.clues == 81 && !survey.box_repeats)
        minlex_search_solution(&search);
    else
        start_from_emptiest_lines(&search, &survey);
    write_form(search.least, form);
    return (struct canon){search.transforms, search.repeats || survey.box_repeats};
}
