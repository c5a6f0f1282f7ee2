/* Text: puzzles on a line each, drawn grids, literals in brackets, and the words around them. */
#include <inttypes.h>

#include "read/cells.h"
#include "read/drawn/line.h"
#include "read/drawn/pattern.h"
#include "read/fold.h"
#include "read/packed.h"
#include "read/syntax/folded.h"
#include "read/syntax/lines.h"
#include "read/tree/skim.h"
#include "read/tree/walk.h"
#include "read/words.h"

_Static_assert((int)PATTERN_BYTES <= (int)CURSOR_SLACK, "a pattern reads past the text's end");

struct text_state {
    /* Lines that are no part of any puzzle, nor even headings: a title if few, else one error. */
    struct {
        uint64_t count, first_line, last_line;
        uint64_t like_rows;
        bool end_marker; /* the last of them is one short word */
    } odd;
    bool after_blank_line, after_puzzle_line, after_cells;
    bool in_literal;
    uint64_t after_xml;             /* the line after the last that was taken for XML */
    unsigned progress_lines;        /* that may still belong to a saved game's section */
    struct walk *walk;              /* NULL until there is a literal */
    struct pattern row, borders[3]; /* a frame's top and bottom may differ from its middle */
    size_t oldest_border;
    struct text folded;
};

/* So many lines of text in a row are more than a title or a solver's statistics. */
enum { LONGEST_TITLE = 20 };

static struct records *finished(struct scanner *scanner)
{
    return &scanner->out->finished;
}

/* "Puzzle 2", "Difficulty: Easy", "[Hard]", or what qqwing says about its work. */
static bool is_heading(struct span line)
{
    enum { LONGEST = 72, SHORT = 24 };
    static const char *const remarks[] = {
        " solved in ", " generated in ", "solution to the puzzle", "solutions to the puzzle",
        " (Row: ",     ". Round: ",      "No solution exists",     "Puzzle is not possible"};
    const char last = line.data[line.length - 1];
    if (line.length <= LONGEST && (is_letter(line.data[0]) || line.data[0] == '[') &&
        (is_one_of(last, ":])") ||
         (is_digit(last) && line.length <= SHORT && span_has(line, " ")) || span_has(line, ": ")))
        return true;
    for (size_t i = 0; i < COUNT_OF(remarks) && line.length >= 16; i++)
        if (span_has(line, remarks[i]))
            return true;
    return span_starts(line, "Status: ") || span_starts(line, "Summary: ");
}

/* Among puzzles that take a line each, any stray line gets a result, so that results stay
 * in step. */
static void end_odd_lines(struct text_state *state, bool grid_follows, struct scanner *scanner)
{
    const uint64_t count = state->odd.count, line = state->odd.first_line;
    const bool grid = state->odd.like_rows >= MIN_SIZE,
               title = count <= LONGEST_TITLE && (grid_follows || !state->after_puzzle_line);
    state->odd.count = state->odd.like_rows = 0;
    if (count == 0 || (title && !grid))
        return;
    struct record *record =
        records_add(finished(scanner), line, grid_follows ? FORM_GRID : FORM_LINE);
    if (grid)
        record_reject(
            record, line,
            "from here to line %" PRIu64
            ", rows in a layout that is not known; write only the digits, with 0 for a blank",
            state->odd.last_line);
    else if (count == 1)
        record_reject(record, line, "this is text, not a puzzle");
    else
        record_reject(record, line, "no puzzle from here to line %" PRIu64, state->odd.last_line);
}

static void start_puzzle_line(struct text_state *state, struct scanner *scanner)
{
    grids_end(&scanner->grids, finished(scanner));
    end_odd_lines(state, false, scanner);
    state->after_cells = state->after_puzzle_line = scanner->grids.after_lines = true;
}

