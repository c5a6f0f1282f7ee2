/* Classes of characters, for the loops that look at every byte of a file. */
#pragma once

#include <stdint.h>

#include "base/span.h"

enum char_class {
    CHAR_SPACE = 1 << 0,
    CHAR_LINE_END = 1 << 1,
    CHAR_PARTS_WORDS = 1 << 2,  /* of a line that holds a whole puzzle */
    CHAR_PARTS_CELLS = 1 << 3,  /* of a row */
    CHAR_PARTS_TOKENS = 1 << 4, /* of a literal */
    CHAR_OPENER = 1 << 5,
    CHAR_CLOSER = 1 << 6,
    CHAR_QUOTE = 1 << 7,
    CHAR_DIGIT = 1 << 8,
    CHAR_BLANK = 1 << 9, /* may stand for an empty cell; 0 is counted as a digit */
    CHAR_LETTER = 1 << 10,
    CHAR_NOT_ASCII = 1 << 11, /* or a control character that stands for a space */
};

extern const uint16_t char_classes[256];

static inline bool char_is(char c, unsigned classes)
{
    return char_classes[(uint8_t)c] & classes;
}

/* Every class that occurs in the text. */
static inline unsigned classes_in(struct span text)
{
    unsigned classes = 0;
    for (size_t i = 0; i < text.length; i++)
        classes |= char_classes[(uint8_t)text.data[i]];
    return classes;
}

static inline struct span skip_chars(struct span text, unsigned classes)
{
    while (text.length && char_is(text.data[0], classes))
        text = span_after(text, 1);
    return text;
}

/* As span_word(). */
static inline struct span take_word(struct span *rest, unsigned separators)
{
    const struct span text = skip_chars(*rest, separators);
    size_t length = 0;
    while (length < text.length && !char_is(text.data[length], separators))
        length++;
    *rest = span_after(text, length);
    return (struct span){text.data, length};
}

/* True if it starts with what a spreadsheet shows for a formula that has failed, as #REF!. */
bool is_sheet_error(struct span text);

static inline bool is_comment(struct span text)
{
    return span_starts(text, "#")
               ? !is_sheet_error(text)
               : span_starts(text, "//") || span_starts(text, "% ") || span_starts(text, "%%");
}

static inline struct span after_byte_order_mark(struct span text)
{
    return span_after(text, span_starts(text, "\xef\xbb\xbf") ? 3 : 0);
}

/* The first CR or LF, or NULL. */
const char *find_line_end(struct span text);
/* CR, LF and CRLF count one each. */
uint64_t count_line_ends(struct span text);
bool is_ascii(struct span text);
/* True too if it has a form feed or DOS's end of file, which stand for spaces. */
bool needs_folding(struct span text);
