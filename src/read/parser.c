#include "read/parser.h"

#include <inttypes.h>

#include "read/line.h"
#include "read/packed.h"

/* So many lines of text in a row are more than a title or a solver's statistics. */
enum { LONGEST_TITLE = 20 };

void parser_init(struct parser *parser, struct shape box)
{
    block_init(&parser->block, box);
    memset(&parser->array, 0, sizeof *parser - offsetof(struct parser, array));
}

void parser_free(struct parser *parser)
{
    array_free(&parser->array);
    text_free(&parser->header);
}

/* "Puzzle 2", "Difficulty: Easy", "[Hard]", or what qqwing says about its work. */
static bool is_heading(struct span line)
{
    enum { LONGEST = 72, SHORT = 24 };
    static const char *const remarks[] = {
        " solved in ", " generated in ", "solution to the puzzle", "solutions to the puzzle",
        " (Row: ",     ". Round: ",      "No solution exists",     "Puzzle is not possible"};
    for (size_t i = 0; i < COUNT_OF(remarks); i++)
        if (span_has(line, remarks[i]))
            return true;
    if (span_starts(line, "Status: ") || span_starts(line, "Summary: "))
        return true;
    if (line.length > LONGEST || !(is_letter(line.data[0]) || line.data[0] == '['))
        return false;
    const char last = line.data[line.length - 1];
    return span_has(line, ": ") || is_one_of(last, ":])") ||
           (is_digit(last) && line.length <= SHORT && span_has(line, " "));
}

/* Among puzzles that take a line each, any stray line gets a result, so that results stay in step.
 */
static void end_prose(struct parser *parser, bool grid_follows, struct records *out)
{
    const struct prose prose = parser->prose;
    parser->prose = (struct prose){0};
    if (prose.odd_lines == 0 ||
        (prose.odd_lines <= LONGEST_TITLE && (grid_follows || !parser->after_puzzle_line)))
        return;
    struct record *record =
        records_add(out, prose.first_line, grid_follows ? FORM_GRID : FORM_LINE);
    if (prose.odd_lines == 1)
        record_reject(record, prose.first_line, "this is text, not a puzzle");
    else
        record_reject(record, prose.first_line, "no puzzle from here to line %" PRIu64,
                      prose.last_line);
}

static void take_prose(struct parser *parser, struct span text, uint64_t line, struct records *out)
{
    block_end(&parser->block, out);
    if (is_heading(text) ||
        (parser->after_blank_line && !parser->prose.odd_lines && text.length <= LONGEST_TITLE))
        return;
    if (parser->prose.odd_lines++ == 0)
        parser->prose.first_line = line;
    parser->prose.last_line = line;
}

static struct record *add_line_record(struct parser *parser, const struct symbols *symbols,
                                      uint64_t line, struct records *out)
{
    block_end(&parser->block, out);
    end_prose(parser, false, out);
    parser->after_puzzle_line = parser->block.after_lines = true;
    struct record *record = records_add(out, line, FORM_LINE);
    symbols_to_puzzle(symbols, &(struct drawing){.box = parser->block.box}, record, out);
    return record;
}

static void take_puzzle_line(struct parser *parser, struct span text, struct span puzzle,
                             uint64_t line, struct records *out)
{
    struct symbols symbols;
    symbols_clear(&symbols);
    symbols_add_text(&symbols, puzzle);
    struct record *record = add_line_record(parser, &symbols, line, out);
    if (is_rounded_puzzle(puzzle))
        record_reject(record, line, ROUNDED_PUZZLE);
    line_take_neighbours(text, puzzle, record);
    record->origin.id = records_keep(out, record->origin.id);
    record->origin.answer = records_keep(out, record->origin.answer);

    const struct span blanks_only = span_trim(puzzle, "0123456789");
    const char blank = (char)(blanks_only.length ? blanks_only.data[0] : '.');
    if (record->puzzle.cells && puzzle.length == 81 && blank_of(symbol_of_char(blank)) &&
        is_packed_puzzle(puzzle.data, blank)) {
        parser->packed_offset = (size_t)(puzzle.data - text.data);
        parser->packed_blank = blank;
    }
}

