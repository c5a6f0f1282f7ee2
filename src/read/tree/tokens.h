/* The tokens that JSON shares with the literals of Python, C, NumPy and MiniZinc. */
#pragma once

#include "read/chars.h"

enum token_kind {
    TOKEN_CUT, /* the text ends within it, and more may follow */
    TOKEN_LINE_END,
    TOKEN_SPACE, /* or a comment, which may hold line ends */
    TOKEN_SEPARATOR,
    TOKEN_KEY_END, /* : or = */
    TOKEN_OPENER,
    TOKEN_CLOSER,
    TOKEN_WORD,
    TOKEN_STRING,        /* with its quotes */
    TOKEN_BROKEN_STRING, /* its line ends first */
};

struct token {
    enum token_kind kind;
    struct span text;
};

struct token long_token(struct span text, bool final);

/* The token that starts a text, which must not be empty. `final` says that nothing follows it. */
static inline struct token token_at(struct span text, bool final)
{
    const struct span first = {text.data, 1};
    switch (text.data[0]) {
    case '\n':
    case '\r':
        return (struct token){TOKEN_LINE_END, first};
    case ' ':
    case '\t':
        return (struct token){TOKEN_SPACE, first};
    case ',':
    case ';':
    case '|':
        return (struct token){TOKEN_SEPARATOR, first};
    case ':':
    case '=':
        return (struct token){TOKEN_KEY_END, first};
    case '[':
    case '(':
    case '{':
        return (struct token){TOKEN_OPENER, first};
    case ']':
    case ')':
    case '}':
        return (struct token){TOKEN_CLOSER, first};
    default:
        return long_token(text, final);
    }
}

/* What is between a string's quotes; any other token as it is. */
struct span token_contents(struct token token);
