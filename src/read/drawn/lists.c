#include "read/drawn/lists.h"

#include "read/cells.h"
#include "read/packed.h"

enum { TRIPLE = 3 };

static size_t take_cells(const struct held_row *rows, size_t count, struct record *record,
                         struct records *out)
{
    /* A count or a size may stand first, but then it is unknown which line is the odd one. */
    if (count < CLASSIC_CELLS || (count < 2 * CLASSIC_CELLS - 8 && count != CLASSIC_CELLS)) {
        record_reject(record, rows->line, "%zu lines of one cell each, expected 81", count);
        return count;
    }
    struct symbols symbols;
    symbols_clear(&symbols);
    for (const struct held_row *row = rows; row < rows + CLASSIC_CELLS; row++) {
        symbols.items[symbols.count++] = row->cells[0];
        if (row->bad[0] && !symbols.bad[0])
            memcpy(symbols.bad, row->bad, sizeof symbols.bad);
    }
    symbols_to_puzzle(&symbols, &(struct drawing){0}, record, out);
    return CLASSIC_CELLS;
}

static void take_triples(const struct held_row *rows, size_t count, struct record *record,
                         struct records *out)
{
    unsigned origin = 1, highest = 0;
    for (const struct held_row *row = rows; row < rows + count; row++)
        origin &= row->cells[0] != 0 && row->cells[1] != 0;
    struct symbols symbols = {.count = CLASSIC_CELLS};
    bool listed[CLASSIC_CELLS] = {0};
    for (const struct held_row *row = rows; row < rows + count; row++) {
        const unsigned r = row->cells[0] - origin, c = row->cells[1] - origin,
                       value = row->cells[2];
        if (r >= 9 || c >= 9 || value > 9 || (value == 0 && count != CLASSIC_CELLS) ||
            listed[9 * r + c]) {
            record_reject(record, row->line,
                          "lines of three cells, but not the row, column and value of each clue "
                          "of one 9x9");
            return;
        }
        listed[9 * r + c] = true;
        symbols.items[9 * r + c] = (symbol)value;
        highest = MAX(highest, MAX(MAX(r, c) + 1, value));
    }
    if (highest < 9)
        record_reject(record, rows->line, "a list of rows, columns and values must be of a 9x9");
    else
        symbols_to_puzzle(&symbols, &(struct drawing){0}, record, out);
}

/* DIMACS ends each with a 0, as in "137 0". */
static size_t width_of(const struct held_row *row)
{
    const bool clause =
        row->count == TRIPLE + 1 && row->box_columns == TRIPLE && !row->cells[TRIPLE];
    return clause ? TRIPLE : row->count;
}

size_t take_list(const struct held_row *rows, size_t count, struct records *out)
{
    enum { SHORTEST_LIST = 10 };
    const size_t width = width_of(rows);
    if (width != 1 && width != TRIPLE)
        return 0;
    size_t length = 0;
    while (length < count && width_of(&rows[length]) == width &&
           (width == 1 || length == 0 || rows[length].gap <= rows[1].gap))
        length++;
    if (length < SHORTEST_LIST)
        return 0;
    struct record *record = records_add(out, rows->line, FORM_GRID);
    if (width == 1)
        return take_cells(rows, length, record, out);
    take_triples(rows, length, record, out);
    return length;
}
