#include "rate/general/pencil_grid.h"

void pencil_grid_remove(struct pencil_grid *grid, unsigned cell, unsigned digit)
{
    grid->digits[cell] &= ~(1U << digit);
    bits_remove(&grid->cells[digit], cell);
    EACH_SEAT (seat, grid->geometry, cell)
        grid->places[seat->house][digit] &= ~(1U << seat->place);
}

static void fill(struct pencil_grid *grid, unsigned cell, unsigned digit)
{
    grid->values[cell] = (uint8_t)(digit + 1);
    grid->empty--;
    EACH_SEAT (seat, grid->geometry, cell)
        grid->placed[seat->house] |= 1U << digit;
}

void pencil_grid_place(struct pencil_grid *grid, unsigned cell, unsigned digit)
{
    fill(grid, cell, digit);
    EACH_BIT (other, grid->digits[cell])
        pencil_grid_remove(grid, cell, (unsigned)other);
    const struct cell_bits rivals = rivals_of(grid, cell, digit);
    EACH_CELL_IN (rival, &rivals)
        pencil_grid_remove(grid, rival, digit);
}

static void add_candidate(struct pencil_grid *grid, unsigned cell, unsigned digit)
{
    grid->digits[cell] |= 1U << digit;
    bits_add(&grid->cells[digit], cell);
    EACH_SEAT (seat, grid->geometry, cell)
        grid->places[seat->house][digit] |= 1U << seat->place;
}

void pencil_grid_init(struct pencil_grid *grid, const struct geometry *geometry)
{
    const struct puzzle *puzzle = &geometry->puzzle;
    struct cell_bits barred[MAX_SIZE] = {0};
    *grid = (struct pencil_grid){.geometry = geometry, .empty = geometry->cell_count};
    for (unsigned cell = 0; cell < geometry->cell_count; cell++)
        if (puzzle->cells[cell]) {
            fill(grid, cell, puzzle->cells[cell] - 1U);
            bits_add_all(&barred[puzzle->cells[cell] - 1], &geometry->around[cell].sees);
        }
    for (unsigned cell = 0; cell < geometry->cell_count; cell++) {
        const members marks =
            puzzle->candidates ? puzzle->candidates[cell] : every_value(puzzle->shape);
        EACH_BIT (digit, puzzle->cells[cell] ? 0 : marks)
            if (!bits_have(&barred[digit], cell))
                add_candidate(grid, cell, (unsigned)digit);
    }
}

struct cell_bits rivals_of_all(const struct pencil_grid *grid, const struct cell_bits *cells,
                               unsigned digit)
{
    struct cell_bits rivals = grid->cells[digit];
    EACH_CELL_IN (cell, cells)
        rivals = bits_in_both(&rivals, &grid->geometry->around[cell].sees);
    return rivals;
}

struct cell_bits cells_at_places(const struct house *house, members places)
{
    struct cell_bits cells = {0};
    EACH_BIT (place, places)
        bits_add(&cells, house->cells[place]);
    return cells;
}
