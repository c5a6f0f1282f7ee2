#include "read/cells.h"

#include "read/packed.h"

/* Which symbols a puzzle uses. */
struct usage {
    blanks blanks;
    unsigned zeros;
    symbol top_number, top_letter; /* 0 if there is none */
};

static struct usage usage_of(const struct symbols *symbols)
{
    struct usage usage = {0};
    for (size_t i = 0; i < symbols->count; i++) {
        const symbol s = symbols->items[i];
        usage.blanks |= blank_of(s);
        usage.zeros += s == 0;
        if (s < SYMBOL_LETTER)
            usage.top_number = MAX(usage.top_number, s);
        else if (is_letter_symbol(s))
            usage.top_letter = MAX(usage.top_letter, s);
    }
    return usage;
}

/* 0 is a value if something else is the blank, and the grid's usual last value is missing. */
static bool counts_from_zero(struct usage usage, unsigned size)
{
    const unsigned top = usage.top_letter ? usage.top_letter - SYMBOL_LETTER + 10U : 0;
    return usage.zeros && usage.blanks != BLANK_ZERO && MAX(top, usage.top_number) < size;
}

static enum alphabet alphabet_of(struct usage usage, unsigned size)
{
    if (size == 16 && counts_from_zero(usage, size))
        return ALPHABET_HEX;
    return usage.top_letter && !usage.top_number ? ALPHABET_LETTERS : ALPHABET_USUAL;
}

/* As a value's would: no two share a row or a column. */
static bool zeros_keep_apart(const struct symbols *symbols, unsigned size)
{
    uint32_t rows = 0, columns = 0;
    for (unsigned cell = 0; cell < symbols->count; cell++) {
        if (symbols->items[cell] != 0)
            continue;
        if ((rows >> cell / size | columns >> cell % size) & 1)
            return false;
        rows |= 1U << cell / size;
        columns |= 1U << cell % size;
    }
    return true;
}

static void reject_count(struct record *record, size_t count)
{
    enum { PENCIL_MARKS = 729 };
    static const size_t usual[] = {16, 36, 64, 100, 144, 256, 625};
    const uint64_t line = record->origin.line;
    const unsigned side = side_of(count);
    size_t expected = 81;
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (count + 1 + usual[i] / 32 >= usual[i] && count <= usual[i] + 1 + usual[i] / 32)
            expected = usual[i];
    if (count == PENCIL_MARKS)
        record_reject(record, line, "729 cells, which are neither pencil marks nor a grid");
    else if (side > MAX_SIZE)
        record_reject(record, line, "%zu cells make a %ux%u grid, and the largest is 25x25", count,
                      side, side);
    else if (side > MIN_SIZE && record->origin.form == FORM_GRID)
        record_reject(record, line, "a %ux%u grid cannot be divided into boxes", side, side);
    else
        record_reject(record, line, "%zu cell%s, expected %zu", count, count == 1 ? "" : "s",
                      expected);
}

static void reject_cell(struct record *record, const struct symbols *symbols,
                        const struct drawing *drawing, unsigned cell)
{
    const unsigned size = record->puzzle.shape.size, row = cell / size + 1,
                   column = cell % size + 1;
    const uint64_t line = drawing->row_lines ? drawing->row_lines[row - 1] : record->origin.line;
    const symbol s = symbols->items[cell];
    if (s == SYMBOL_BAD || s == SYMBOL_QUERY)
        record_reject(record, line, "'%s' at r%uc%u is not a cell",
                      s == SYMBOL_BAD ? symbols->bad : "?", row, column);
    else if (s < SYMBOL_LETTER)
        record_reject(record, line, "value %u at r%uc%u is too large for a %ux%u grid", s, row,
                      column, size, size);
    else
        record_reject(record, line, "'%c' at r%uc%u is not a value of a %ux%u grid",
                      'A' + s - SYMBOL_LETTER, row, column, size, size);
}

static void convert(const struct symbols *symbols, const struct drawing *drawing,
                    struct record *record)
{
    enum { SAMURAI_SIZE = 21 };
    struct puzzle *puzzle = &record->puzzle;
    const unsigned size = puzzle->shape.size;
    const struct usage usage = usage_of(symbols);
    puzzle->alphabet = alphabet_of(usage, size);
    const bool from_zero = puzzle->alphabet == ALPHABET_HEX;
    if (size == SAMURAI_SIZE && usage.top_number == 9 && !usage.top_letter)
        record_reject(record, record->origin.line, SAMURAI);
    else if (!from_zero && counts_from_zero(usage, size) && usage.zeros > 1 &&
             usage.blanks & BLANK_NULL && usage.top_number == size - 1 &&
             zeros_keep_apart(symbols, size))
        record_reject(record, record->origin.line,
                      "the values seem to run from 0 to %u; number them from 1", size - 1);
    /* Beside other blanks, a ? is more likely a clue that someone could not make out. */
    const bool query_is_blank = (usage.blanks & ~(from_zero ? BLANK_ZERO : 0)) == BLANK_QUERY;
    for (unsigned cell = 0; puzzle->cells && cell < symbols->count; cell++) {
        const symbol s = symbols->items[cell];
        const unsigned value = symbol_value(s, puzzle->alphabet, size);
        if (value > size || (s == SYMBOL_QUERY && !query_is_blank))
            reject_cell(record, symbols, drawing, cell);
        else
            puzzle->cells[cell] = (uint8_t)value;
    }
}

/* Digits and sure blanks need none of convert()'s thought. Returns false for all else. */
static bool convert_classic(const symbol *symbols, uint8_t *cells)
{
    chars16 others = {0};
    UNROLLED (i, 6) {
        const int at = MIN(16 * i, CLASSIC_CELLS - 16);
        const chars16 s = *(const chars16 *)(symbols + at), digit = (chars16)(s <= 9);
        others |= ~(digit | (chars16)((chars16)(s - SYMBOL_DOT) <= SYMBOL_EMPTY - SYMBOL_DOT));
        *(chars16 *)(cells + at) = s & digit;
    }
    return !any_set(others);
}

void symbols_to_puzzle(const struct symbols *symbols, const struct drawing *drawing,
                       struct record *record, struct records *records)
{
    struct puzzle *puzzle = &record->puzzle;
    const bool classic = symbols->count == CLASSIC_CELLS;
    if (classic) {
        puzzle->shape = CLASSIC_SHAPE;
    } else {
        const unsigned size = side_of(symbols->count);
        puzzle->shape = size && drawing->box.size == size ? drawing->box : shape_of_size(size);
    }
    if (!puzzle->shape.size) {
        reject_count(record, symbols->count);
        return;
    }
    puzzle->cells = arena_take(&records->arena, symbols->count);
    if (!puzzle->cells)
        records->failed = true;
    else if (!classic || !convert_classic(symbols->items, puzzle->cells))
        convert(symbols, drawing, record);
}
