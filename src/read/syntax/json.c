/* JSON, JSON Lines and Python's dictionaries: documents whose values have keys. */
#include "read/tree/skim.h"
#include "read/tree/walk.h"
#include "read/words.h"

struct json_state {
    struct walk *walk;
    bool in_value;
    bool has_lines;     /* as JSON Lines has, so that any other line is a bad record */
    bool in_other_text; /* which has had its error */
};

/* An object whose own "grid" is a list of lists of objects, and that ends on its line. */
static bool is_fpuzzles_line(struct span line)
{
    unsigned depth = 0;
    bool has_grid = false;
    const char *expected = "";
    for (struct token token; line.length; line = span_after(line, token.text.length)) {
        token = token_at(line, true);
        if (token.kind == TOKEN_SPACE)
            continue;
        expected = *expected && *expected == *line.data ? expected + 1 : "";
        has_grid |= *expected == '$';
        if (depth == 1 && span_is(token.text, "\"grid\""))
            expected = ":[[{$";
        depth += (unsigned)((token.kind == TOKEN_OPENER) - (token.kind == TOKEN_CLOSER));
        if (depth == 0)
            return has_grid;
    }
    return false;
}

/* Lists that hold no object are read as text, which may have lines and grids too. */
static enum verdict recognises(const struct head *head)
{
    const char *start = literal_start(head->line);
    if (!start || (*start == '{' && is_fpuzzles_line(span_between(start, span_end(head->line)))))
        return VERDICT_NO;
    unsigned depth = 0;
    struct span rest = span_between(start, span_end(head->text));
    for (struct token token; rest.length; rest = span_after(rest, token.text.length)) {
        token = token_at(rest, head->whole);
        if (token.kind == TOKEN_CUT)
            break;
        if (*rest.data == ':')
            return VERDICT_YES;
        depth += (unsigned)((token.kind == TOKEN_OPENER) - (token.kind == TOKEN_CLOSER));
        if (depth == 0 || is_bare_puzzle(token, rest))
            return VERDICT_NO;
    }
    return head->whole ? VERDICT_NO : VERDICT_NEEDS_MORE;
}

/* Between values there may be comments, code and the fences of Markdown, but no puzzles. Words
 * are allowed too, except in JSON Lines. */
static enum step take_line(struct json_state *json, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    struct span line;
    if (!cursor_line(cursor, &line))
        return STEP_NEEDS_MORE;
    const char *start = literal_start(after_byte_order_mark(line));
    if (start) {
        cursor->rest = span_between(start, span_end(cursor->rest));
        json->has_lines |= span_starts(after_byte_order_mark(line), "{\"");
        json->in_value = true;
        json->in_other_text = false;
        return STEP_TAKEN;
    }
    line = span_trim(line, " \t\x1a");
    const bool is_stray = json->has_lines && line.length && !span_starts(line, "```");
    if (!json->in_other_text && !is_comment(line) && (is_stray || has_any_puzzle(line))) {
        scanner_reject(scanner, cursor->line, FORM_OBJECT, "this is no JSON, " IN_ANOTHER_SYNTAX);
        json->in_other_text = !find_puzzle_word(line).data;
    }
    cursor->skipping = true;
    return STEP_TAKEN;
}

static enum step step(struct scanner *scanner, void *state)
{
    struct json_state *json = state;
    if (!json->walk && !(json->walk = walk_create(false)))
        scanner->out->finished.failed = true;
    enum step step = STEP_TAKEN;
    while (step != STEP_NEEDS_MORE && scanner_goes_on(scanner)) {
        if (json->in_value || (json->has_lines && span_starts(scanner->cursor.rest, "{\""))) {
            json->in_value = (step = walk_step(json->walk, scanner)) != STEP_ENDS;
            json->in_other_text = false;
        } else {
            step = take_line(json, scanner);
        }
    }
    return step == STEP_ENDS ? STEP_TAKEN : step;
}

static void finish(struct scanner *scanner, void *state)
{
    walk_finish(((struct json_state *)state)->walk, scanner);
}

const struct syntax json_syntax = {
    .name = "json",
    .media = 1 << MEDIUM_TEXT,
    .has_columns = true,
    .form = FORM_OBJECT,
    .state_bytes = sizeof(struct json_state),
    .recognises = recognises,
    .step = step,
    .finish = finish,
};
