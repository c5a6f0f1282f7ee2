#include "read/tree/parse.h"

#include "read/fold.h"
#include "read/tree/tokens.h"
#include "read/tree/yajl.h"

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
    struct span ahead = *rest;
    const struct token next = next_token(&ahead);
    if (next.kind == TOKEN_KEY_END && span_is(token.text, "dtype")) {
        *rest = ahead; /* NumPy's remark on an array is no part of it */
        const struct token type = next_token(&ahead);
        *rest = type.kind == TOKEN_WORD || type.kind == TOKEN_STRING ? ahead : *rest;
        return true;
    }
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
    if (span_is(token.text, "true") || span_is(token.text, "false")) /* Python's have capitals */
        token.text = span_of(token.text.length == strlen("true") ? "true" : "false");
    return token.kind == TOKEN_STRING
               ? tree_add(tree, NODE_STRING, unescape(tree, token_contents(token)))
               : tree_add(tree, NODE_WORD, token.text);
}

static const char *parse_literal(struct tree *tree)
{
    struct span rest = tree->source;
    do {
        const struct token token = next_token(&rest);
        tree_reach(tree, token.text.data);
        if (token.kind == TOKEN_BROKEN_STRING)
            return "a string is not closed on its line";
        if (token.kind == TOKEN_CUT || (tree->depth == 0 && token.kind != TOKEN_OPENER))
            return "a bracket opened here is never closed";
        if (token.kind == TOKEN_OPENER && !tree_open(tree, NODE_LIST))
            return "brackets are nested too deep";
        if (token.kind == TOKEN_CLOSER)
            tree_close(tree);
        if ((token.kind == TOKEN_WORD || token.kind == TOKEN_STRING) &&
            !take_scalar(tree, token, &rest))
            return "memory has run out";
    } while (tree->depth);
    return NULL;
}

static const char *parse_scalar(struct tree *tree)
{
    const struct token token = token_at(tree->source, true);
    if (token.kind == TOKEN_BROKEN_STRING)
        return "a string is not closed on its line";
    const enum node_kind kind = token.kind == TOKEN_STRING ? NODE_STRING : NODE_WORD;
    return tree_add(tree, kind, unescape(tree, token_contents(token))) ? NULL
                                                                       : "memory has run out";
}

static void start_source(struct tree *tree, struct span source, uint64_t line)
{
    tree_start(tree, line);
    tree->source = source;
    tree->counted = find_line_end(source) ? source.data : NULL;
}

const char *tree_parse(struct tree *tree, struct span text, uint64_t line, struct records *records)
{
    const bool container = char_is(text.data[0], CHAR_OPENER);
    const bool needs_yajl = container || (text.data[0] == '"' && span_has(text, "\\"));
    const char *failure = needs_yajl ? json_load() : NULL;
    tree->arena = &records->arena;
    start_source(tree, text, line);
    if (!failure && !(needs_yajl && json_parse(tree))) {
        /* A word processor may have curled the quotes. */
        start_source(tree, container ? folded_copy(text, records) : text, line);
        failure = container ? parse_literal(tree) : parse_scalar(tree);
    }
    records->failed |= tree->failed;
    return failure;
}

const char *tree_parse_json(struct tree *tree, struct span text, struct records *records)
{
    const char *failure = json_load();
    tree->arena = &records->arena;
    start_source(tree, text, 0);
    if (!failure && !json_parse(tree))
        failure = "it is damaged, or nested more than 64 deep";
    records->failed |= tree->failed;
    return failure;
}

void tree_free(struct tree *tree)
{
    json_free(tree);
    free(tree->nodes);
}
