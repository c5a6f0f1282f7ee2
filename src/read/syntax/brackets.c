/*
 * JSON, JSON Lines, and the literals of Python, C, NumPy and MiniZinc. A value of modest size is a
 * passage. Any other, and any list of objects, is stepped into, and its members taken in the same
 * way; so a file may hold any number of puzzles in one value, and on one line.
 */
#include <limits.h>

#include "read/names.h"
#include "read/syntax/skim.h"
#include "read/tree/extract.h"
#include "read/tree/literal.h"

enum { LARGEST_LIST = 64 << 10 };

typedef void value_parser(struct parser *parser, const struct passage *passage);

/* A list or an object that has been stepped into. */
struct open_bracket {
    value_parser *parse; /* for its members, unless a key says otherwise; NULL to pass them over */
    bool is_object;
    bool unclosed; /* so what it holds may lack its answer */
};

struct brackets {
    unsigned depth; /* may pass MAX_NESTING */
    struct open_bracket frames[MAX_NESTING + 1];
    uint64_t first_line;
    bool begun, line_start;
    bool rejected; /* the outermost value has had its one error */
    struct {
        enum { KEY_NONE, KEY_POSSIBLE, KEY_READ } state;
        enum role role;
        bool numbered;
    } key;
    size_t loose_cells; /* in a row, with no small list around them */
    struct tree tree;
};

static enum beginning begins(const struct scanner *scanner, const struct line *line)
{
    (void)scanner;
    const char *puzzle = line->puzzle.data;
    const char *start = puzzle == line->text.data ? NULL : literal_start(line->text);
    return start && (!puzzle || start < puzzle) ? BEGINS_HERE : BEGINS_NOT;
}

static const struct open_bracket *top(const struct brackets *brackets)
{
    return &brackets->frames[MIN(brackets->depth, MAX_NESTING)];
}

static void reject_once(struct brackets *brackets, uint64_t line, const char *cause,
                        struct scanner *scanner)
{
    if (!brackets->rejected)
        scanner_reject(scanner, line, FORM_GRID, cause);
    brackets->rejected = true;
}

/* For the value at the cursor. */
static value_parser *parser_for(const struct brackets *brackets, bool is_object)
{
    const struct open_bracket *frame = top(brackets);
    if (!frame->parse || brackets->depth > MAX_NESTING)
        return NULL;
    if (brackets->key.state != KEY_READ)
        return is_object && frame->parse == parse_other_value ? parse_listed_value : frame->parse;
    if (brackets->key.role == ROLE_PUZZLE)
        return parse_puzzle_value;
    if (brackets->key.role == ROLE_ID || brackets->key.role == ROLE_ANSWER)
        return NULL;
    return brackets->key.numbered ? frame->parse : parse_other_value;
}

/* Rows may be lists or strings by themselves, with no list around each grid. */
static bool take_row(struct brackets *brackets, struct span text, size_t shortest,
                     struct scanner *scanner)
{
    enum { LONGEST = 8 * LONGEST_ROW };
    struct records *out = &scanner->out->finished;
    struct tree *tree = &brackets->tree;
    struct line_split split;
    if (text.length > LONGEST)
        return false;
    tree_start(tree, text, &out->arena);
    const bool list = char_is(text.data[0], CHAR_OPENER);
    if ((list ? literal_parse(tree) : literal_parse_scalar(tree)) ||
        !node_to_cells(tree->nodes, &split) || !split_is_row(&split) ||
        split.symbols.count < shortest)
        return false;
    row_from_split(grids_add_row(&scanner->grids, scanner->cursor.line, out), &split);
    return true;
}

static void take_value(struct brackets *brackets, struct span text, bool flat,
                       struct scanner *scanner)
{
    const bool is_object =
        text.data[0] == '{' && span_starts(skip_chars(span_after(text, 1), CHAR_SPACE), "\"");
    value_parser *parse =
        top(brackets)->unclosed ? NULL : parser_for(brackets, text.data[0] == '{');
    if (!parse || (flat && !(is_object && memchr(text.data, ':', text.length)) &&
                   take_row(brackets, text, parse == parse_other_value ? 9 : 1, scanner)))
        return;
    grids_end(&scanner->grids, &scanner->out->finished);
    reading_add(scanner->out, (struct passage){parse, text, .line = scanner->cursor.line});
}

