#include "rate/general/move.h"

void move_begin(struct move *move, const struct pencil_grid *grid, struct turn *turn,
                struct text *reason)
{
    move->grid = grid;
    move->turn = turn;
    move->reason = reason;
    move->places = move->removes = false;
    move->surcharge = 0;
    move->named = move->housed = (struct cell_bits){0};
    memset(move->removed, 0, grid->geometry->cell_count * sizeof *move->removed);
}

void move_apply(const struct move *move, struct pencil_grid *grid)
{
    if (move->places)
        pencil_grid_place(grid, move->cell, move->digit);
    for (unsigned cell = 0; move->removes && cell < grid->geometry->cell_count; cell++)
        EACH_BIT (digit, move->removed[cell])
            pencil_grid_remove(grid, cell, (unsigned)digit);
}

bool move_place(struct move *move, unsigned cell, unsigned digit)
{
    move->cell = cell;
    move->digit = digit;
    return move->places = true;
}

bool move_remove(struct move *move, unsigned cell, members digits)
{
    move->removed[cell] |= move->grid->digits[cell] & digits;
    return move->removes |= move->removed[cell] != 0;
}

bool move_remove_from_all(struct move *move, struct cell_bits cells, unsigned digit)
{
    EACH_CELL_IN (cell, &cells)
        move_remove(move, cell, 1U << digit);
    return move->removes;
}