static struct held_row *start_row(struct text_state *state, size_t cells, struct scanner *scanner)
{
    if (state->odd.count)
        end_odd_lines(state, true, scanner);
    state->after_puzzle_line &= cells < MIN_SIZE;
    state->after_cells = true;
    return grids_add_row(&scanner->grids, scanner->cursor.line, finished(scanner));
}

/* A serial number may happen to look like a row, and our own verdicts quote what they refuse. */
static bool is_known_remark(struct span text)
{
    const struct span name = span_cut(&text, ':');
    return text.data &&
           (span_is(name, "status") || (is_listed(name, "seed,id,serial,number,date,time") &&
                                        skip_chars(text, CHAR_SPACE | CHAR_DIGIT).length == 0));
}

static void take_words(struct text_state *state, struct span text, struct scanner *scanner)
{
    const uint64_t line = scanner->cursor.line;
    grids_end(&scanner->grids, finished(scanner));
    if (text.length >= 9 && holds_cells(text) && !is_known_remark(text)) {
        end_odd_lines(state, false, scanner);
        scanner_reject(scanner, line, state->after_puzzle_line ? FORM_LINE : FORM_GRID,
                       "cells among words, which make neither a puzzle nor a row of one");
        return;
    }
    const bool like_row = resembles_row(text);
    if ((is_heading(text) && !(like_row && text.data[0] == '[')) ||
        (state->after_blank_line && !state->odd.count && text.length <= LONGEST_TITLE))
        return;
    if (state->odd.count++ == 0)
        state->odd.first_line = line;
    state->odd.last_line = line;
    state->odd.like_rows += like_row;
    state->odd.end_marker = span_is(text, "end") || span_is(text, "eof");
}

/* As against a long line of dashes or the like. */
static bool has_cells(const struct line_split *split)
{
    for (size_t i = 0; i < symbols_stored(&split->symbols); i++)
        if (!(blank_of(split->symbols.items[i]) & ~(BLANK_ZERO | BLANK_DOT)))
            return true;
    return split->symbols.count == CLASSIC_CELLS && split->style != STYLE_PACKED &&
           split->symbols.items[0] != SYMBOL_EMPTY;
}

static void take_cells(struct text_state *state, struct line_split *split, struct scanner *scanner)
{
    struct symbols *symbols = &split->symbols;
    if (split_is_row(split) &&
        (symbols->count <= MAX_SIZE + 1 || split->style == STYLE_FIELDS || has_cells(split))) {
        row_from_split(start_row(state, symbols->count, scanner), split);
    } else if (has_cells(split)) {
        const bool stray_delimiter =
            symbols->count <= MAX_CELLS && symbols->items[symbols->count - 1] == SYMBOL_EMPTY;
        symbols->count -= stray_delimiter && !side_of(symbols->count) &&
                          !memchr(symbols->items, SYMBOL_EMPTY, symbols->count - 1);
        start_puzzle_line(state, scanner);
        symbols_to_puzzle(symbols, &(struct drawing){.box = scanner->options->box},
                          records_add(finished(scanner), scanner->cursor.line, FORM_LINE),
                          finished(scanner));
    } else {
        grids_add_gap(&scanner->grids, GAP_BORDER, finished(scanner));
    }
}

static void defer_line(struct text_state *state, struct passage passage, struct scanner *scanner)
{
    start_puzzle_line(state, scanner);
    passage.line = scanner->cursor.line;
    reading_add(scanner->out, passage);
}

static struct span folded(struct text_state *state, struct span text, struct scanner *scanner)
{
    if (!needs_folding(text))
        return text;
    state->folded.length = 0;
    text_add_span(&state->folded, text);
    finished(scanner)->failed |= state->folded.failed;
    return state->folded.failed ? span_of("") : fold_to_ascii(state->folded.data, text.length);
}

/* The 81 cells may be the answer to a variant. Most lines have no room for one. */
static bool has_notation_too(struct span line, struct span puzzle)
{
    enum { LONG_ID = 20, PUZZLE_AND_ANSWER = 2 * CLASSIC_CELLS + LONG_ID };
    return (puzzle.data - line.data > LONG_ID || line.length > PUZZLE_AND_ANSWER) &&
           find_notation(line).data;
}

