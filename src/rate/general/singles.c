/* Singles, and a digit that is locked into a few cells of a house. */
#include "rate/general/move.h"
#include "rate/step.h"

bool seek_last_cell(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED,
                    struct move *move)
{
    const struct geometry *geometry = grid->geometry;
    for (unsigned house = 0; house < geometry->house_count; house++) {
        const members missing = every_value(geometry->puzzle.shape) & ~grid->placed[house];
        if (!is_one(missing))
            continue;
        const unsigned digit = first_of(missing), place = first_of(grid->places[house][digit]);
        tell(move, "%h has only one empty cell", house);
        return move_place(move, geometry->houses[house].cells[place], digit);
    }
    return false;
}

static bool is_sought(const struct house *house, unsigned variant)
{
    return is_line(house) == ((variant & ~(unsigned)DIRECT) == IN_LINE);
}

bool seek_hidden_single(const struct pencil_grid *grid, unsigned variant, struct move *move)
{
    const struct geometry *geometry = grid->geometry;
    for (unsigned house = 0; house < geometry->house_count; house++) {
        if (!is_sought(&geometry->houses[house], variant))
            continue;
        EACH_BIT (digit, every_value(geometry->puzzle.shape) & ~grid->placed[house]) {
            const members places = grid->places[house][digit];
            if (!is_one(places))
                continue;
            tell(move, "%d has only one place in %h", (unsigned)digit, house);
            return move_place(move, geometry->houses[house].cells[first_of(places)],
                              (unsigned)digit);
        }
    }
    return false;
}

bool seek_naked_single(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED,
                       struct move *move)
{
    for (unsigned cell = 0; cell < grid->geometry->cell_count; cell++)
        if (is_one(grid->digits[cell])) {
            tell(move, "%c has only one candidate left", cell);
            return move_place(move, cell, first_of(grid->digits[cell]));
        }
    return false;
}

/* The digit's places in the house, but for these cells. */
static members places_outside(const struct pencil_grid *grid, unsigned house, unsigned digit,
                              const struct cell_bits *cells)
{
    members outside = 0;
    EACH_BIT (place, grid->places[house][digit])
        outside |= (members)!bits_have(cells, grid->geometry->houses[house].cells[place]) << place;
    return outside;
}

/* Looks for a house of that kind in which the loss leaves the digit one place. */
static bool place_directly(const struct pencil_grid *grid, enum house_kind kind, unsigned digit,
                           const struct cell_bits *lost, struct move *move, unsigned *found)
{
    const struct geometry *geometry = grid->geometry;
    EACH_CELL_IN (cell, lost)
        EACH_SEAT (seat, geometry, cell) {
            const struct house *house = &geometry->houses[seat->house];
            const members left =
                house->kind == kind ? places_outside(grid, seat->house, digit, lost) : 0;
            *found = seat->house;
            if (is_one(left))
                return move_place(move, house->cells[first_of(left)], digit);
        }
    return false;
}

/* If the digit's places in one house all lie in another, it has no other place in that other. */
static bool locked_in(const struct pencil_grid *grid, unsigned house, unsigned digit,
                      unsigned other, bool direct, struct move *move)
{
    const struct house *houses = grid->geometry->houses;
    if (other == house || places_outside(grid, house, digit, &houses[other].all))
        return false;
    const struct cell_bits lost =
        cells_at_places(&houses[other], places_outside(grid, other, digit, &houses[house].all));
    unsigned third = 0;
    if (direct ? !place_directly(grid, houses[house].kind, digit, &lost, move, &third)
               : !move_remove_from_all(move, lost, digit))
        return false;
    const struct cell_bits cells = cells_at_places(&houses[house], grid->places[house][digit]);
    tell(move, "in %h, %d can only be in %h (%C)", house, digit, other, &cells);
    if (direct)
        tell(move, ", which leaves it one place in %h", third);
    return true;
}

bool seek_locked(const struct pencil_grid *grid, unsigned variant, struct move *move)
{
    const struct geometry *geometry = grid->geometry;
    for (unsigned house = 0; house < geometry->house_count; house++)
        for (unsigned digit = 0; digit < geometry->size; digit++) {
            const members places = grid->places[house][digit];
            if (!places || !is_sought(&geometry->houses[house], variant))
                continue;
            EACH_SEAT (seat, geometry, geometry->houses[house].cells[first_of(places)])
                if (locked_in(grid, house, digit, seat->house, variant & DIRECT, move))
                    return true;
        }
    return false;
}

/* A cell may see a digit's places by different rules, as through a diagonal and a column. */
bool seek_common_peers(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED,
                       struct move *move)
{
    const struct geometry *geometry = grid->geometry;
    for (unsigned house = 0; house < geometry->house_count; house++)
        EACH_BIT (bit, every_value(geometry->puzzle.shape) & ~grid->placed[house]) {
            const unsigned digit = (unsigned)bit;
            const struct cell_bits cells =
                bits_in_both(&geometry->houses[house].all, &grid->cells[digit]);
            if (!move_remove_from_all(move, rivals_of_all(grid, &cells, digit), digit))
                continue;
            tell(move, "in %h, %d is in one of %C, and cannot be in a cell that sees them all",
                 house, digit, &cells);
            return true;
        }
    return false;
}
