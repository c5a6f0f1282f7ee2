#include "read/tree/walk.h"

#include <limits.h>

#include "read/notation/notation.h"
#include "read/packed.h"
#include "read/tree/action.h"
#include "read/tree/items.h"
#include "read/tree/parse.h"
#include "read/tree/skim.h"

struct walk *walk_create(bool in_text)
{
    struct walk *walk = calloc(1, sizeof *walk);
    if (walk) {
        walk->in_text = in_text;
        walk->frames[0].is_meant = true;
    }
    return walk;
}

static void reject_once(struct walk *walk, uint64_t line, const char *cause,
                        struct scanner *scanner)
{
    if (!walk->rejected)
        scanner_reject(scanner, line, FORM_GRID, cause);
    walk->rejected = true;
}

/* ---- Stepping in and out ---- */

static void step_in(struct walk *walk, struct content content, enum skim_outcome outcome,
                    struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    const struct frame *outer = top(walk);
    const bool is_object = cursor->rest.data[0] == '{', named = is_under_name(walk);
    const enum role role = named ? role_of_name(key_of(walk), scanner->options) : ROLE_NONE;
    struct frame frame = {
        .is_object = is_object,
        .is_meant = named ? role == ROLE_PUZZLE : outer->is_meant,
        .is_unclosed = is_object && outcome == SKIM_UNCLOSED,
        .is_too_large = outcome == SKIM_TOO_LARGE,
        .is_skipped = outer->is_skipped,
        .by_columns = content.by_columns,
        .has_rows = walk->split_names.length && span_is(key_of(walk), "data"),
    };
    frame.is_skipped |= walk->split_names.length && span_is(key_of(walk), "index");
    /* After its samples, a log of Inspect's repeats their answers with the scores. */
    frame.is_skipped |= walk->had_record && span_is(key_of(walk), "reductions");
    if (named && is_column(walk, cursor->rest, role)) {
        frame.column.serial = ++walk->serials;
        memcpy(frame.column.name, walk->key, sizeof walk->key);
    }
    if (walk->depth == 0) {
        walk->first_line = cursor->line;
        walk->rejected = false;
    }
    grids_end(&scanner->grids, &scanner->out->finished);
    if (walk->depth >= MAX_NESTING) {
        reject_once(walk, cursor->line, "brackets are nested more than 64 deep", scanner);
        top(walk)->is_skipped = true;
    } else {
        walk->frames[walk->depth + 1] = frame;
    }
    walk->depth += walk->depth < UINT_MAX;
    cursor->rest = span_after(cursor->rest, 1);
}

/* False if the reading is full first. */
static bool step_out(struct walk *walk, struct scanner *scanner)
{
    if (walk->depth == 0)
        return true;
    if (top(walk)->is_object && !top(walk)->column.serial) {
        if (!columns_release(&walk->columns, false, scanner))
            return false;
        walk->columns.had_lead = walk->columns.overflowed = false;
        walk->split_names.length = 0;
    }
    if (walk->loose_cells >= MIN_SIZE)
        reject_once(walk, walk->first_line, "a list of cells is longer than any puzzle", scanner);
    grids_end(&scanner->grids, &scanner->out->finished);
    walk->depth--;
    return true;
}

/* ---- A value that has been seen whole ---- */

static const struct field_names *lend_split_names(const struct walk *walk, struct records *out)
{
    struct span rest = records_keep(out, text_span(&walk->split_names));
    struct field_names *names =
        records_take(out, sizeof *names + span_count(rest, '\0') * sizeof *names->items);
    if (names)
        for (names->count = 0; rest.length;)
            names->items[names->count++] = span_cut(&rest, '\0');
    return names;
}

/* False if the reading is full first. What is held goes out before any later record. */
static bool carry_out(struct walk *walk, enum action action, const struct tree_node *value,
                      struct span text, struct scanner *scanner)
{
    struct records *out = &scanner->out->finished;
    struct columns *columns = &walk->columns;
    const uint64_t line = scanner->cursor.line;
    columns->overflowed |= columns_are_full(columns);
    if (action != PASS_OVER &&
        (columns_are_full(columns) || (action != HOLD && columns_hold_puzzles(columns))) &&
        !columns_release(columns, false, scanner))
        return false;
    struct line_split split;
    if (action == HOLD) {
        columns_add(columns, &top(walk)->column, key_of(walk), text, scanner);
    } else if (action == ADD_ROW && split_row(value, &split, out)) {
        row_from_split(grids_add_row(&scanner->grids, line, out), &split);
    } else if (action == CUT_VALUE || action == CUT_ENTRY) {
        grids_end(&scanner->grids, out);
        walk->had_record |= action == CUT_ENTRY;
        reading_add(
            scanner->out,
            (struct passage){action == CUT_ENTRY ? parse_entry : parse_value, text, line,
                             .context = top(walk)->has_rows ? lend_split_names(walk, out) : NULL});
    }
    return true;
}