/* False if the line holds no whole puzzle. `raw` is the line as the file has it, and `text` the
 * same in ASCII. */
static bool take_puzzle_line(struct text_state *state, struct span raw, struct span text,
                             struct span puzzle, struct scanner *scanner)
{
    struct passage passage = {parse_line, .text = raw};
    if (puzzle.length == CLASSIC_CELLS && is_packed_puzzle(puzzle.data) && raw.data[0] != ':' &&
        text.data == raw.data && !has_notation_too(raw, puzzle))
        passage.context = puzzle.data;
    else if ((text.data == raw.data ? puzzle : find_puzzle_word(text)).data ||
             find_notation(text).data)
        passage.context = NULL;
    else if (text.data == raw.data && find_spread_puzzle(raw).data)
        passage.parse = parse_spread_puzzle;
    else
        return false;
    defer_line(state, passage, scanner);
    return true;
}

static void take_drawing(struct text_state *state, struct span raw, struct span text,
                         struct scanner *scanner)
{
    struct line_split split;
    bool as_written;
    const enum line_kind kind = split_drawn_line(text, &split, &as_written);
    if (kind == LINE_OF_CELLS) {
        if (as_written)
            pattern_learn(&state->row, raw, &split);
        take_cells(state, &split, scanner);
    } else if (kind == LINE_OF_BORDER) {
        pattern_learn(&state->borders[state->oldest_border], raw, NULL);
        state->oldest_border = (state->oldest_border + 1) % COUNT_OF(state->borders);
        grids_add_gap(&scanner->grids, GAP_BORDER, finished(scanner));
    } else if (is_comment(skip_chars(text, CHAR_SPACE))) {
        grids_add_gap(&scanner->grids, GAP_COMMENT, finished(scanner));
    } else {
        take_words(state, span_trim(text, " \t"), scanner);
    }
}

/* Takes any line, and says whether it was blank. `puzzle` is its word that is one or was meant as
 * one, if any. */
static bool take_line(struct text_state *state, struct span raw, struct span puzzle,
                      struct scanner *scanner)
{
    const struct span text = folded(state, raw, scanner), visible = span_trim(text, " \t");
    const bool blank = visible.length == 0 && span_count(text, '\t') + 1 < MIN_SIZE;
    if (blank)
        grids_add_gap(&scanner->grids, GAP_BLANK_LINE, finished(scanner));
    else if (is_comment(visible) || !take_puzzle_line(state, raw, text, puzzle, scanner))
        take_drawing(state, raw, text, scanner);
    return blank;
}

/* A saved game (.sdk) has the puzzle, and then sections with a player's progress: no new puzzle. */
static bool is_progress(struct text_state *state, struct span line)
{
    enum { LONGEST_ROW_OF_MARKS = 9 * 10 };
    if (state->after_cells && span_starts(line, "[") &&
        (span_is(line, "[State]") || span_is(line, "[PencilMarks]") || span_is(line, "[Colours]")))
        return (state->progress_lines = 9) > 0;
    if (!state->progress_lines)
        return false;
    const size_t longest = memchr(line.data, ',', line.length) ? LONGEST_ROW_OF_MARKS : 2 * 9;
    const bool belongs = line.length && line.length <= longest && line.data[0] != '[';
    state->progress_lines = belongs ? state->progress_lines - 1 : 0;
    return belongs;
}

/* XML gets one error, for as long as its lines start with tags. */
static bool is_xml(struct text_state *state, struct span line, struct scanner *scanner)
{
    line = skip_chars(line, CHAR_SPACE);
    const uint64_t number = scanner->cursor.line;
    if (number != state->after_xml || !span_starts(line, "<")) {
        if (!starts_xml(line))
            return false;
        end_odd_lines(state, true, scanner);
        scanner_reject(scanner, number, FORM_LINE, "this is XML, " IN_ANOTHER_SYNTAX);
    }
    state->after_xml = number + 1;
    return true;
}

