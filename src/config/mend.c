#include "config/mend.h"

/* Each of these gives the length of the token that starts the text, or 0 if it has no end. */

static size_t comment_length(struct span text)
{
    if (!span_starts(text, "/*"))
        return span_cut(&text, '\n').length;
    const char *end = memmem(text.data + 2, text.length - 2, "*/", 2);
    return end ? (size_t)(end + 2 - text.data) : 0;
}

static size_t string_length(struct span text)
{
    for (size_t i = 1; i < text.length; i += text.data[i] == '\\' ? 2 : 1)
        if (text.data[i] == '"')
            return i + 1;
    return 0;
}

static size_t word_length(struct span text)
{
    size_t length = 0;
    while (length < text.length && (is_letter(text.data[length]) || is_digit(text.data[length]) ||
                                    is_one_of(text.data[length], "_-+*.")))
        length++;
    return MAX(length, 1);
}

/* libconfig wraps a number at 32 bits unless it ends in L, and at 64 in any case. */
static void add_word(struct span word, struct text *mended)
{
    const struct span number = span_trim(word, "+-L");
    const bool hex = span_starts(number, "0x") || span_starts(number, "0X");
    const bool whole = number.length && (hex || span_trim(number, "0123456789").length == 0);
    const bool past_64_bits = whole && number.length > (hex ? 17 : 18);
    text_add(mended, past_64_bits ? "\"" : "");
    text_add_span(mended, past_64_bits ? span_trim(word, "L") : word);
    text_add(mended, past_64_bits                                          ? "\""
                     : whole && number.length > 9 && !span_ends(word, "L") ? "L"
                                                                           : "");
}

const char *mend_config(struct span raw, struct text *mended, unsigned *line)
{
    if (span_starts(raw, "\xef\xbb\xbf"))
        raw = span_after(raw, 3);
    *line = 1;
    if (memchr(raw.data, '\0', raw.length))
        return "the file has NUL bytes; save it as UTF-8";
    while (raw.length) {
        if (raw.data[0] == '@')
            return "@include is not supported"; /* given a folder, it would end the process */
        const bool comment = raw.data[0] == '#' || span_starts(raw, "//") || span_starts(raw, "/*"),
                   string = raw.data[0] == '"';
        const struct span token = {raw.data, comment  ? comment_length(raw)
                                             : string ? string_length(raw)
                                                      : word_length(raw)};
        if (token.length == 0)
            return comment ? "this comment is never closed" : "this string is never closed";
        if (comment || string)
            text_add_span(mended, token);
        else
            add_word(token, mended);
        *line += (unsigned)span_count(token, '\n');
        raw = span_after(raw, token.length);
    }
    text_add_char(mended, '\n');
    return mended->failed ? "out of memory" : NULL;
}
