#include "grid/puzzle.h"

void puzzle_candidates(const struct puzzle *puzzle, candidates *allowed)
{
    for (unsigned cell = 0; cell < shape_cells(puzzle->shape); cell++) {
        const unsigned clue = puzzle->cells[cell];
        allowed[cell] = clue ? 1U << (clue - 1) : every_value(puzzle->shape);
        if (puzzle->candidates)
            allowed[cell] &= puzzle->candidates[cell];
    }
}

const char *symbols_of(enum alphabet alphabet)
{
    static const char *const symbols[] = {
        [ALPHABET_USUAL] = "123456789ABCDEFGHIJKLMNOP",
        [ALPHABET_HEX] = "0123456789ABCDEF",
        [ALPHABET_LETTERS] = "ABCDEFGHIJKLMNOPQRSTUVWXY",
    };
    return symbols[alphabet];
}

char symbol_for(enum alphabet alphabet, unsigned value)
{
    return (char)(value ? symbols_of(alphabet)[value - 1] : '.');
}