/* Moves the cursor to the line's opening bracket. False if it has none, or only in a remark after a
 * puzzle. */
static bool start_literal(struct text_state *state, struct span line, struct span puzzle,
                          struct scanner *scanner)
{
    const char *start = puzzle.data == line.data ? NULL : literal_start(line);
    if (!start || (puzzle.data && start > puzzle.data))
        return false;
    end_odd_lines(state, true, scanner);
    state->after_puzzle_line = state->after_blank_line = scanner->grids.after_lines = false;
    scanner->cursor.rest = span_between(start, span_end(scanner->cursor.rest));
    if (!state->walk && !(state->walk = walk_create(true)))
        finished(scanner)->failed = true;
    state->in_literal = state->after_cells = true;
    return true;
}

/* ---- Shortcuts for the commonest lines. Each gives what take_line() would. ---- */

static bool take_bare_lines(struct text_state *state, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    const struct span rest = cursor->rest;
    if (rest.length <= CLASSIC_CELLS || !char_is(rest.data[CLASSIC_CELLS], CHAR_LINE_END) ||
        !is_packed_puzzle(rest.data))
        return false;
    const bool crlf = span_starts(span_after(rest, CLASSIC_CELLS), "\r\n");
    const size_t stride = CLASSIC_CELLS + 1 + (size_t)crlf,
                 most = MIN(rest.length / stride, reading_room(scanner->out));
    size_t count = 1;
    for (const char *at = rest.data + stride;
         count < most && at[stride - 1] == '\n' && at[CLASSIC_CELLS] == rest.data[CLASSIC_CELLS] &&
         is_packed_puzzle(at);
         at += stride)
        count++;
    const struct span run = {rest.data, count * stride};
    defer_line(state, (struct passage){.parse = parse_bare_lines, .text = run}, scanner);
    scanner->out->expected += count - 1;
    cursor->line += count - 1;
    cursor_pass_line(cursor, span_end(run) - stride + CLASSIC_CELLS);
    state->after_blank_line = false;
    return true;
}

/* "Grid 07", "Puzzle 7:" or "Sudoku #7", with too few digits for a row. Only among grids, since
 * the first line of a file may name a column so. */
static bool take_numbered_heading(struct text_state *state, struct scanner *scanner)
{
    enum { SHORTEST_WORD = 4, LONGEST_WORD = 12, MOST_DIGITS = 8 };
    struct cursor *cursor = &scanner->cursor;
    const char *start = cursor->rest.data, *end = span_end(cursor->rest), *at = start + 1;
    if (!state->row.length || *start < 'A' || *start > 'W')
        return false;
    while (at < end && at - start < LONGEST_WORD && *at >= 'a' && *at <= 'z')
        at++;
    struct span number = span_between(at, end);
    if (at - start < SHORTEST_WORD || !span_starts(number, " "))
        return false;
    number = span_after(number, span_starts(number, " #") ? 2 : 1);
    struct span rest = skip_chars(number, CHAR_DIGIT);
    const size_t digits = number.length - rest.length;
    rest = span_after(rest, span_starts(rest, ":"));
    if (!digits || digits > MOST_DIGITS || !rest.length || !char_is(*rest.data, CHAR_LINE_END))
        return false;
    grids_end(&scanner->grids, finished(scanner));
    state->after_blank_line = false;
    cursor_pass_line(cursor, rest.data);
    return true;
}

/* 0 if the text starts with none. */
static size_t length_of_familiar_border(const struct text_state *state, struct span text)
{
    for (size_t i = 0; i < COUNT_OF(state->borders); i++)
        if (pattern_matches(&state->borders[i], text))
            return state->borders[i].length;
    return 0;
}

