#include "grid/shape.h"

struct shape shape_of_box(unsigned rows, unsigned columns)
{
    if (rows < 2 || columns < 2 || (uint64_t)rows * columns > MAX_SIZE)
        return (struct shape){0};
    return (struct shape){(uint8_t)(rows * columns), (uint8_t)rows, (uint8_t)columns};
}

struct shape shape_of_size(unsigned size)
{
    for (unsigned rows = 5; rows >= 2; rows--)
        if (rows * rows <= size && size % rows == 0)
            return shape_of_box(rows, size / rows);
    return (struct shape){0};
}

unsigned side_of(uint64_t cells)
{
    uint64_t side = 1;
    while (side * side < cells)
        side++;
    return side * side == cells ? (unsigned)side : 0;
}

const char *unit_kind_name(enum unit_kind kind)
{
    return kind == ROW ? "row" : kind == COLUMN ? "column" : "box";
}