/* True if the list at the cursor starts with an object, so far as can be seen. */
static bool starts_with_object(const struct cursor *cursor)
{
    const unsigned space = CHAR_SPACE | CHAR_LINE_END;
    const struct span rest = {cursor->rest.data + 1, MIN(cursor->rest.length - 1, LARGEST_LIST)};
    return cursor->rest.data[0] == '[' && span_starts(skip_chars(rest, space), "{");
}

static void step_in(struct brackets *brackets, bool unclosed, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    const bool is_object = cursor->rest.data[0] == '{';
    const struct open_bracket frame = {parser_for(brackets, is_object), is_object,
                                       is_object && unclosed};
    if (brackets->depth == 0) {
        brackets->first_line = cursor->line;
        brackets->rejected = false;
    }
    grids_end(&scanner->grids, &scanner->out->finished);
    if (brackets->depth >= MAX_NESTING)
        reject_once(brackets, cursor->line, "brackets are nested more than 64 deep", scanner);
    else
        brackets->frames[brackets->depth + 1] = frame;
    brackets->depth += brackets->depth < UINT_MAX;
    cursor->rest = span_after(cursor->rest, 1);
}

static enum step take_container(struct brackets *brackets, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    const bool is_object = cursor->rest.data[0] == '{';
    struct skim skim = {.outcome = SKIM_TOO_LARGE};
    if (brackets->depth < MAX_NESTING && !starts_with_object(cursor))
        skim = skim_value(cursor, is_object ? MAX_RECORD_BYTES : LARGEST_LIST);
    if (skim.outcome == SKIM_NEEDS_MORE)
        return STEP_NEEDS_MORE;
    if (skim.outcome == SKIM_CLOSED) {
        take_value(brackets, skim.text, skim.flat, scanner);
        cursor->line += skim.line_ends;
        cursor->rest = span_after(cursor->rest, skim.text.length);
    } else if (skim.outcome == SKIM_CUT_LINE && is_object) {
        scanner_reject(scanner, cursor->line, FORM_LINE,
                       "the object is cut short, or a quote or a bracket is missing");
        cursor->skipping = brackets->rejected = true;
    } else {
        step_in(brackets, skim.outcome == SKIM_UNCLOSED, scanner);
    }
    brackets->key.state = KEY_NONE;
    brackets->loose_cells = 0;
    return STEP_TAKEN;
}

static void take_scalar(struct brackets *brackets, struct token token, struct scanner *scanner)
{
    enum { ROW = 9 };
    const struct span text = token_contents(token);
    if (top(brackets)->is_object && brackets->key.state != KEY_READ &&
        text.length < MAX_NAME_BYTES / 2) {
        brackets->key.state = KEY_POSSIBLE;
        brackets->key.role = meaning_of(text, scanner->options).role;
        brackets->key.numbered = text.length && is_digit(text.data[0]);
        return;
    }
    value_parser *parse = parser_for(brackets, false);
    const bool keyed = brackets->key.state == KEY_READ, named = keyed && !brackets->key.numbered;
    const bool meant = parse && parse != parse_other_value && brackets->depth > 0;
    if (named && parse == parse_puzzle_value && !top(brackets)->unclosed)
        reject_once(brackets, brackets->first_line, TOO_LONG, scanner);
    else if (text.length >= ROW ||
             (meant && (token.kind != TOKEN_WORD || keyed || text.length >= MIN_SIZE) &&
              text.length != 1))
        take_value(brackets, token.text, text.length < 64, scanner);
    else if ((meant || brackets->depth == 0) && ++brackets->loose_cells == ROW &&
             brackets->depth == 0)
        scanner_reject(scanner, scanner->cursor.line, FORM_GRID, "cells outside the brackets");
    brackets->key.state = KEY_NONE;
}

