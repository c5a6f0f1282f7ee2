#include "read/chars.h"

#include "read/packed.h"

enum {
    PARTS_ALL = CHAR_PARTS_WORDS | CHAR_PARTS_CELLS | CHAR_PARTS_TOKENS,
    PUNCTUATION = CHAR_PARTS_WORDS | CHAR_PARTS_TOKENS,
};

// clang-format off
const uint16_t char_classes[256] = {
    [' '] = PARTS_ALL | CHAR_SPACE, ['\t'] = PARTS_ALL | CHAR_SPACE,
    ['\n'] = PARTS_ALL | CHAR_LINE_END, ['\r'] = PARTS_ALL | CHAR_LINE_END,
    ['"'] = PARTS_ALL | CHAR_QUOTE, ['\''] = PARTS_ALL | CHAR_QUOTE,
    [','] = PARTS_ALL, [';'] = PARTS_ALL, ['|'] = PARTS_ALL,
    ['['] = PUNCTUATION | CHAR_OPENER, [']'] = PUNCTUATION | CHAR_CLOSER,
    ['('] = PUNCTUATION | CHAR_OPENER, [')'] = PUNCTUATION | CHAR_CLOSER,
    ['{'] = PUNCTUATION | CHAR_OPENER, ['}'] = PUNCTUATION | CHAR_CLOSER,
    [':'] = PUNCTUATION, ['='] = PUNCTUATION, ['#'] = PUNCTUATION,
    ['&'] = CHAR_PARTS_WORDS, ['`'] = CHAR_PARTS_WORDS,
    ['<'] = CHAR_PARTS_WORDS, ['>'] = CHAR_PARTS_WORDS,
    ['/'] = CHAR_PARTS_CELLS | CHAR_PARTS_TOKENS, ['!'] = CHAR_PARTS_CELLS,
    ['0' ... '9'] = CHAR_DIGIT,
    ['.'] = CHAR_BLANK, ['_'] = CHAR_BLANK, ['*'] = CHAR_BLANK, ['-'] = CHAR_BLANK,
    ['?'] = CHAR_BLANK, ['x'] = CHAR_BLANK | CHAR_LETTER, ['X'] = CHAR_BLANK | CHAR_LETTER,
    ['a' ... 'w'] = CHAR_LETTER, ['y' ... 'z'] = CHAR_LETTER,
    ['A' ... 'W'] = CHAR_LETTER, ['Y' ... 'Z'] = CHAR_LETTER,
    ['\f'] = CHAR_NOT_ASCII, [0x1a] = CHAR_NOT_ASCII, [0x80 ... 0xff] = CHAR_NOT_ASCII,
};
// clang-format on

/* It looks a stretch at a time, since a file may have only one of the two. */
const char *find_line_end(struct span text)
{
    enum { STRETCH = 512 };
    for (size_t length; (length = MIN(text.length, STRETCH)); text = span_after(text, length)) {
        const char *lf = memchr(text.data, '\n', length),
                   *cr = memchr(text.data, '\r', lf ? (size_t)(lf - text.data) : length);
        if (cr || lf)
            return cr ? cr : lf;
    }
    return NULL;
}

uint64_t count_line_ends(struct span text)
{
    uint64_t count = 0;
    for (const char *end; (end = find_line_end(text)); count++) {
        text = span_between(end, span_end(text));
        text = span_after(text, span_starts(text, "\r\n") ? 2 : 1);
    }
    return count;
}

bool is_ascii(struct span text)
{
    chars16 all = {0};
    /* Every byte that is read passes here, and one vector at a time would wait for the last. */
    for (; text.length >= 4 * sizeof all; text = span_after(text, 4 * sizeof all)) {
        const chars16 *four = (const chars16 *)text.data;
        all |= (four[0] | four[1]) | (four[2] | four[3]);
    }
    for (; text.length >= sizeof all; text = span_after(text, sizeof all))
        all |= *(const chars16 *)text.data;
    for (size_t i = 0; i < text.length; i++)
        all[0] |= (uint8_t)text.data[i];
    return !any_set(all & 0x80);
}

bool needs_folding(struct span text)
{
    chars16 odd = {0};
    for (; text.length >= sizeof odd; text = span_after(text, sizeof odd)) {
        const chars16 c = *(const chars16 *)text.data;
        odd |= (chars16)((c >= 0x80) | (c == '\f') | (c == 0x1a));
    }
    return any_set(odd) || classes_in(text) & CHAR_NOT_ASCII;
}

bool is_sheet_error(struct span text)
{
    static const char *const errors[] = {"#N/A",   "#REF!", "#VALUE!", "#DIV/0!",
                                         "#NAME?", "#NUM!", "#NULL!"};
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (span_starts(text, errors[i]))
            return true;
    return false;
}