/* As against a long line of dashes or the like. */
static bool has_cells(const struct symbols *symbols)
{
    for (size_t i = 0; i < MIN(symbols->count, MAX_CELLS); i++)
        if (!(blank_of(symbols->items[i]) & ~(BLANK_ZERO | BLANK_DOT)))
            return true;
    return false;
}

static void take_row(struct parser *parser, struct row *row, uint64_t line, struct records *out)
{
    struct symbols *symbols = &row->symbols;
    if (symbols->count <= MAX_SIZE + 1 || row_is_oversize(row)) {
        end_prose(parser, true, out);
        parser->after_puzzle_line &= symbols->count < MIN_SIZE;
        block_add_row(&parser->block, row, line, out);
    } else if (has_cells(symbols) || (symbols->count == 81 && row->style != STYLE_PACKED)) {
        const bool stray_delimiter = symbols->count <= MAX_CELLS &&
                                     symbols->items[symbols->count - 1] == SYMBOL_EMPTY &&
                                     !memchr(symbols->items, SYMBOL_EMPTY, symbols->count - 1);
        symbols->count -= stray_delimiter && !side_of(symbols->count);
        add_line_record(parser, symbols, line, out);
    } else {
        block_add_gap(&parser->block, GAP_BORDER);
    }
}

/* OpenSudoku keeps each puzzle in a `data` attribute. Returns how much of the text it has used. */
static size_t take_xml(struct parser *parser, struct span text, bool whole, uint64_t line,
                       struct records *out)
{
    if (!whole) {
        const char *last = memrchr(text.data, '>', text.length);
        text.length = last ? (size_t)(last - text.data) + 1 : 0;
    }
    for (struct span rest = text; rest.length; rest = span_after(rest, rest.length > 0)) {
        if (span_starts(rest, parser->in_xml_comment ? "-->" : "<!--"))
            parser->in_xml_comment = !parser->in_xml_comment;
        const bool word_start = rest.data == text.data || is_one_of(rest.data[-1], " \t");
        if (parser->in_xml_comment || !word_start || !span_starts(rest, "data"))
            continue;
        struct span value = span_trim(span_after(rest, 4), " ");
        const bool assigned = span_starts(value, "=");
        value = span_trim(value, " =");
        if (!assigned || value.length == 0 || !is_one_of(value.data[0], "\"'"))
            continue;
        const char quote = value.data[0];
        value = span_after(value, 1);
        value = span_cut(&value, quote);
        struct symbols symbols;
        symbols_clear(&symbols);
        symbols_add_text(&symbols, value);
        add_line_record(parser, &symbols, line, out);
        rest = span_between(span_end(value), span_end(text));
    }
    return text.length;
}

static bool starts_xml(struct span text)
{
    return span_starts(text, "<?xml") || span_starts(text, "<opensudoku") ||
           span_starts(text, "<game ");
}

/* Returns the part of the text that belongs to a literal; its `data` is NULL if none does. */
static struct span find_literal(struct parser *parser, struct span text, struct records *out)
{
    if (parser->array.depth)
        return text;
    const char *start = array_start(text);
    if (!start)
        return (struct span){0};
    if (start != span_trim(text, " \t").data) /* a new variable */
        block_end(&parser->block, out);
    end_prose(parser, true, out);
    parser->after_puzzle_line = parser->block.after_lines = false;
    return span_between(start, span_end(text));
}

/* "Puzzle" is a header over rows of a table, and a title over a grid. */
static bool confirms_header(struct parser *parser, struct span text)
{
    const struct table *table = &parser->table;
    if (parser->header.data[0] == '#' && !memchr(text.data, table->delimiter, text.length))
        return false;
    if (table->column[ROLE_ANSWER] >= 0 || table->column[ROLE_ID] >= 0 ||
        line_find_puzzle(text).data)
        return true;
    struct row row;
    return table->column[ROLE_PUZZLE] > 0 && !array_start(text) &&
           row_split(text, &row) == ROW_OF_TEXT;
}

