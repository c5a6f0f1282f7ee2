#include "solve/textbook/peers.h"

void peers_init(struct peers *peers, struct shape shape)
{
    for (unsigned cell = 0; cell < shape_cells(shape); cell++) {
        const unsigned row = unit_of(shape, ROW, cell), column = unit_of(shape, COLUMN, cell);
        peers->count = 0;
        for (enum unit_kind kind = ROW; kind < UNIT_KINDS; kind++)
            for (unsigned k = 0; k < shape.size; k++) {
                const unsigned other = cell_in(shape, kind, unit_of(shape, kind, cell), k);
                const bool in_line = other / shape.size == row || other % shape.size == column;
                if (other != cell && !(kind == BOX && in_line))
                    peers->of[cell][peers->count++] = (uint16_t)other;
            }
    }
}
