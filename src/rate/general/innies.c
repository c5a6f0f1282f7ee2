/*
 * Innies and outies. Every house has the same sum. Taking from an area of houses its filled cells
 * and the cages within it leaves the sum of a few cells inside it, the innies. Taking whole the
 * cages that stick out leaves that of their cells outside, the outies.
 */
#include <stdlib.h>

#include "rate/general/combinations.h"
#include "rate/general/move.h"

enum { MOST_TERMS = 4, TENTHS_PER_TERM = 3 };

/* Which cells stand for a cage that sticks out. */
enum side { INSIDE, OUTSIDE, FEWER };

/* The innies less the outies make `sum`. */
struct balance {
    unsigned count, innies;
    struct addend {
        unsigned cell;
        int sign;
    } terms[MOST_TERMS];
    int sum;
};

struct reckoning {
    const struct pencil_grid *grid;
    struct move *move;
    struct open_cage cages[MAX_CAGES];
    unsigned terms; /* that a balance must have */
    bool mixed;     /* it must have innies and outies both; else it must not */
};

static void add_term(struct balance *balance, unsigned cell, int sign)
{
    if (balance->count < MOST_TERMS)
        balance->terms[balance->count] = (struct addend){cell, sign};
    balance->count++;
    balance->innies += sign > 0;
}

static void add_cage(struct balance *balance, const struct open_cage *cage,
                     const struct cell_bits *area, enum side side)
{
    unsigned inside = 0;
    for (unsigned i = 0; i < cage->count; i++)
        inside += bits_have(area, cage->cells[i]);
    const bool by_outies =
        inside == cage->count || side == OUTSIDE || (side == FEWER && 2 * inside > cage->count);
    balance->sum -= by_outies ? cage->sum : 0;
    for (unsigned i = 0; i < cage->count; i++)
        if (bits_have(area, cage->cells[i]) != by_outies)
            add_term(balance, cage->cells[i], by_outies ? -1 : 1);
}

/* It is left unfinished once it has too many terms. */
static struct balance balance_of(const struct reckoning *reckoning, struct area area,
                                 enum side side)
{
    const struct geometry *geometry = reckoning->grid->geometry;
    const struct cell_bits cells = cells_of_area(geometry, area);
    struct balance balance = {
        .sum = (int)(count_of(area.houses) * geometry->size * (geometry->size + 1) / 2)};
    bool counted[MAX_CAGES] = {false};
    EACH_CELL_IN (cell, &cells) {
        const unsigned cage = geometry->around[cell].cage;
        if (reckoning->grid->values[cell]) {
            balance.sum -= reckoning->grid->values[cell];
        } else if (cage == NO_CAGE) {
            add_term(&balance, cell, 1);
        } else if (!counted[cage]) {
            counted[cage] = true;
            add_cage(&balance, &reckoning->cages[cage], &cells, side);
        }
        if (balance.count > reckoning->terms)
            break;
    }
    return balance;
}

/* Tries every digit for the terms from `next` on, and notes in `fitting` those that work. */
static bool fit_terms(const struct pencil_grid *grid, const struct balance *balance, unsigned next,
                      int sum, members *chosen, members *fitting)
{
    if (next == balance->count)
        return sum == 0;
    const struct addend term = balance->terms[next];
    members digits = grid->digits[term.cell];
    for (unsigned i = 0; i < next; i++)
        digits &= cells_see(grid->geometry, term.cell, balance->terms[i].cell) ? ~chosen[i] : ~0U;
    bool fits = false;
    EACH_BIT (digit, digits) {
        chosen[next] = 1U << digit;
        if (fit_terms(grid, balance, next + 1, sum - term.sign * ((int)digit + 1), chosen,
                      fitting)) {
            fitting[next] |= 1U << digit;
            fits = true;
        }
    }
    return fits;
}

static void tell_balance(const struct balance *balance, struct area area, struct move *move)
{
    struct cell_bits innies = {0}, outies = {0};
    for (unsigned i = 0; i < balance->count; i++)
        bits_add(balance->terms[i].sign > 0 ? &innies : &outies, balance->terms[i].cell);
    const unsigned size = move->grid->geometry->size, sum = (unsigned)abs(balance->sum);
    tell(move, "the sum of %A is %n, and with the cages there ", &area,
         count_of(area.houses) * size * (size + 1) / 2);
    if (balance->innies == balance->count)
        tell(move, "that leaves %n for %C", sum, &innies);
    else if (!balance->innies)
        tell(move, "that leaves %n for %C outside", sum, &outies);
    else if (!sum)
        tell(move, "%C must make as much as %C", &innies, &outies);
    else
        tell(move, "%C must make %n %s than %C", &innies, sum, balance->sum > 0 ? "more" : "less",
             &outies);
}

