#include "read/symbols.h"

#include <limits.h>

#include "base/escape.h"
#include "read/chars.h"

/* Each is stored with the bits of SYMBOL_BAD flipped, so that a character left out is that. */
#define ONE(c, s) [c] = (s) ^ SYMBOL_BAD // NOLINT(bugprone-macro-parentheses): a designator
#define TWO(c, s) ONE(c, s), ONE((c) + 1, (s) + 1)
#define EIGHT(c, s) TWO(c, s), TWO((c) + 2, (s) + 2), TWO((c) + 4, (s) + 4), TWO((c) + 6, (s) + 6)
#define TEN(c, s) EIGHT(c, s), TWO((c) + 8, (s) + 8)
#define LETTERS(a) \
    TEN(a, SYMBOL_LETTER), EIGHT((a) + 10, SYMBOL_LETTER + 10), EIGHT((a) + 18, SYMBOL_LETTER + 18)

const symbol symbols_by_char[256] = {
    TEN('0', 0),
    LETTERS('a'),
    LETTERS('A'),
    ONE('.', SYMBOL_DOT),
    ONE('_', SYMBOL_UNDERSCORE),
    ONE('*', SYMBOL_STAR),
    ONE('-', SYMBOL_DASH),
    ONE(' ', SYMBOL_EMPTY),
    ONE('?', SYMBOL_QUERY),
};

/* Takes 7, 07, 7., 7.0 and 7.00E+00, as spreadsheets and NumPy write whole numbers. */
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
    const struct span exponent = span_after(rest, rest.length - MIN(rest.length, 4));
    const bool tens = span_is(exponent, "e+01") && value < 10;
    rest.length -= tens || span_is(exponent, "e+00") ? 4 : 0;
    value *= tens ? 10 : 1;
    if (span_starts(rest, ".")) {
        rest = span_after(rest, 1);
        if (tens && rest.length && is_digit(rest.data[0])) {
            value += (unsigned)(rest.data[0] - '0');
            rest = span_after(rest, 1);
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
    if (is_letter(word.data[0])) {
        const bool null = span_is(word, "null") || span_is(word, "none") || span_is(word, "nan") ||
                          span_is(word, "n/a") || span_equals(word, span_of("NA"));
        return null ? SYMBOL_NULL : SYMBOL_BAD;
    }
    if (word.length == 2 && word.data[0] == word.data[1] && is_one_of(word.data[0], "._-"))
        return symbol_of_char(word.data[0]); /* as wide as the numbers of a large grid */
    return symbol_of_number(word);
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

static void note_bad(struct symbols *symbols, struct span word)
{
    size_t length = 0;
    while (word.length && length + 1 < sizeof symbols->bad) {
        const uint32_t code = utf8_next(&word);
        symbols->bad[length++] = (char)(code >= ' ' && code < 0x7f ? code : '?');
    }
    symbols->bad[length] = '\0';
}

static inline void add(struct symbols *symbols, symbol s, struct span word)
{
    if (s == SYMBOL_BAD && !symbols->bad[0])
        note_bad(symbols, word);
    if (symbols->count < MAX_CELLS)
        symbols->items[symbols->count] = s;
    symbols->count++;
}

void symbols_add_word(struct symbols *symbols, struct span word)
{
    add(symbols, word.length == 1 ? symbol_of_char(word.data[0]) : symbol_of_word(word), word);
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
    const unsigned separators = CHAR_PARTS_CELLS | CHAR_OPENER | CHAR_CLOSER;
    for (;;) {
        struct span word = take_word(rest, separators);
        if (word.length <= 1 && !span_starts(word, "\\") && !span_starts(word, "+") &&
            !span_starts(word, "="))
            return word;
        const char *escape = memchr(word.data, '\\', word.length);
        if (escape) {
            const bool letter = escape + 1 < span_end(word) && is_one_of(escape[1], "nrt");
            *rest = span_between(escape + 1 + letter, span_end(*rest));
            word = span_between(word.data, escape);
        }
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
    const bool apart =
        words >= SMALLEST_PUZZLE && 4 * long_words < words && (triples < words || long_words == 0);
    for (struct span word; (word = next_cell_word(&text)).length;)
        (apart ? symbols_add_word : symbols_add_packed)(symbols, word);
}
