/* What follows from one cage's sum. */
#include "rate/general/combinations.h"
#include "rate/general/move.h"

typedef bool cage_rule(const struct open_cage *cage, struct move *move);

static bool try_each_cage(const struct pencil_grid *grid, cage_rule *applies, struct move *move)
{
    for (unsigned i = 0; i < grid->geometry->cage_count; i++) {
        const struct open_cage cage = open_cage(grid, grid->geometry->cages[i]);
        if (cage.count && applies(&cage, move))
            return true;
    }
    return false;
}

/* "the cage of 9 at r1c1 can only be 1+8 or 2+7" */
static void tell_combinations(const struct open_cage *cage, const struct digit_sets *found,
                              struct move *move)
{
    enum { MOST_TOLD = 6 };
    tell(move, cage->placed ? "the rest of %K" : "%K", cage->rule);
    if (found->count > MOST_TOLD) {
        tell(move, " has %n combinations left", found->count);
        return;
    }
    for (unsigned i = 0; i < found->count; i++) {
        tell(move, i == 0 ? " can only be " : i + 1 < found->count ? ", " : " or ");
        EACH_BIT (digit, found->sets[i])
            tell(move, found->sets[i] >> digit > 1 ? "%d+" : "%d", (unsigned)digit);
    }
}

static bool keep_only(const struct open_cage *cage, const members *fitting, struct move *move)
{
    for (unsigned i = 0; i < cage->count; i++)
        move_remove(move, cage->cells[i], ~fitting[i]);
    return move->removes;
}

static bool keep_digits_of(const struct open_cage *cage, const struct digit_sets *found,
                           struct move *move)
{
    members used = 0;
    for (unsigned i = 0; i < found->count; i++)
        used |= found->sets[i];
    for (unsigned i = 0; i < cage->count; i++)
        move_remove(move, cage->cells[i], ~used);
    if (move->removes)
        tell_combinations(cage, found, move);
    return move->removes;
}

static bool last_cell(const struct open_cage *cage, struct move *move)
{
    if (cage->count != 1)
        return false;
    tell(move, "%K lacks %n, and has only one empty cell", cage->rule, (unsigned)cage->sum);
    return move_place(move, cage->cells[0], (unsigned)cage->sum - 1);
}

/* As 3 in two cells, which takes no look at the candidates. */
static bool sole_combination(const struct open_cage *cage, struct move *move)
{
    struct digit_sets found;
    list_combinations(cage, every_value(move->grid->geometry->puzzle.shape) & ~cage->placed,
                      &found);
    return found.count == 1 && keep_digits_of(cage, &found, move);
}

static bool permutations(const struct open_cage *cage, struct move *move)
{
    struct digit_sets found;
    members fitting[MAX_VARIANT_SIZE];
    list_fitting(move->grid, cage, &found, fitting);
    if (!keep_only(cage, fitting, move))
        return false;
    tell_combinations(cage, &found, move);
    tell(move, ", in an order that its cells allow");
    return true;
}

/* Two cells are so easily matched that their order counts here already. */
static bool combinations(const struct open_cage *cage, struct move *move)
{
    struct digit_sets found;
    list_combinations(cage, cage->marked, &found);
    return keep_digits_of(cage, &found, move) || (cage->count == 2 && permutations(cage, move));
}

static struct cell_bits places_in(const struct pencil_grid *grid, const struct open_cage *cage,
                                  unsigned digit)
{
    struct cell_bits cells = {0};
    for (unsigned i = 0; i < cage->count; i++)
        if (grid->digits[cage->cells[i]] >> digit & 1)
            bits_add(&cells, cage->cells[i]);
    return cells;
}

static bool locked_in_cage(const struct open_cage *cage, struct move *move)
{
    struct digit_sets found;
    members fitting[MAX_VARIANT_SIZE], needed = cage->marked;
    list_fitting(move->grid, cage, &found, fitting);
    for (unsigned i = 0; i < found.count; i++)
        needed &= found.sets[i];
    EACH_BIT (bit, needed) {
        const unsigned digit = (unsigned)bit;
        const struct cell_bits cells = places_in(move->grid, cage, digit);
        move_remove_from_all(move, rivals_of_all(move->grid, &cells, digit), digit);
    }
    if (!move->removes)
        return false;
    tell_combinations(cage, &found, move);
    tell(move, ", and thus has %D", needed);
    return true;
}

/* What a cage's combinations must leave to the cells about it. */
struct neighbourhood {
    const struct pencil_grid *grid;
    const struct open_cage *cage;
    struct cell_bits own;
    members denied[MAX_VARIANT_CELLS]; /* the digits that a cell loses if the cage has them */
    struct cell_bits starved;          /* the cells that have blocked some combination */
};

