#include "generate/draft.h"

#include "base/random.h"
#include "rate/board.h"

const char *const symmetry_names[] = {"none", "rotate180", "rotate90", "mirror",
                                      "flip", "diagonal",  NULL};

static unsigned image_of(enum symmetry symmetry, unsigned cell)
{
    const unsigned row = cell / 9, column = cell % 9;
    const unsigned images[] = {
        [SYMMETRY_NONE] = cell,
        [SYMMETRY_ROTATE_180] = 80 - cell,
        [SYMMETRY_ROTATE_90] = 9 * column + 8 - row,
        [SYMMETRY_MIRROR] = 9 * row + 8 - column,
        [SYMMETRY_FLIP] = 9 * (8 - row) + column,
        [SYMMETRY_DIAGONAL] = 9 * column + row,
    };
    return images[symmetry];
}

/* Not left to the engines: which of many solutions they meet first depends on the kernel. */
static bool fill_from(unsigned cell, uint8_t *cells, unsigned used[UNITS], struct random *random)
{
    if (cell == 81)
        return true;
    unsigned *row = &used[unit_with(ROW, cell)], *column = &used[unit_with(COLUMN, cell)],
             *box = &used[unit_with(BOX, cell)];
    for (unsigned untried = ALL_NINE & ~(*row | *column | *box); untried;) {
        unsigned rest = untried;
        for (unsigned skip = random_below(random, size_of_nine(untried)); skip; skip--)
            rest &= rest - 1;
        const unsigned bit = rest & -rest;
        cells[cell] = (uint8_t)(first_of_nine(bit) + 1);
        *row ^= bit, *column ^= bit, *box ^= bit;
        if (fill_from(cell + 1, cells, used, random))
            return true;
        *row ^= bit, *column ^= bit, *box ^= bit;
        untried ^= bit;
    }
    return false;
}

void draft_init(struct draft *draft, uint64_t seed, uint64_t number, enum symmetry symmetry)
{
    struct random random = {seed};
    random.state = random_next(&random) + number;
    random.state = random_next(&random);
    *draft = (struct draft){.symmetry = symmetry};
    unsigned used[UNITS] = {0};
    fill_from(0, draft->solution, used, &random);
    memcpy(draft->cells, draft->solution, 81);

    for (unsigned cell = 0; cell < 81; cell++) {
        unsigned image = image_of(symmetry, cell);
        while (image > cell)
            image = image_of(symmetry, image);
        if (image == cell)
            draft->order[draft->count++] = (uint8_t)cell;
    }
    random_shuffle(&random, draft->order, draft->count);
}

static void set_clues(struct draft *draft, unsigned first, bool given)
{
    unsigned cell = first;
    do
        draft->cells[cell] = given ? draft->solution[cell] : 0;
    while ((cell = image_of(draft->symmetry, cell)) != first);
}

void draft_remove_next(struct draft *draft)
{
    set_clues(draft, draft->order[draft->next++], false);
}

void draft_undo(struct draft *draft)
{
    set_clues(draft, draft->order[draft->next - 1], true);
}
