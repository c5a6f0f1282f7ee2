#include "read/answer.h"

#include "read/packed.h"
#include "read/prose.h"
#include "read/words.h"

static bool explain_malformed(struct record *record, const struct symbols *symbols)
{
    const unsigned cells = shape_cells(record->puzzle.shape);
    if (symbols->count == 0)
        record_explain(record, "the answer is empty");
    else if (symbols->bad[0])
        record_explain(record, "the answer has '%s', which is not a cell", symbols->bad);
    else if (symbols->count != cells)
        record_explain(record, "the answer has %zu cells, expected %u", symbols->count, cells);
    return symbols->bad[0] || symbols->count != cells;
}

static bool is_prose(const struct symbols *symbols, unsigned size)
{
    if (symbols->bad[0] && symbols->count != (size_t)size * size)
        return true;
    for (size_t i = 0; size <= 9 && i < symbols_stored(symbols); i++)
        if (is_letter_symbol(symbols->items[i]))
            return true;
    return false;
}

bool answer_read(struct record *record, uint8_t *cells)
{
    const struct puzzle *puzzle = &record->puzzle;
    const struct span answer = record->origin.answer;
    const unsigned size = puzzle->shape.size;
    if (size == 9 && answer.length == CLASSIC_CELLS && is_packed_puzzle(answer.data)) {
        for (unsigned cell = 0; cell < CLASSIC_CELLS; cell++)
            cells[cell] = (uint8_t)(is_digit(answer.data[cell]) ? answer.data[cell] - '0' : 0);
        return true;
    }
    struct symbols symbols;
    symbols_clear(&symbols);
    symbols_add_text(&symbols, answer);
    const bool bare = symbols.count == size * size && !symbols.bad[0];
    if (is_rounded_puzzle(answer)) {
        record_explain(
            record, "a spreadsheet has rounded the answer to a number; format that column as text");
        return false;
    }
    if (!bare && !prose_last_grid(answer, size, &symbols) && is_prose(&symbols, size)) {
        record_explain(record, "the answer holds no whole %ux%u grid", size, size);
        return false;
    }
    if (explain_malformed(record, &symbols))
        return false;
    for (unsigned cell = 0; cell < symbols.count; cell++) {
        const unsigned value = symbol_value(symbols.items[cell], puzzle->alphabet, size);
        if (value > size) {
            record_explain(record, "the answer's r%uc%u is not a value of a %ux%u grid",
                           cell / size + 1, cell % size + 1, size, size);
            return false;
        }
        cells[cell] = (uint8_t)value;
    }
    return true;
}