static bool take_familiar_lines(struct text_state *state, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    const char *start = cursor->rest.data;
    while (cursor->rest.length && reading_room(scanner->out)) {
        const char *at = cursor->rest.data;
        const bool row = pattern_matches(&state->row, cursor->rest);
        size_t length = 0;
        if (row) {
            pattern_split(&state->row, at, start_row(state, 9, scanner));
            length = state->row.length;
        } else if (char_is(*at, CHAR_LINE_END)) {
            grids_add_gap(&scanner->grids, GAP_BLANK_LINE, finished(scanner));
        } else if ((length = length_of_familiar_border(state, cursor->rest))) {
            grids_add_gap(&scanner->grids, GAP_BORDER, finished(scanner));
        } else {
            break;
        }
        state->after_blank_line = length == 0;
        cursor_pass_line(cursor, at + length);
        /* Pencil marks on 81 lines may start here, and look like these rows. */
        if (!row && state->row.length == 9)
            break;
    }
    return cursor->rest.data != start;
}

/* Tries the shortcuts. VERDICT_YES means that one has moved the cursor. */
static enum verdict take_quickly(struct text_state *state, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor, after;
    if (take_numbered_heading(state, scanner))
        return VERDICT_YES;
    const enum verdict folding = find_folded_line(cursor, &after);
    if (folding == VERDICT_YES) {
        const struct span text = span_between(cursor->rest.data, after.rest.data);
        defer_line(state, (struct passage){.parse = parse_folded_line, .text = text}, scanner);
        *cursor = after;
    }
    if (folding != VERDICT_NO)
        return folding;
    return take_bare_lines(state, scanner) || take_familiar_lines(state, scanner) ? VERDICT_YES
                                                                                  : VERDICT_NO;
}

static enum step take_next(struct text_state *state, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    const enum verdict taken = state->progress_lines ? VERDICT_NO : take_quickly(state, scanner);
    if (taken == VERDICT_YES)
        return STEP_TAKEN;
    struct span line;
    if (taken == VERDICT_NEEDS_MORE || !cursor_line(cursor, &line))
        return STEP_NEEDS_MORE;
    if (is_spread_line(line)) {
        defer_line(state, (struct passage){.parse = parse_spread_line, .text = line}, scanner);
        state->after_blank_line = false;
        cursor_pass_line(cursor, span_end(line));
        return STEP_TAKEN;
    }
    const struct span puzzle = find_puzzle_word(line);
    if (is_progress(state, line) || is_xml(state, line, scanner)) {
        grids_end(&scanner->grids, finished(scanner));
        cursor->skipping = true;
    } else if (start_literal(state, line, puzzle, scanner)) {
        return STEP_TAKEN;
    } else if (line.length <= MAX_RECORD_BYTES) {
        state->after_blank_line = take_line(state, line, puzzle, scanner);
        cursor_pass_line(cursor, span_end(line));
    } else {
        if (line.data[0] != '#') {
            end_odd_lines(state, false, scanner);
            scanner_reject(scanner, cursor->line, FORM_LINE, TOO_LONG);
        }
        cursor->skipping = true;
    }
    return STEP_TAKEN;
}

static enum step step(struct scanner *scanner, void *context)
{
    struct text_state *state = context;
    if (!state->in_literal)
        return take_next(state, scanner);
    const enum step step = walk_step(state->walk, scanner);
    state->in_literal = step != STEP_ENDS;
    return step;
}

static void finish(struct scanner *scanner, void *context)
{
    struct text_state *state = context;
    walk_finish(state->walk, scanner);
    grids_end(&scanner->grids, finished(scanner));
    state->odd.count -= state->odd.count == 1 && state->odd.end_marker;
    end_odd_lines(state, false, scanner);
    text_free(&state->folded);
}

const struct syntax text_syntax = {
    .name = "text",
    .media = 1 << MEDIUM_TEXT,
    .state_bytes = sizeof(struct text_state),
    .step = step,
    .finish = finish,
};