static bool has_word(struct span text)
{
    for (size_t i = 1; i < text.length; i++)
        if (is_letter(text.data[i]) && is_letter(text.data[i - 1]))
            return true;
    return false;
}

static void take_content(struct parser *parser, struct span text, uint64_t line,
                         struct records *out)
{
    const struct span literal = find_literal(parser, text, out);
    if (literal.data) {
        array_scan(&parser->array, literal, true, line, &parser->block, out);
        return;
    }
    const struct span puzzle = line_find_puzzle(text);
    if (puzzle.data) {
        take_puzzle_line(parser, text, puzzle, line, out);
        return;
    }
    if (has_word(text) && table_read_header(text, &parser->table)) {
        block_end(&parser->block, out);
        text_add_span(&parser->header, text);
        return;
    }
    struct row row;
    const enum row_kind kind = row_split(text, &row);
    if (kind == ROW_OF_CELLS) {
        take_row(parser, &row, line, out);
    } else if (kind == ROW_OF_BORDER) {
        block_add_gap(&parser->block, GAP_BORDER);
    } else {
        take_prose(parser, span_trim(text, " \t"), line, out);
    }
}

/* "#,solution,puzzle", or "# solution,puzzle" as NumPy writes it: only a header can say that the
 * puzzle is second. */
static void note_commented_header(struct parser *parser, struct span comment)
{
    struct table table;
    if (!span_starts(comment, "#") || parser->after_puzzle_line ||
        !table_read_header(span_after(comment, 1), &table) ||
        table.column[ROLE_ANSWER] + table.column[ROLE_ID] == -2)
        return;
    parser->table = table;
    parser->header.length = 0;
    text_add_span(&parser->header, comment);
}

bool parser_take_line(struct parser *parser, char *text, size_t length, uint64_t line,
                      struct records *out)
{
    struct span all = {text, length};
    const struct span visible = span_trim(all, " \t");
    const bool remark = (span_starts(visible, "#") || span_starts(visible, "//")) &&
                        !(parser->header.length && parser->table.column[ROLE_PUZZLE] > 0 &&
                          line_find_puzzle(visible).data); /* an id such as #1 */
    if (parser->header.length && visible.length && !remark) {
        parser->in_table = confirms_header(parser, all);
        if (parser->in_table) {
            end_prose(parser, true, out);
            return false;
        }
        parser->header.length = 0;
    }
    if (parser->array.depth && array_is_interrupted(&parser->array, all))
        array_abandon(&parser->array, &parser->block, out);
    if (!array_object_depth(&parser->array) &&
        !span_has(visible, "\":")) /* JSON's strings stay as they are */
        all.length = simplify_characters(text, length);

    const struct span content = span_trim(all, " \t");
    const bool blank = content.length == 0 && span_count(all, '\t') + 1 < MIN_SIZE;
    parser->in_xml |= starts_xml(content);
    if (parser->in_xml) {
        take_xml(parser, all, true, line, out);
    } else if (blank || (parser->array.depth == 0 &&
                         (span_starts(content, "#") || span_starts(content, "//")))) {
        block_add_gap(&parser->block, blank ? GAP_BLANK_LINE : GAP_COMMENT);
        note_commented_header(parser, content);
    } else {
        parser->packed_blank = 0;
        take_content(parser, all, line, out);
    }
    parser->after_blank_line = blank;
    return true;
}

size_t parser_take_piece(struct parser *parser, struct span piece, uint64_t line,
                         struct records *out)
{
    parser->in_xml |= starts_xml(piece);
    if (parser->in_xml)
        return take_xml(parser, piece, false, line, out);
    const struct span literal =
        parser->in_table ? (struct span){0} : find_literal(parser, piece, out);
    if (!literal.data)
        return 0;
    parser->packed_blank = 0;
    return (size_t)(literal.data - piece.data) +
           array_scan(&parser->array, literal, false, line, &parser->block, out);
}

void parser_flush(struct parser *parser, struct records *out)
{
    if (parser->array.depth)
        array_abandon(&parser->array, &parser->block, out);
    block_end(&parser->block, out);
    end_prose(parser, false, out);
}