static void survey(struct neighbourhood *near)
{
    for (unsigned i = 0; i < near->cage->count; i++)
        bits_add(&near->own, near->cage->cells[i]);
    EACH_BIT (digit, near->cage->marked) {
        const struct cell_bits cells = places_in(near->grid, near->cage, (unsigned)digit),
                               rivals = rivals_of_all(near->grid, &cells, (unsigned)digit);
        EACH_CELL_IN (cell, &rivals)
            near->denied[cell] |= 1U << digit;
    }
}

static bool starves_cell(struct neighbourhood *near, members set)
{
    for (unsigned cell = 0; cell < near->grid->geometry->cell_count; cell++)
        if (near->denied[cell] && !(near->grid->digits[cell] & ~(near->denied[cell] & set))) {
            bits_add(&near->starved, cell);
            return true;
        }
    return false;
}

static bool starves_cage(struct neighbourhood *near, members set, const struct rule *rule)
{
    const struct open_cage other = open_cage(near->grid, rule);
    members left = 0, fitting[MAX_VARIANT_SIZE] = {0};
    for (unsigned i = 0; i < other.count; i++)
        left |= near->grid->digits[other.cells[i]] & ~(near->denied[other.cells[i]] & set);
    if (left == other.marked)
        return false;
    struct digit_sets found;
    list_combinations(&other, left, &found);
    for (unsigned i = 0; i < found.count; i++)
        if (fit_combination(near->grid, &other, found.sets[i], fitting))
            return false;
    for (unsigned i = 0; i < other.count; i++)
        bits_add(&near->starved, other.cells[i]);
    return true;
}

static bool is_blocked(struct neighbourhood *near, members set)
{
    const struct geometry *geometry = near->grid->geometry;
    bool blocked = starves_cell(near, set);
    for (unsigned i = 0; i < geometry->cage_count && !blocked; i++)
        blocked = starves_cage(near, set, geometry->cages[i]);
    return blocked;
}

/* The digits that some house can have only within the cage. */
static members digits_owed(const struct neighbourhood *near)
{
    const struct geometry *geometry = near->grid->geometry;
    members owed = 0;
    EACH_CELL_IN (cell, &near->own)
        EACH_SEAT (seat, geometry, cell) {
            const struct house *house = &geometry->houses[seat->house];
            members elsewhere = near->grid->placed[seat->house];
            for (unsigned place = 0; place < geometry->size; place++)
                if (!bits_have(&near->own, house->cells[place]))
                    elsewhere |= near->grid->digits[house->cells[place]];
            owed |= every_value(geometry->puzzle.shape) & ~elsewhere;
        }
    return owed;
}

static bool blocked_combination(const struct open_cage *cage, struct move *move)
{
    struct neighbourhood near = {.grid = move->grid, .cage = cage};
    struct digit_sets found;
    members fitting[MAX_VARIANT_SIZE], unblocked[MAX_VARIANT_SIZE] = {0}, missed = 0;
    list_fitting(move->grid, cage, &found, fitting);
    if (found.count < 2)
        return false;
    survey(&near);
    const members owed = digits_owed(&near);
    unsigned kept = 0;
    for (unsigned i = 0; i < found.count; i++) {
        const members set = found.sets[i];
        missed |= owed & ~set;
        if (!(owed & ~set) && !is_blocked(&near, set) &&
            fit_combination(move->grid, cage, set, unblocked))
            found.sets[kept++] = set;
    }
    found.count = kept;
    if (!keep_only(cage, unblocked, move))
        return false;
    tell_combinations(cage, &found, move);
    if (missed)
        tell(move, ", as a house has no other place for %D", missed);
    if (bits_any(&near.starved))
        tell(move, ", %s it must leave digits for %C", missed ? "and" : "as", &near.starved);
    return true;
}

#define FOR_EACH_CAGE(name, rule)                                                               \
    bool name(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED, struct move *move) \
    {                                                                                           \
        return try_each_cage(grid, rule, move);                                                 \
    }

FOR_EACH_CAGE(seek_last_cell_of_cage, last_cell)
FOR_EACH_CAGE(seek_sole_combination, sole_combination)
FOR_EACH_CAGE(seek_combinations, combinations)
FOR_EACH_CAGE(seek_permutations, permutations)
FOR_EACH_CAGE(seek_locked_in_cage, locked_in_cage)
FOR_EACH_CAGE(seek_blocked_combination, blocked_combination)
