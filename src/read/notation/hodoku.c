/* A line of HoDoKu's library, ":TECHNIQUE:DIGITS:CELLS:...". A + marks a cell that is no clue. */
#include "read/cells.h"
#include "read/notation/notation.h"

static bool recognises(struct span text)
{
    return span_starts(text, ":") && text.length > 81 && is_digit(text.data[1]) &&
           span_count(text, ':') >= 4;
}

static void parse(struct span text, struct record *record, struct records *records)
{
    enum { FIELDS_BEFORE = 3 };
    for (int i = 0; i < FIELDS_BEFORE; i++)
        span_cut(&text, ':');
    struct symbols symbols;
    symbols_clear(&symbols);
    for (struct span rest = span_cut(&text, ':'); rest.length;) {
        const bool placed = rest.length > 1 && rest.data[0] == '+' && is_digit(rest.data[1]);
        const bool blank = placed || rest.data[0] == '0';
        symbols_add_word(&symbols, (struct span){blank ? "." : rest.data, 1});
        rest = span_after(rest, placed ? 2 : 1);
    }
    symbols_to_puzzle(&symbols, &(struct drawing){0}, record, records);
}

const struct notation hodoku_notation = {.recognises = recognises, .parse = parse};
