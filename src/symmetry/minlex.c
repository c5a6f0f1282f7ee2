#include "symmetry/minlex.h"

#include "base/macros.h"

enum { COLUMN_BITS = 4, STACK_BITS = 12, ROW_BITS = 36, STACK_MASK = 0xfff };

#define LAST_OF_STACKS ((nibbles)0x001001001)

/* A layout with one more line put in place. */
struct placement {
    nibbles columns;
    uint8_t layout, line;
};

struct row {
    nibbles names, columns;
};

/* Exchanges the bits under `mask` with those `distance` above them. */
static nibbles exchanged(nibbles word, nibbles mask, unsigned distance)
{
    const nibbles difference = (word ^ word >> distance) & mask;
    return word ^ difference ^ difference << distance;
}

static struct row row_exchanged(struct row row, nibbles mask, unsigned distance)
{
    return (struct row){exchanged(row.names, mask, distance),
                        exchanged(row.columns, mask, distance)};
}

/* In all three stacks at once, puts the column at `bit` and the one before it in order. */
ALWAYS_INLINE struct row order_columns(struct row row, nibbles blank, unsigned bit)
{
    const nibbles lanes = 15 * LAST_OF_STACKS;
    const nibbles earlier = row.names >> (bit + COLUMN_BITS) & lanes,
                  later = row.names >> bit & lanes;
    const nibbles greater = (earlier + lanes - later) >> COLUMN_BITS;
    return row_exchanged(row, 15 * (greater & blank >> bit & LAST_OF_STACKS) << bit, COLUMN_BITS);
}

ALWAYS_INLINE struct row order_stacks(struct row row, nibbles blank, unsigned bit)
{
    const nibbles greater =
        (row.names >> (bit + STACK_BITS) & STACK_MASK) > (row.names >> bit & STACK_MASK);
    return row_exchanged(row, STACK_MASK * (greater & blank >> bit) << bit, STACK_BITS);
}

/*
 * The least that a line can be made. Blank columns stand first in their stack, and blank stacks
 * first of all, so whatever is blank may change places with what is before it.
 */
ALWAYS_INLINE struct row least_row(const uint8_t *line, const struct layout *layout, nibbles blank)
{
    struct row row = {0, layout->columns};
    UNROLLED (i, 9) {
        const unsigned bit = COLUMN_BITS * (unsigned)i;
        row.names |= (nibbles)nibble_at(layout->names, line[nibble_at(row.columns, bit)]) << bit;
    }
    if (blank & LAST_OF_STACKS << COLUMN_BITS) {
        row = order_columns(row, blank, COLUMN_BITS);
        row = order_columns(row, blank, 0);
        row = order_columns(row, blank, COLUMN_BITS);
    }
    if (blank >> STACK_BITS & 1) {
        row = order_stacks(row, blank, STACK_BITS);
        row = order_stacks(row, blank, 0);
        row = order_stacks(row, blank, STACK_BITS);
    }
    return row;
}

/* A digit that comes twice in a line has a name by the second time. */
static struct row row_with_repeats(const uint8_t *line, const struct layout *layout, unsigned named)
{
    struct row row = {0, layout->columns};
    uint64_t names = layout->names;
    for (unsigned bit = ROW_BITS; bit;) {
        bit -= COLUMN_BITS;
        const unsigned digit = line[nibble_at(row.columns, bit)], name = nibble_at(names, digit);
        row.names |= (nibbles)name << bit;
        if (name == UNNAMED)
            names = with_name(names, digit, ++named);
    }
    return row;
}

/* Finds the least next row, if it is at most `*least`, and returns how many placements give it. */
static unsigned find_least(const struct minlex *search, const struct frontier *frontier,
                           nibbles *least, struct placement *placements)
{
    unsigned count = 0;
    nibbles best = *least;
    for (unsigned i = 0; i < frontier->count; i++) {
        const struct layout *layout = &frontier->layouts[i];
        EACH_BIT (line, layout->choices) {
            const struct row row =
                search->repeats ? row_with_repeats(search->lines[line], layout, frontier->named)
                                : least_row(search->lines[line], layout, frontier->blank);
            /* No branches: which row wins cannot be predicted. */
            count &= -(unsigned)(row.names >= best);
            best = MIN(best, row.names);
            placements[count] = (struct placement){row.columns, (uint8_t)i, (uint8_t)line};
            count += row.names == best;
        }
    }
    *least = best;
    return count;
}

