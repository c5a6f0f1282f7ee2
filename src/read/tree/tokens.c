#include "read/tree/tokens.h"

static struct token token_to(enum token_kind kind, struct span text, const char *end, bool final)
{
    return end     ? (struct token){kind, span_between(text.data, end)}
           : final ? (struct token){kind, text}
                   : (struct token){TOKEN_CUT, text};
}

/* The first quote, backslash or line end, or `end`. It looks at eight characters at a time. */
static const char *find_special(const char *at, const char *end, char quote)
{
    const uint64_t ones = 0x0101010101010101;
    for (uint64_t word; end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof word);
        const uint64_t quotes = word ^ ones * (uint8_t)quote, slashes = word ^ ones * '\\';
        const uint64_t found = ((quotes - ones) & ~quotes) | ((slashes - ones) & ~slashes) |
                               ((word - ones * ('\r' + 1)) & ~word);
        if (found & ones << 7)
            break;
    }
    while (at < end && *at != quote && *at != '\\' && !char_is(*at, CHAR_LINE_END))
        at++;
    return at;
}

static struct token string_token(struct span text, bool final)
{
    const char *at = text.data + 1, *end = span_end(text);
    while ((at = find_special(at, end, text.data[0])) < end && *at == '\\')
        at += at + 1 < end && !char_is(at[1], CHAR_LINE_END) ? 2 : 1;
    if (at < end && *at == text.data[0])
        return (struct token){TOKEN_STRING, span_between(text.data, at + 1)};
    return token_to(TOKEN_BROKEN_STRING, text, at < end ? at : NULL, final);
}

struct token long_token(struct span text, bool final)
{
    if (char_is(text.data[0], CHAR_QUOTE))
        return string_token(text, final);
    if (is_comment(text) || text.data[0] == '%')
        return token_to(TOKEN_SPACE, text, find_line_end(text), final);
    if (span_starts(text, "/*")) {
        const char *end = memmem(text.data + 2, text.length - 2, "*/", 2);
        return token_to(TOKEN_SPACE, text, end ? end + 2 : NULL, final);
    }
    size_t length = 1;
    while (length < text.length && !char_is(text.data[length], CHAR_PARTS_TOKENS))
        length++;
    return token_to(TOKEN_WORD, text, length < text.length ? text.data + length : NULL, final);
}

struct span token_contents(struct token token)
{
    return token.kind == TOKEN_STRING ? (struct span){token.text.data + 1, token.text.length - 2}
                                      : token.text;
}
