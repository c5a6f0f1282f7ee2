#include "read/symbols.h"

#include <limits.h>

#include "base/escape.h"
#include "read/packed.h"

symbol symbol_of_char(char c)
{
    if (is_digit(c))
        return (symbol)(c - '0');
    if (is_letter(c))
        return (symbol)(SYMBOL_LETTER + (c | 0x20) - 'a');
    switch (c) {
    case '.':
        return SYMBOL_DOT;
    case '_':
        return SYMBOL_UNDERSCORE;
    case '*':
        return SYMBOL_STAR;
    case '-':
        return SYMBOL_DASH;
    case ' ':
        return SYMBOL_EMPTY;
    default:
        return SYMBOL_BAD;
    }
}

/* Takes 7, 07, 7., 7.0 and 7.000e+00: spreadsheets and NumPy write whole numbers in all these ways.
 */
static symbol symbol_of_number(struct span word)
{
    enum { MOST_DIGITS = 2 };
    const bool negative = word.data[0] == '-';
    size_t i = negative;
    unsigned value = 0;
    for (; i < word.length && i < negative + (size_t)MOST_DIGITS && is_digit(word.data[i]); i++)
        value = 10 * value + (unsigned)(word.data[i] - '0');
    if (i == negative)
        return SYMBOL_BAD;
    struct span rest = span_after(word, i);
    if (span_starts(rest, ".")) {
        rest = span_after(rest, 1);
        if (span_ends(rest, "e+01") && value < 10 && is_digit(rest.data[0])) {
            value = 10 * value + (unsigned)(rest.data[0] - '0');
            rest = span_between(rest.data + 1, span_end(rest) - 4);
        } else if (span_ends(rest, "e+00")) {
            rest.length -= 4;
        }
        rest = span_trim(rest, "0");
    }
    if (rest.length || (negative && value != 1))
        return SYMBOL_BAD;
    return negative ? SYMBOL_NULL : (symbol)value;
}

symbol symbol_of_word(struct span word)
{
    if (word.length <= 1)
        return word.length ? symbol_of_char(word.data[0]) : SYMBOL_EMPTY;
    if (span_is(word, "null") || span_is(word, "none") || span_is(word, "nan"))
        return SYMBOL_NULL;
    if (word.length == 2 && word.data[0] == word.data[1] && is_one_of(word.data[0], "._-"))
        return symbol_of_char(word.data[0]); /* as wide as the numbers of a large grid */
    return symbol_of_number(word);
}

void symbols_clear(struct symbols *symbols)
{
    symbols->count = 0;
    symbols->stranger[0] = '\0';
}

static void note_stranger(struct symbols *symbols, struct span word)
{
    size_t length = 0;
    while (word.length && length + 1 < sizeof symbols->stranger) {
        const uint32_t code = utf8_next(&word);
        symbols->stranger[length++] = (char)(code >= ' ' && code < 0x7f ? code : '?');
    }
    symbols->stranger[length] = '\0';
}

static void add(struct symbols *symbols, symbol s, struct span word)
{
    if (s == SYMBOL_BAD && !symbols->stranger[0])
        note_stranger(symbols, word);
    if (symbols->count < MAX_CELLS)
        symbols->items[symbols->count] = s;
    symbols->count++;
}

void symbols_add_word(struct symbols *symbols, struct span word)
{
    add(symbols, symbol_of_word(word), word);
}

void symbols_add_packed(struct symbols *symbols, struct span word)
{
    while (word.length) {
        const char *start = word.data;
        if ((uint8_t)*start < 0x80)
            word = span_after(word, 1);
        else
            utf8_next(&word);
        add(symbols, symbol_of_char(*start), span_between(start, word.data));
    }
}

/* The next word that holds cells: not a border, and not the n of an escaped line end. */
static struct span next_cell_word(struct span *rest)
{
    for (;;) {
        const char *start = rest->data;
        struct span word = span_word(rest, " \t\r\n,;|/[]{}()\"'\\");
        if (word.length == 0)
            return word;
        if (word.data > start && word.data[-1] == '\\' && is_one_of(word.data[0], "nrt"))
            word = span_after(word, 1);
        const bool border = span_trim(word, "+-=").length == 0 && span_trim(word, "-").length > 0;
        if (word.length && !border)
            return word;
    }
}