static void step_out(struct brackets *brackets, struct scanner *scanner)
{
    if (brackets->depth == 0)
        return;
    if (brackets->loose_cells >= MIN_SIZE)
        reject_once(brackets, brackets->first_line, "a list of cells is longer than any puzzle",
                    scanner);
    grids_end(&scanner->grids, &scanner->out->finished);
    brackets->loose_cells = 0;
    brackets->key.state = KEY_NONE;
    brackets->depth--;
}

/* A comment may have many lines, and its end is not to be sought again from each of them. */
static void skip_token(struct cursor *cursor, struct span token)
{
    token.length -= span_ends(token, "\r");
    cursor->line += count_line_ends(token);
    cursor->rest = span_after(cursor->rest, token.length);
    cursor->skipping = true;
}

static enum step take_token(struct brackets *brackets, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    const struct span rest = {cursor->rest.data, MIN(cursor->rest.length, MAX_RECORD_BYTES + 1)};
    const struct token token = token_at(rest, cursor->final && rest.length <= MAX_RECORD_BYTES);
    if (token.kind == TOKEN_CUT && rest.length <= MAX_RECORD_BYTES)
        return STEP_NEEDS_MORE;
    if (brackets->line_start &&
        (brackets->depth ? is_bare_puzzle(token, rest) : !span_starts(rest, "{\"")))
        return STEP_ENDS;
    brackets->line_start = token.kind == TOKEN_LINE_END;
    switch (token.kind) {
    case TOKEN_CUT:
        brackets->rejected &= brackets->depth > 0;
        reject_once(brackets, cursor->line, TOO_LONG, scanner);
        skip_token(cursor, rest);
        return STEP_ENDS;
    case TOKEN_LINE_END:
        cursor_pass_line(cursor, rest.data);
        brackets->loose_cells *= brackets->depth > 0;
        return STEP_TAKEN;
    case TOKEN_OPENER:
        return take_container(brackets, scanner);
    case TOKEN_CLOSER:
        step_out(brackets, scanner);
        break;
    case TOKEN_KEY_END:
        brackets->key.state = brackets->key.state == KEY_POSSIBLE ? KEY_READ : KEY_NONE;
        break;
    case TOKEN_SPACE:
        cursor->line += token.text.length > 1 ? count_line_ends(token.text) : 0;
        break;
    case TOKEN_SEPARATOR:
        break;
    default:
        take_scalar(brackets, token, scanner);
    }
    cursor->rest = span_after(cursor->rest, token.text.length);
    return STEP_TAKEN;
}

static enum step step(struct scanner *scanner, void *state)
{
    struct brackets *brackets = state;
    struct cursor *cursor = &scanner->cursor;
    if (!brackets->begun) {
        struct span line;
        (void)cursor_line(cursor, &line);
        cursor->rest = span_between(literal_start(line), span_end(cursor->rest));
        brackets->frames[0].parse = parse_listed_value;
        brackets->begun = true;
    }
    enum step step = STEP_TAKEN;
    while (step == STEP_TAKEN && cursor->rest.length && !cursor->skipping &&
           reading_room(scanner->out))
        step = take_token(brackets, scanner);
    brackets->line_start |= cursor->skipping;
    return step;
}

static void finish(struct scanner *scanner, void *state)
{
    struct brackets *brackets = state;
    struct records *out = &scanner->out->finished;
    if (brackets->depth) {
        const size_t before = out->count;
        grids_end(&scanner->grids, out);
        brackets->rejected |=
            out->count > before && out->items[out->count - 1].result.status == STATUS_ERROR;
        reject_once(brackets, brackets->first_line, "a bracket opened here is never closed",
                    scanner);
    }
    out->failed |= brackets->tree.failed;
    free(brackets->tree.nodes);
}

const struct syntax brackets_syntax = {sizeof(struct brackets), begins, step, finish,
                                       .has_columns = true};