/*
 * Where sorting has left a choice that later rows will feel: between unnamed digits in columns that
 * were blank, and between such stacks. Marks each column that ties with the one before it, at its
 * own bit, and each such stack, ROW_BITS higher.
 */
static uint64_t ties_in(nibbles row, nibbles blank)
{
    const nibbles movable = unnamed_in(row) & blank;
    uint64_t ties = movable & movable >> COLUMN_BITS & 0x011011011;
    UNROLLED (i, 2) {
        const unsigned bit = STACK_BITS * (unsigned)i;
        const bool equal = ((row ^ row >> STACK_BITS) >> bit & STACK_MASK) == 0;
        ties |= (movable >> bit & equal) << (ROW_BITS + bit);
    }
    return ties;
}

/* What the layouts that have just placed the same row have in common. */
struct branching {
    struct minlex *search;
    struct frontier next;
    const uint8_t *line;
    nibbles unnamed;
};

ALWAYS_INLINE void name_and_add(struct branching *branching, struct layout layout)
{
    unsigned name = branching->next.named;
    EACH_BIT (bit, branching->unnamed)
        layout.names =
            with_name(layout.names, branching->line[nibble_at(layout.columns, bit)], name--);
    minlex_add(branching->search, &branching->next, layout);
}

/* Adds the layout with its tied columns and stacks in every order. */
static void add_every_order(struct branching *branching, struct layout layout, uint64_t ties)
{
    const unsigned tie = (unsigned)__builtin_ctzll(ties);
    const unsigned width = tie < ROW_BITS ? COLUMN_BITS : STACK_BITS;
    const nibbles mask = (((nibbles)1 << width) - 1) << tie % ROW_BITS, columns = layout.columns;
    const unsigned farthest = ties >> tie >> width & 1 ? 2 * width : width;
    ties &= ties - 1;
    for (unsigned distance = 0; distance <= farthest; distance += width) {
        layout.columns = exchanged(columns, mask, distance);
        if (ties)
            add_every_order(branching, layout, ties);
        else
            name_and_add(branching, layout);
    }
}

static unsigned count_of(nibbles ones)
{
    return nibble_at(ones * EVERY_POSITION, ROW_BITS - COLUMN_BITS);
}

/* In how many orders the columns that stayed blank to the end can stand. */
static uint32_t orders_of(nibbles blank)
{
    static const uint8_t factorial[] = {1, 1, 2, 6};
    uint32_t orders = factorial[count_of(blank & LAST_OF_STACKS)];
    for (unsigned bit = 0; bit < ROW_BITS; bit += STACK_BITS)
        orders *= factorial[count_of(blank >> bit & STACK_MASK)];
    return orders;
}

static uint32_t band_of(unsigned line)
{
    return 7U << line / 3 * 3;
}

void minlex_search(struct minlex *search, struct frontier *frontier)
{
    const unsigned depth = frontier->depth;
    if (depth == 9) {
        search->transforms += frontier->count * orders_of(frontier->blank);
        frontier->count = 0;
        return;
    }
    /* A frontier that overflows is searched in parts, so an earlier part may have set the mark. */
    const nibbles mark = depth < search->depth ? search->least[depth] : UINT64_MAX;
    nibbles row = mark;
    struct placement placements[9 * FRONTIER_CAPACITY];
    const unsigned count = find_least(search, frontier, &row, placements);
    frontier->count = 0;
    if (count == 0)
        return;
    if (row < mark) {
        search->least[depth] = row;
        search->depth = depth + 1;
        search->transforms = 0;
    }

    struct branching branching;
    branching.search = search;
    branching.unnamed = unnamed_in(row);
    frontier_init(&branching.next, depth + 1, frontier->named + count_of(branching.unnamed),
                  frontier->blank & ~(row | row >> 1 | row >> 2 | row >> 3));
    const uint64_t ties = ties_in(row, frontier->blank);
    for (const struct placement *placed = placements; placed < placements + count; placed++) {
        struct layout layout = frontier->layouts[placed->layout];
        layout.columns = placed->columns;
        layout.left &= ~(1U << placed->line);
        layout.choices = depth % 3 == 2 ? layout.left : layout.left & band_of(placed->line);
        branching.line = search->lines[placed->line];
        if (ties)
            add_every_order(&branching, layout, ties);
        else
            name_and_add(&branching, layout);
    }
    minlex_search(search, &branching.next);
}
