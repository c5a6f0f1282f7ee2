/*
 * The law of leftovers. So many lines hold the same digits as so many regions of a jigsaw. The
 * cells that are only in the lines therefore hold the same digits as those only in the regions.
 */
#include "rate/general/move.h"

/* As many regions as there are lines, with the most cells in them. */
static struct area regions_over(const struct geometry *geometry, struct area lines)
{
    struct area regions = {first_region(geometry), 0};
    const struct cell_bits cells = cells_of_area(geometry, lines);
    unsigned shares[MAX_SIZE] = {0};
    EACH_CELL_IN (cell, &cells)
        EACH_SEAT (seat, geometry, cell)
            if (geometry->houses[seat->house].kind == HOUSE_REGION)
                shares[seat->house - regions.first]++;
    for (unsigned share = geometry->size; share; share--)
        for (unsigned region = 0; region < geometry->region_count; region++)
            if (shares[region] == share && count_of(regions.houses) < count_of(lines.houses))
                regions.houses |= 1U << region;
    return regions;
}

/* Takes from one side's empty cells the digits that the other side cannot match. */
static bool match_sides(const struct cell_bits *side, const struct cell_bits *other,
                        struct move *move)
{
    const struct pencil_grid *grid = move->grid;
    int spare[MAX_SIZE + 1] = {0}; /* by value: how many more the other side has placed */
    members possible = 0;
    EACH_CELL_IN (cell, other) {
        possible |= grid->digits[cell];
        spare[grid->values[cell]]++;
    }
    EACH_CELL_IN (cell, side)
        spare[grid->values[cell]]--;
    for (unsigned digit = 0; digit < grid->geometry->size; digit++)
        possible |= (members)(spare[digit + 1] > 0) << digit;
    EACH_CELL_IN (cell, side)
        move_remove(move, cell, ~possible);
    return move->removes;
}

static bool use_lines(struct area lines, struct move *move)
{
    const struct geometry *geometry = move->grid->geometry;
    const struct area regions = regions_over(geometry, lines);
    if (count_of(regions.houses) != count_of(lines.houses))
        return false;
    const struct cell_bits in_lines = cells_of_area(geometry, lines),
                           in_regions = cells_of_area(geometry, regions),
                           innies = bits_without(&in_lines, &in_regions),
                           outies = bits_without(&in_regions, &in_lines);
    if (!match_sides(&innies, &outies, move) && !match_sides(&outies, &innies, move))
        return false;
    tell(move, "with %A set against %A, the digits in %C must be those in %C", &lines, &regions,
         &innies, &outies);
    return true;
}

/* The lines start at an edge of the grid. */
bool seek_leftovers(const struct pencil_grid *grid, unsigned variant MAYBE_UNUSED,
                    struct move *move)
{
    const struct geometry *geometry = grid->geometry;
    const unsigned size = geometry->size;
    if (!geometry->region_count || geometry->houses[first_region(geometry)].kind != HOUSE_REGION)
        return false;
    for (unsigned count = 1; 2 * count <= size; count++)
        for (unsigned first = 0; first < 2 * size; first += size)
            if (use_lines((struct area){first, (1U << count) - 1}, move) ||
                use_lines((struct area){first, ((1U << count) - 1) << (size - count)}, move))
                return true;
    return false;
}