static bool use_balance(const struct reckoning *reckoning, struct area area, enum side side)
{
    const struct balance balance = balance_of(reckoning, area, side);
    if (balance.count != reckoning->terms ||
        reckoning->mixed != (balance.innies && balance.innies < balance.count))
        return false;
    members chosen[MOST_TERMS], fitting[MOST_TERMS] = {0};
    struct move *move = reckoning->move;
    /* Nothing fits only under a false supposition, which the emptied cells then refute. */
    if (fit_terms(reckoning->grid, &balance, 0, balance.sum, chosen, fitting) && balance.count == 1)
        move_place(move, balance.terms[0].cell, first_of(fitting[0]));
    for (unsigned i = 0; i < balance.count && !move->places; i++)
        move_remove(move, balance.terms[i].cell, ~fitting[i]);
    if (!move->places && !move->removes)
        return false;
    tell_balance(&balance, area, move);
    return true;
}

static bool use_area(const struct reckoning *reckoning, struct area area)
{
    return reckoning->mixed
               ? use_balance(reckoning, area, FEWER)
               : use_balance(reckoning, area, INSIDE) || use_balance(reckoning, area, OUTSIDE);
}

/* For each region, those that share a cage with it. Only they are worth taking together. */
static void link_regions(const struct reckoning *reckoning, members *linked)
{
    const struct geometry *geometry = reckoning->grid->geometry;
    for (const struct open_cage *cage = reckoning->cages;
         cage < reckoning->cages + geometry->cage_count; cage++) {
        members regions = 0;
        for (unsigned region = 0; region < geometry->region_count; region++)
            for (unsigned i = 0; i < cage->count; i++)
                if (bits_have(&geometry->houses[first_region(geometry) + region].all,
                              cage->cells[i]))
                    regions |= 1U << region;
        EACH_BIT (region, regions)
            linked[region] |= regions & ~(1U << region);
    }
}

static bool use_linked_regions(const struct reckoning *reckoning)
{
    const struct geometry *geometry = reckoning->grid->geometry;
    const unsigned first = first_region(geometry);
    members linked[MAX_VARIANT_SIZE] = {0};
    link_regions(reckoning, linked);
    for (unsigned a = 0; a < geometry->region_count; a++)
        EACH_BIT (b, linked[a] >> a << a)
            if (use_area(reckoning, (struct area){first, 1U << a | 1U << b}))
                return true;
    for (unsigned middle = 0; middle < geometry->region_count; middle++)
        EACH_BIT (a, linked[middle])
            EACH_BIT (b, linked[middle] & ((1U << a) - 1))
                if (use_area(reckoning, (struct area){first, 1U << middle | 1U << a | 1U << b}))
                    return true;
    return false;
}

/* Single houses, then runs of rows or columns, then two or three regions. */
static bool use_any_area(const struct reckoning *reckoning)
{
    const struct geometry *geometry = reckoning->grid->geometry;
    const unsigned size = geometry->size;
    for (unsigned house = geometry->house_count; house--;)
        if (use_area(reckoning, (struct area){house, 1}))
            return true;
    for (unsigned count = 2; 2 * count <= size + 1; count++)
        for (unsigned line = 0; line + count <= size; line++)
            if (use_area(reckoning, (struct area){line, (1U << count) - 1}) ||
                use_area(reckoning, (struct area){size + line, (1U << count) - 1}))
                return true;
    return use_linked_regions(reckoning);
}

static bool seek_balance(const struct pencil_grid *grid, unsigned fewest, unsigned most, bool mixed,
                         struct move *move)
{
    const struct geometry *geometry = grid->geometry;
    if (!geometry->cage_count)
        return false;
    struct reckoning reckoning;
    reckoning.grid = grid;
    reckoning.move = move;
    reckoning.mixed = mixed;
    for (unsigned i = 0; i < geometry->cage_count; i++)
        reckoning.cages[i] = open_cage(grid, geometry->cages[i]);
    for (reckoning.terms = fewest; reckoning.terms <= most; reckoning.terms++)
        if (use_any_area(&reckoning)) {
            move->surcharge = TENTHS_PER_TERM * (reckoning.terms - fewest);
            return true;
        }
    return false;
}

bool seek_innie_or_outie(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED,
                         struct move *move)
{
    return seek_balance(grid, 1, 1, false, move);
}

bool seek_innies_and_outies(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED,
                            struct move *move)
{
    return seek_balance(grid, 2, MOST_TERMS, false, move);
}

bool seek_innie_outie_difference(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED,
                                 struct move *move)
{
    return seek_balance(grid, 2, MOST_TERMS, true, move);
}