void symbols_add_text(struct symbols *symbols, struct span text)
{
    size_t words = 0, long_words = 0, triples = 0;
    struct span rest = text;
    for (struct span word; (word = next_cell_word(&rest)).length; words++) {
        long_words += word.length > 2 && symbol_of_word(word) == SYMBOL_BAD;
        triples += word.length == 3;
    }
    const bool apart = words >= (size_t)MIN_SIZE * MIN_SIZE && 4 * long_words < words &&
                       (triples < words || long_words == 0);
    for (struct span word; (word = next_cell_word(&text)).length;)
        (apart ? symbols_add_word : symbols_add_packed)(symbols, word);
}

/* The ASCII for a character; 0 to drop it, and -1 to keep it. */
static int simplified(uint32_t code)
{
    static const struct {
        uint32_t first, last;
        char ascii;
    } ranges[] = {
        {0x00a0, 0x00a0, ' '}, {0x00a6, 0x00a6, '|'}, {0x00b7, 0x00b7, '.'}, {0x00d7, 0x00d7, 'x'},
        {0x2000, 0x200a, ' '}, {0x200b, 0x200f, 0},   {0x2010, 0x2015, '-'}, {0x2018, 0x2019, '\''},
        {0x201c, 0x201d, '"'}, {0x2022, 0x2022, '.'}, {0x202f, 0x202f, ' '}, {0x2212, 0x2212, '-'},
        {0x2502, 0x2502, '|'}, {0x2503, 0x2503, '!'}, {0x2506, 0x2507, '|'}, {0x250a, 0x250b, '|'},
        {0x254e, 0x254f, '|'}, {0x2551, 0x2551, '!'}, {0x2500, 0x257f, '+'}, {0x25a1, 0x25a1, '.'},
        {0x3000, 0x3000, ' '}, {0x30fb, 0x30fb, '.'}, {0xfeff, 0xfeff, 0},
    };
    if (code >= 0xff01 && code <= 0xff5e)
        return (int)(code - 0xff01 + '!');
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (code >= ranges[i].first && code <= ranges[i].last)
            return ranges[i].ascii;
    return -1;
}

size_t simplify_characters(char *text, size_t length)
{
    char *out = text;
    for (struct span rest = {text, length}; rest.length;) {
        const char *start = rest.data;
        if ((uint8_t)*start < 0x80) {
            /* Form feeds part pages, and DOS ends a file with ^Z. */
            *out++ = (char)(*start == '\f' || *start == '\x1a' ? ' ' : *start);
            rest = span_after(rest, 1);
            continue;
        }
        const int ascii = simplified(utf8_next(&rest));
        if (ascii > 0)
            *out++ = (char)ascii;
        while (ascii < 0 && start < rest.data)
            *out++ = *start++;
    }
    return (size_t)(out - text);
}

unsigned symbol_value(symbol s, enum alphabet alphabet, unsigned size)
{
    const unsigned letter = s - (unsigned)SYMBOL_LETTER;
    if (s == 0 && alphabet == ALPHABET_HEX)
        return 1;
    if (s == SYMBOL_X && alphabet == ALPHABET_LETTERS && letter < size)
        return letter + 1;
    if (blank_of(s))
        return 0;
    if (s == SYMBOL_BAD)
        return UINT_MAX;
    if (alphabet == ALPHABET_LETTERS)
        return s < SYMBOL_LETTER ? UINT_MAX : letter + 1;
    return (s < SYMBOL_LETTER ? s : letter + 10) + (alphabet == ALPHABET_HEX);
}

