#include "grid/clash.h"

#include <string.h>

#include "grid/rules.h"

/* Another cell of that unit with the same value, or the cell itself. */
static unsigned twin_in(struct shape shape, const uint8_t *cells, unsigned cell,
                        enum unit_kind kind)
{
    for (unsigned k = 0; k < shape.size; k++) {
        const unsigned other = cell_in(shape, kind, unit_of(shape, kind, cell), k);
        if (other != cell && cells[other] == cells[cell])
            return other;
    }
    return cell;
}

bool find_clash(struct shape shape, const uint8_t *cells, struct clash *clash)
{
    uint32_t in_column[MAX_SIZE] = {0}, in_box[MAX_SIZE] = {0};
    for (unsigned row = 0, cell = 0; row < shape.size; row++) {
        uint32_t in_row = 0, *box = in_box + row / shape.box_rows * shape.box_rows;
        for (unsigned column = 0; column < shape.size; box++)
            for (unsigned k = 0; k < shape.box_columns; k++, column++, cell++) {
                const uint32_t bit = 1U << cells[cell] >> 1;
                if ((in_row | in_column[column] | *box) & bit) {
                    const enum unit_kind kind = in_row & bit              ? ROW
                                                : in_column[column] & bit ? COLUMN
                                                                          : BOX;
                    *clash = (struct clash){twin_in(shape, cells, cell, kind), cell, kind};
                    return true;
                }
                in_row |= bit;
                in_column[column] |= bit;
                *box |= bit;
            }
    }
    return false;
}

bool is_clashing(struct shape shape, const uint8_t *cells, unsigned cell)
{
    for (enum unit_kind kind = ROW; cells[cell] && kind < UNIT_KINDS; kind++)
        if (twin_in(shape, cells, cell, kind) != cell)
            return true;
    return false;
}

bool clue_clashes(const struct puzzle *puzzle, unsigned cell)
{
    const struct shape shape = puzzle->shape, rows = {shape.size, 1, shape.size};
    const bool is_jigsaw = puzzle->rules && puzzle->rules->regions;
    return is_clashing(is_jigsaw ? rows : shape, puzzle->cells, cell);
}

bool is_full(struct shape shape, const uint8_t *cells)
{
    return !memchr(cells, 0, shape_cells(shape));
}
