#include "rate/board.h"

#define ROW_CELLS(row) ((cell_set)0x1ff << 9 * (row))
#define COLUMN_CELLS(column) (((cell_set)0x100 << 64 | 0x8040201008040201) << (column))
#define BOX_CELLS(box) ((cell_set)0x1c0e07 << ((box) / 3 * 27 + (box) % 3 * 3))
#define PEERS(cell)                                      \
    ((ROW_CELLS((cell) / 9) | COLUMN_CELLS((cell) % 9) | \
      BOX_CELLS((cell) / 27 * 3 + (cell) % 9 / 3)) ^     \
     (cell_set)1 << (cell))
#define NINE(f, n)                                                                            \
    f(n), f((n) + 1), f((n) + 2), f((n) + 3), f((n) + 4), f((n) + 5), f((n) + 6), f((n) + 7), \
        f((n) + 8)

const cell_set cells_by_unit[] = {NINE(ROW_CELLS, 0), NINE(COLUMN_CELLS, 0), NINE(BOX_CELLS, 0)};
const cell_set peers_by_cell[] = {NINE(PEERS, 0),  NINE(PEERS, 9),  NINE(PEERS, 18),
                                  NINE(PEERS, 27), NINE(PEERS, 36), NINE(PEERS, 45),
                                  NINE(PEERS, 54), NINE(PEERS, 63), NINE(PEERS, 72)};

void board_init(struct board *board, const uint8_t *cells, const uint8_t *solution)
{
    *board = (struct board){.solution = solution};
    unsigned used[UNITS] = {0};
    for (unsigned cell = 0; cell < 81; cell++)
        UNROLLED (kind, UNIT_KINDS)
            used[unit_with((unsigned)kind, cell)] |= 1U << cells[cell] >> 1;
    for (unsigned cell = 0; cell < 81; cell++) {
        if (cells[cell])
            continue;
        board->empty |= only_cell(cell);
        board->digits[cell] =
            (nine_set)(ALL_NINE & ~(used[unit_with(ROW, cell)] | used[unit_with(COLUMN, cell)] |
                                    used[unit_with(BOX, cell)]));
        EACH_OF_NINE (digit, board->digits[cell]) {
            board->cells[digit] |= only_cell(cell);
            UNROLLED (kind, UNIT_KINDS)
                board->places[unit_with((unsigned)kind, cell)][digit] |=
                    (nine_set)(1U << place_in((unsigned)kind, cell));
        }
    }
}

void board_remove(struct board *board, unsigned cell, unsigned digit)
{
    board->digits[cell] &= (nine_set) ~(1U << digit);
    board->cells[digit] &= ~only_cell(cell);
    UNROLLED (kind, UNIT_KINDS)
        board->places[unit_with((unsigned)kind, cell)][digit] &=
            (nine_set) ~(1U << place_in((unsigned)kind, cell));
}

void board_restrict(struct board *board, const candidates *marks)
{
    for (unsigned cell = 0; marks && cell < 81; cell++)
        EACH_OF_NINE (digit, board->digits[cell] & ~marks[cell])
            board_remove(board, cell, digit);
}

void board_place(struct board *board, unsigned cell, unsigned digit)
{
    board->empty &= ~only_cell(cell);
    EACH_OF_NINE (other, board->digits[cell])
        board_remove(board, cell, other);
    EACH_CELL (peer, board->cells[digit] & peers_of(cell))
        board_remove(board, peer, digit);
}

cell_set seen_by_all(cell_set cells)
{
    cell_set seen = ~(cell_set)0;
    EACH_CELL (cell, cells)
        seen &= peers_of(cell);
    return seen;
}

cell_set cells_with_candidates(const struct board *board, unsigned least, unsigned most)
{
    cell_set at_least[11] = {board->empty};
    for (unsigned digit = 0; digit < 9; digit++)
        for (unsigned count = MIN(digit, most) + 1; count; count--)
            at_least[count] |= at_least[count - 1] & board->cells[digit];
    return at_least[least] & ~at_least[most + 1];
}
