#include "read/tree/literal.h"

#include "read/tree/tokens.h"

/* Skips what means nothing. The token's text is empty at the end. */
static struct token next_token(struct span *rest)
{
    while (rest->length) {
        const struct token token = token_at(*rest, true);
        *rest = span_after(*rest, token.text.length);
        if (token.kind != TOKEN_SPACE && token.kind != TOKEN_LINE_END)
            return token;
    }
    return (struct token){TOKEN_CUT, *rest};
}

/* Only the escapes that a grid or an id is likely to have; any other stays as it is. */
static struct span unescape(struct tree *tree, struct span text)
{
    char *copy = memchr(text.data, '\\', text.length) ? arena_take(tree->arena, text.length) : NULL;
    if (!copy)
        return text;
    char *out = copy;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        if (c == '\\' && i + 1 < text.length && is_one_of(text.data[i + 1], "nrt\\/\"'")) {
            c = text.data[++i];
            c = (char)(c == 'n' ? '\n' : c == 'r' ? '\r' : c == 't' ? '\t' : c);
        }
        *out++ = c;
    }
    return span_between(copy, out);
}

/* What follows a word or a string says what it is. Returns false if memory has run out. */
static bool take_scalar(struct tree *tree, struct token token, struct span *rest)
{
    const size_t offset = (size_t)(token.text.data - tree->source.data);
    struct span ahead = *rest;
    const struct token next = next_token(&ahead);
    if (next.kind == TOKEN_KEY_END) {
        tree->key = unescape(tree, token_contents(token));
        tree->nodes[tree->open[tree->depth - 1]].kind = NODE_OBJECT;
        return true;
    }
    const bool name = token.kind == TOKEN_WORD && is_letter(token.text.data[0]);
    if (name && next.kind == TOKEN_OPENER && next.text.data == span_end(token.text)) {
        /* np.int64(5) is 5, and np.array([...]) is its brackets. */
        token = next_token(&ahead);
        if ((token.kind != TOKEN_WORD && token.kind != TOKEN_STRING) ||
            next_token(&ahead).kind != TOKEN_CLOSER)
            return true;
        *rest = ahead;
    }
    return token.kind == TOKEN_STRING
               ? tree_add(tree, NODE_STRING, unescape(tree, token_contents(token)), offset)
               : tree_add(tree, NODE_WORD, token.text, offset);
}

const char *literal_parse(struct tree *tree)
{
    struct span rest = tree->source;
    do {
        const struct token token = next_token(&rest);
        const size_t offset = (size_t)(token.text.data - tree->source.data);
        if (token.kind == TOKEN_BROKEN_STRING)
            return "a string is not closed on its line";
        if (token.kind == TOKEN_CUT || (tree->depth == 0 && token.kind != TOKEN_OPENER))
            return "a bracket opened here is never closed";
        if (token.kind == TOKEN_OPENER && !tree_open(tree, NODE_LIST, offset))
            return "brackets are nested too deep";
        if (token.kind == TOKEN_CLOSER)
            tree_close(tree);
        if ((token.kind == TOKEN_WORD || token.kind == TOKEN_STRING) &&
            !take_scalar(tree, token, &rest))
            return "memory has run out";
    } while (tree->depth);
    return NULL;
}

const char *literal_parse_scalar(struct tree *tree)
{
    const struct token token = token_at(tree->source, true);
    if (token.kind == TOKEN_BROKEN_STRING)
        return "a string is not closed on its line";
    const enum node_kind kind = token.kind == TOKEN_STRING ? NODE_STRING : NODE_WORD;
    return tree_add(tree, kind, unescape(tree, token_contents(token)), 0) ? NULL
                                                                          : "memory has run out";
}
