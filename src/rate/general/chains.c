/*
 * Chains without branches. Two candidates have a strong link if one of them must be true, and a
 * weak link if both cannot be. If strong and weak links alternate, with a strong one at each end,
 * then one of the chain's two ends is true. Whatever contradicts both is false.
 */
#include "rate/chain/rank.h"
#include "rate/general/move.h"

enum { LONGEST_CHAIN = 8 }; /* in strong links */

struct link_choice {
    bool in_houses, in_cells; /* the strong links that it may use */
    unsigned most_links;
};

/* A candidate, and whether it is true. */
struct premise {
    uint16_t cell;
    uint8_t digit;
    uint8_t links; /* the strong ones that lead to it */
    uint16_t from; /* the index of the premise that implies it */
    bool holds;
};

/* A search outwards from the premise that one candidate is false. */
struct chain_search {
    const struct pencil_grid *grid;
    struct link_choice choice;
    struct cell_bits reached[2][MAX_SIZE]; /* [holds][digit] */
    unsigned count;
    struct premise premises[2 * MAX_CELLS * MAX_SIZE];
};

static void reach(struct chain_search *search, unsigned from, unsigned cell, unsigned digit)
{
    const struct premise *cause = &search->premises[from];
    const bool holds = !cause->holds;
    if (bits_have(&search->reached[holds][digit], cell))
        return;
    bits_add(&search->reached[holds][digit], cell);
    search->premises[search->count++] = (struct premise){
        (uint16_t)cell, (uint8_t)digit, (uint8_t)(cause->links + holds), (uint16_t)from, holds};
}

static void follow_strong_links(struct chain_search *search, unsigned from)
{
    const struct pencil_grid *grid = search->grid;
    const struct premise premise = search->premises[from];
    const members others = grid->digits[premise.cell] & ~(1U << premise.digit);
    if (search->choice.in_cells && is_one(others))
        reach(search, from, premise.cell, first_of(others));
    EACH_SEAT (seat, grid->geometry, premise.cell) {
        const members places = grid->places[seat->house][premise.digit] & ~(1U << seat->place);
        if (search->choice.in_houses && is_one(places))
            reach(search, from, grid->geometry->houses[seat->house].cells[first_of(places)],
                  premise.digit);
    }
}

static void follow_weak_links(struct chain_search *search, unsigned from)
{
    const struct premise premise = search->premises[from];
    const struct cell_bits rivals = rivals_of(search->grid, premise.cell, premise.digit);
    EACH_CELL_IN (rival, &rivals)
        reach(search, from, rival, premise.digit);
    if (search->choice.in_houses && search->choice.in_cells)
        EACH_BIT (digit, search->grid->digits[premise.cell] & ~(1U << premise.digit))
            reach(search, from, premise.cell, (unsigned)digit);
}

/* Removes what contradicts both ends. Without a move, it only says whether anything does. */
static bool use_ends(const struct pencil_grid *grid, struct premise a, struct premise b,
                     struct move *move)
{
    const members a_digit = 1U << a.digit, b_digit = 1U << b.digit;
    if (a.cell == b.cell) {
        const members others = grid->digits[a.cell] & ~(a_digit | b_digit);
        return move ? move_remove(move, a.cell, others) : others != 0;
    }
    if (a.digit == b.digit) {
        const struct cell_bits rivals = rivals_of(grid, a.cell, a.digit),
                               both = bits_in_both(&rivals, &grid->geometry->around[b.cell].sees);
        return move ? move_remove_from_all(move, both, a.digit) : bits_any(&both);
    }
    if (!cells_see(grid->geometry, a.cell, b.cell))
        return false;
    if (!move)
        return grid->digits[a.cell] & b_digit || grid->digits[b.cell] & a_digit;
    move_remove(move, a.cell, b_digit);
    return move_remove(move, b.cell, a_digit);
}

/* Returns the index of the nearest end that is of use, or 0 if there is none. */
static unsigned search_from(struct chain_search *search, unsigned cell, unsigned digit)
{
    memset(search->reached, 0, sizeof search->reached);
    bits_add(&search->reached[false][digit], cell);
    search->premises[0] = (struct premise){.cell = (uint16_t)cell, .digit = (uint8_t)digit};
    search->count = 1;
    for (unsigned i = 0; i < search->count; i++) {
        const struct premise premise = search->premises[i];
        if (!premise.holds)
            follow_strong_links(search, i);
        else if (premise.links > 1 && use_ends(search->grid, search->premises[0], premise, NULL))
            return i;
        else if (premise.links < search->choice.most_links)
            follow_weak_links(search, i);
    }
    return 0;
}

static void tell_chain(const struct chain_search *search, unsigned index, struct move *move)
{
    const struct premise premise = search->premises[index];
    if (index)
        tell_chain(search, premise.from, move);
    tell(move, !index ? "if " : !premise.from ? ", then " : ", ");
    tell(move, premise.holds ? "%c is %d" : "%c is not %d", premise.cell, premise.digit);
}

/* Takes the shortest chain. Returns its number of strong links, or 0 if there is none. */
static unsigned seek_chain(const struct pencil_grid *grid, struct link_choice choice,
                           struct move *move)
{
    struct chain_search search;
    struct premise best = {0}; /* its start, with its number of links */
    search.grid = grid;
    search.choice = choice;
    for (unsigned cell = 0; cell < grid->geometry->cell_count && search.choice.most_links > 1;
         cell++)
        EACH_BIT (digit, grid->digits[cell]) {
            const unsigned end = search_from(&search, cell, (unsigned)digit);
            if (!end)
                continue;
            best = search.premises[0];
            best.links = search.premises[end].links;
            search.choice.most_links = best.links - 1U;
        }
    if (!best.links)
        return 0;
    search.choice = choice;
    const unsigned end = search_from(&search, best.cell, best.digit);
    const struct premise last = search.premises[end];
    use_ends(grid, best, last, move);
    tell_chain(&search, end, move);
    if (last.cell == best.cell && last.digit == best.digit)
        tell(move, " after all");
    else
        tell(move, "; either %c is %d or %c is %d", best.cell, best.digit, last.cell, last.digit);
    return best.links;
}

/* Those that may be of any length rate higher the longer they are. */
static bool seek_long_chain(const struct pencil_grid *grid, bool in_houses, bool in_cells,
                            struct move *move)
{
    const unsigned links =
        seek_chain(grid, (struct link_choice){in_houses, in_cells, LONGEST_CHAIN}, move);
    move->surcharge = length_tenths(2 * links);
    return links;
}

bool seek_two_links(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED,
                    struct move *move)
{
    return seek_chain(grid, (struct link_choice){.in_houses = true, .most_links = 2}, move);
}

bool seek_three_links(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED,
                      struct move *move)
{
    return seek_chain(grid, (struct link_choice){.in_houses = true, .most_links = 3}, move);
}

bool seek_xy_wing(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED, struct move *move)
{
    return seek_chain(grid, (struct link_choice){.in_cells = true, .most_links = 3}, move);
}

bool seek_x_chain(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED, struct move *move)
{
    return seek_long_chain(grid, true, false, move);
}

bool seek_y_chain(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED, struct move *move)
{
    return seek_long_chain(grid, false, true, move);
}

bool seek_mixed_chain(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED,
                      struct move *move)
{
    return seek_long_chain(grid, true, true, move);
}