static bool has_outline(struct outline a, struct outline b)
{
    return a.first == b.first && a.openers == b.openers && a.length == b.length;
}

/* NULL if it cannot be parsed, which is then an error. */
static const struct tree_node *look_at(struct walk *walk, struct span text, struct scanner *scanner)
{
    const uint64_t line = scanner->cursor.line;
    const char *failure = tree_parse(&walk->tree, text, line, &scanner->out->finished);
    if (failure)
        scanner_reject(scanner, line, text.data[0] == '{' ? FORM_OBJECT : FORM_GRID, failure);
    return failure || walk->tree.failed ? NULL : walk->tree.nodes;
}

/* Only the first of many records that are built alike is parsed here; the threads do the rest. */
static enum step take_value(struct walk *walk, struct skim skim, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    struct frame *frame = top(walk);
    const struct span text = skim.text;
    const char first = (char)(skim.openers ? text.data[0] : 0);
    const struct outline outline = {first, skim.openers, first && first != '{' ? text.length : 0};
    const struct tree_node *value = NULL;
    struct content content = frame->record;
    enum action action = PASS_OVER;
    if (frame->is_skipped || frame->has_rows) {
        action = frame->is_skipped ? PASS_OVER : CUT_ENTRY;
    } else if (content.is_typical && has_outline(outline, frame->outline) && !is_under_name(walk)) {
        action = action_for(walk, NULL, text, content, scanner);
    } else if ((value = look_at(walk, text, scanner))) {
        content = content_of(value, walk->depth > 0 && !frame->is_object, scanner->options,
                             &scanner->out->finished);
        action = action_for(walk, value, text, content, scanner);
        frame->column.holding = MAX(frame->column.holding, content.first.holding);
    }
    if (walk->in_text && value && value->kind == NODE_OBJECT && action != PASS_OVER &&
        !is_fpuzzles_object(value)) {
        scanner_reject(scanner, cursor->line, FORM_LINE, "this is JSON, " IN_ANOTHER_SYNTAX);
        action = PASS_OVER;
    }
    if (action == WAIT)
        return STEP_NEEDS_MORE;
    if (action == STEP_IN) {
        step_in(walk, content, SKIM_CLOSED, scanner);
    } else if (carry_out(walk, action, value, text, scanner)) {
        cursor->line += skim.line_ends;
        cursor->rest = span_after(cursor->rest, text.length);
    } else {
        return STEP_TAKEN;
    }
    if (value && action >= HOLD && action <= CUT_ENTRY && content.is_typical &&
        !is_under_name(walk) && !(walk->in_text && first == '{')) {
        frame->outline = outline;
        frame->record = content;
    }
    walk->key_state = KEY_NONE;
    return STEP_TAKEN;
}

/* ---- Tokens ---- */

static enum step take_container(struct walk *walk, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    const struct skim skim = walk->depth < MAX_NESTING ? skim_value(cursor->rest, cursor->final)
                                                       : (struct skim){.outcome = SKIM_TOO_LARGE};
    if (skim.outcome == SKIM_NEEDS_MORE)
        return STEP_NEEDS_MORE;
    walk->loose_cells = 0;
    if (skim.outcome == SKIM_CLOSED)
        return take_value(walk, skim, scanner);
    if (skim.outcome == SKIM_CUT_LINE && cursor->rest.data[0] == '{') {
        scanner_reject(scanner, cursor->line, walk->in_text ? FORM_LINE : FORM_OBJECT,
                       "the object is cut short, or a quote or a bracket is missing");
        cursor->skipping = walk->rejected = true;
    } else {
        step_in(walk, (struct content){0}, skim.outcome, scanner);
    }
    walk->key_state = KEY_NONE;
    return STEP_TAKEN;
}