static enum alphabet alphabet_of(const struct symbols *symbols, unsigned size)
{
    blanks used = 0;
    unsigned digits = 0, numbers = 0, letters = 0, past_f = 0;
    for (size_t i = 0; i < symbols->count; i++) {
        const symbol s = symbols->items[i];
        used |= blank_of(s);
        digits += s >= 1 && s <= 9;
        numbers += s > 9 && s < SYMBOL_LETTER;
        letters += is_letter_symbol(s);
        past_f += is_letter_symbol(s) && s > SYMBOL_LETTER + 5;
    }
    if (size == 16 && used & BLANK_ZERO && used != BLANK_ZERO && !numbers && !past_f)
        return ALPHABET_HEX;
    return letters && !digits && !numbers ? ALPHABET_LETTERS : ALPHABET_USUAL;
}

static void reject_count(struct record *record, size_t count)
{
    enum { PENCIL_MARKS = 729 };
    const unsigned side = side_of(count);
    if (count == PENCIL_MARKS) {
        record_reject(
            record, record->origin.line,
            "729 characters, which look like pencil marks; send the 81 cells, with 0 for a blank");
    } else if (side > MAX_SIZE) {
        record_reject(record, record->origin.line,
                      "%zu cells make a %ux%u grid, and the largest is 25x25", count, side, side);
    } else if (side > MIN_SIZE && record->origin.form == FORM_GRID) {
        record_reject(record, record->origin.line, "a %ux%u grid cannot be divided into boxes",
                      side, side);
    } else {
        static const size_t usual[] = {16, 36, 64, 100, 144, 256, 625};
        size_t expected = 81;
        for (size_t i = 0; i < COUNT_OF(usual); i++)
            if (count + 1 + usual[i] / 32 >= usual[i] && count <= usual[i] + 1 + usual[i] / 32)
                expected = usual[i];
        record_reject(record, record->origin.line, "%zu cell%s, expected %zu", count,
                      count == 1 ? "" : "s", expected);
    }
}

static void reject_cell(struct record *record, const struct symbols *symbols,
                        const struct drawing *drawing, unsigned cell)
{
    const unsigned size = record->puzzle.shape.size, row = cell / size + 1,
                   column = cell % size + 1;
    const uint64_t line = drawing->row_lines ? drawing->row_lines[row - 1] : record->origin.line;
    const symbol s = symbols->items[cell];
    if (s == SYMBOL_BAD)
        record_reject(record, line, "'%s' at r%uc%u is not a cell", symbols->stranger, row, column);
    else if (s < SYMBOL_LETTER)
        record_reject(record, line, "value %u at r%uc%u is too large for a %ux%u grid", s, row,
                      column, size, size);
    else
        record_reject(record, line, "'%c' at r%uc%u is not a value of a %ux%u grid",
                      'A' + s - SYMBOL_LETTER, row, column, size, size);
}

void symbols_to_puzzle(const struct symbols *symbols, const struct drawing *drawing,
                       struct record *record, struct records *records)
{
    const unsigned size = side_of(symbols->count);
    record->puzzle.shape = size && drawing->box.size == size ? drawing->box : shape_of_size(size);
    if (!record->puzzle.shape.size) {
        reject_count(record, symbols->count);
        return;
    }
    record->puzzle.alphabet = alphabet_of(symbols, size);
    record->puzzle.cells = arena_take(&records->arena, symbols->count);
    records->failed |= !record->puzzle.cells;
    for (unsigned cell = 0; record->puzzle.cells && cell < symbols->count; cell++) {
        const unsigned value = symbol_value(symbols->items[cell], record->puzzle.alphabet, size);
        if (value > size)
            reject_cell(record, symbols, drawing, cell);
        else
            record->puzzle.cells[cell] = (uint8_t)value;
    }
}

void packed_to_puzzle(char *text, size_t length, struct shape box, struct record *record,
                      struct records *records)
{
    if (length == 81 && is_packed_puzzle(text, '.')) {
        take_packed_puzzle(record, text);
        return;
    }
    struct symbols symbols;
    symbols_clear(&symbols);
    symbols_add_packed(&symbols, (struct span){text, length});
    symbols_to_puzzle(&symbols, &(struct drawing){.box = box}, record, records);
}