static enum step take_scalar(struct walk *walk, struct token token, struct scanner *scanner)
{
    enum { ROW = 9 };
    struct frame *frame = top(walk);
    const struct span text = token_contents(token);
    if (frame->is_object && walk->key_state != KEY_READ && text.length < CLASSIC_CELLS) {
        walk->key_state = KEY_POSSIBLE;
        *(char *)mempcpy(walk->key, text.data, text.length) = '\0';
    } else if (!frame->column.serial && text.length <= 2 && text.length && !is_under_name(walk)) {
        walk->key_state = KEY_NONE;
        if (frame->is_meant && !frame->is_skipped && ++walk->loose_cells == ROW && walk->depth == 0)
            scanner_reject(scanner, scanner->cursor.line, FORM_GRID, "cells outside the brackets");
    } else {
        return take_value(walk, (struct skim){.text = token.text}, scanner);
    }
    scanner->cursor.rest = span_after(scanner->cursor.rest, token.text.length);
    return STEP_TAKEN;
}

/* A comment may have many lines, and its end is not to be sought again from each of them. */
static void skip_token(struct cursor *cursor, struct span token)
{
    token.length -= span_ends(token, "\r");
    cursor->line += count_line_ends(token);
    cursor->rest = span_after(cursor->rest, token.length);
    cursor->skipping = true;
}

/* What is still open gets one error, unless its last grid has one. */
static void close_all(struct walk *walk, struct scanner *scanner)
{
    struct records *out = &scanner->out->finished;
    (void)columns_release(&walk->columns, true, scanner);
    const size_t before = out->count;
    if (walk->depth) {
        grids_end(&scanner->grids, out);
        walk->rejected |= out->count > before && !is_pending(&out->items[out->count - 1]);
        reject_once(walk, walk->first_line, "a bracket opened here is never closed", scanner);
    }
    if (out->count > before)
        out->items[out->count - 1].origin.flaw = FLAW_CUT_SHORT;
    walk->depth = 0;
    walk->key_state = KEY_NONE;
}

static enum step take_token(struct walk *walk, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    const struct span rest = {cursor->rest.data, MIN(cursor->rest.length, MAX_RECORD_BYTES + 1)};
    const struct token token = token_at(rest, cursor->final && rest.length <= MAX_RECORD_BYTES);
    if (token.kind == TOKEN_CUT && rest.length <= MAX_RECORD_BYTES)
        return STEP_NEEDS_MORE;
    if (walk->at_line_start && (walk->depth == 0 || is_bare_puzzle(token, rest))) {
        close_all(walk, scanner);
        walk->at_line_start = false;
        return STEP_ENDS;
    }
    walk->at_line_start = token.kind == TOKEN_LINE_END;
    switch (token.kind) {
    case TOKEN_CUT:
        walk->rejected &= walk->depth > 0;
        reject_once(walk, cursor->line, TOO_LONG, scanner);
        skip_token(cursor, rest);
        close_all(walk, scanner);
        return STEP_ENDS;
    case TOKEN_LINE_END:
        cursor_pass_line(cursor, rest.data);
        walk->loose_cells *= walk->depth > 0;
        walk->at_line_start = walk->depth > 0;
        return walk->depth ? STEP_TAKEN : STEP_ENDS;
    case TOKEN_OPENER:
        return take_container(walk, scanner);
    case TOKEN_CLOSER:
        if (!step_out(walk, scanner))
            return STEP_TAKEN;
        walk->loose_cells = 0;
        walk->key_state = KEY_NONE;
        break;
    case TOKEN_KEY_END:
        walk->key_state = walk->key_state == KEY_POSSIBLE ? KEY_READ : KEY_NONE;
        break;
    case TOKEN_SPACE:
        cursor->line += token.text.length > 1 ? count_line_ends(token.text) : 0;
        break;
    case TOKEN_SEPARATOR:
        break;
    default:
        return take_scalar(walk, token, scanner);
    }
    cursor->rest = span_after(cursor->rest, token.text.length);
    return STEP_TAKEN;
}

enum step walk_step(struct walk *walk, struct scanner *scanner)
{
    enum step step = STEP_TAKEN;
    while (step == STEP_TAKEN && scanner_goes_on(scanner))
        step = take_token(walk, scanner);
    walk->at_line_start |= step == STEP_TAKEN && scanner->cursor.skipping;
    return step;
}

void walk_finish(struct walk *walk, struct scanner *scanner)
{
    if (!walk)
        return;
    close_all(walk, scanner);
    scanner->out->finished.failed |= walk->split_names.failed;
    text_free(&walk->split_names);
    tree_free(&walk->tree);
    free(walk);
}
