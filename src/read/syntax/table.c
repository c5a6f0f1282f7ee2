/* CSV and its relatives: a header, and then a record for each row. */
#include "read/names.h"
#include "read/notation.h"
#include "read/packed.h"
#include "read/symbols.h"
#include "read/syntax/columns.h"
#include "read/syntax/syntax.h"
#include "read/words.h"

struct table_state {
    struct columns columns;
    struct text header;
    /* A quote has been followed up to this line in vain, so it is not done again from before it. */
    uint64_t single_lines_until;
};

#define FILLER " \t,;\"\x1a|-:`"

static bool is_filler(struct span row)
{
    return row.length == 0 ||
           (is_one_of(row.data[0], FILLER) && span_trim(row, FILLER).length == 0);
}

/* Where the puzzle is not the first column, # may start an id. */
static bool is_comment_row(const struct columns *columns, struct span row)
{
    return span_starts(row, "#") && !is_sheet_error(row) &&
           (columns->of[ROLE_PUZZLE] == 0 || !find_puzzle_word(row).data);
}

/* The first row under a header, which is empty if there is none near. False if it takes
 * more text. */
static bool find_first_row(struct cursor cursor, const struct columns *columns, struct span *row)
{
    enum { MOST_LINES = 20 };
    cursor_pass_line(&cursor, span_end(columns->header));
    for (int i = 0; i < MOST_LINES; i++) {
        if (!cursor_line(&cursor, row))
            return false;
        if (!is_filler(*row) && !is_comment_row(columns, *row))
            return true;
        cursor_pass_line(&cursor, span_end(*row));
    }
    row->length = 0;
    return true;
}

static bool may_be_puzzle(struct span field)
{
    if (find_puzzle_word(field).data || readable_notation_of(span_trim(field, "\"")))
        return true;
    struct symbols symbols;
    symbols_clear(&symbols);
    symbols_add_text(&symbols, field);
    const bool goes_on = span_starts(field, "\"") && !closing_quote(span_after(field, 1));
    return goes_on || (symbols.count >= (size_t)MIN_SIZE * MIN_SIZE && !symbols.bad[0]);
}

/* With no name to go by, it is the first column that holds one and has no other role. */
static int find_puzzle_column(const struct columns *columns, struct span row)
{
    int other = NO_COLUMN;
    bool any = false;
    for (int column = 0; row.data; column++) {
        const bool holds = may_be_puzzle(cut_field(&row, columns->delimiter)),
                   free = column != columns->of[ROLE_ANSWER] && column != columns->of[ROLE_ID];
        if (holds && free)
            return column;
        any |= holds;
        other = free && other == NO_COLUMN ? column : other;
    }
    return any ? other : NO_COLUMN;
}

static bool asks_for_columns(const struct read_options *options)
{
    return options->keep_columns[0] || missing_role(options, 0) != ROLE_NONE;
}

/* "Puzzle" is a header over the rows of a table, and a title over a grid. */
static bool confirm(struct columns *columns, struct span row, const struct read_options *options)
{
    const int *of = columns->of;
    const bool sure = of[ROLE_PUZZLE] != NO_COLUMN && !columns->doubtful;
    columns->form = sure || asks_for_columns(options) ? FORM_TABLE : FORM_LINE;
    if (columns->cells)
        return true;
    if (sure)
        return of[ROLE_ANSWER] != NO_COLUMN || of[ROLE_ID] != NO_COLUMN ||
               find_puzzle_word(row).data ||
               ((columns->named > 1 || options->column[ROLE_PUZZLE][0]) &&
                may_be_puzzle(field_at(row, columns->delimiter, of[ROLE_PUZZLE]))) ||
               (of[ROLE_PUZZLE] > 0 && classes_in(row) & CHAR_LETTER &&
                !char_is(row.data[0], CHAR_OPENER) && !holds_cells(row));
    const int found = find_puzzle_column(columns, row);
    if (of[ROLE_PUZZLE] == NO_COLUMN)
        columns->of[ROLE_PUZZLE] = found;
    /* As on a line with no header over it, what stands before the puzzle is its id. */
    if (of[ROLE_ID] == NO_COLUMN && of[ROLE_PUZZLE] > 0 && of[ROLE_ANSWER] != 0 &&
        columns->form == FORM_LINE)
        columns->of[ROLE_ID] = 0;
    return found != NO_COLUMN && field_at(row, columns->delimiter, 1).data;
}

static int count_fields(struct span row, char delimiter)
{
    int count = 0;
    for (; row.data; count++)
        cut_field(&row, delimiter);
    return count;
}

/* Names that say nothing still make a table if its rows cannot be read as lines: if the puzzle is
 * not one word, but a list, a drawing or a prompt. */
static enum beginning confirm_by_row(struct columns *columns, struct cursor cursor)
{
    enum { FURTHEST = 16 << 10, SHORTEST_DRAWING = 2 * MIN_SIZE * MIN_SIZE - 1 };
    struct span row;
    cursor_pass_line(&cursor, span_end(columns->header));
    if (!cursor_line(&cursor, &row))
        return BEGINS_MAYBE;
    if ((row.length < SHORTEST_DRAWING && !memchr(row.data, '"', row.length)) ||
        find_puzzle_word(row).data)
        return BEGINS_NOT;
    const struct span ahead = {row.data, MIN(cursor.rest.length, FURTHEST)};
    const char *end;
    const enum quoting quoting = measure_row(ahead, columns->delimiter, &end);
    if (end == span_end(ahead) && !cursor.final && ahead.length < FURTHEST)
        return BEGINS_MAYBE;
    row = span_between(row.data, end);
    if (quoting != QUOTES_CLOSED ||
        count_fields(row, columns->delimiter) != count_fields(columns->header, columns->delimiter))
        return BEGINS_NOT;
    int found = 0;
    for (int column = 0; row.data && found < 2; column++) {
        const struct span field = cut_field(&row, columns->delimiter);
        if (field.length >= SHORTEST_DRAWING && holds_cells(field))
            columns->of[found++ ? ROLE_ANSWER : ROLE_PUZZLE] = column;
    }
    columns->form = FORM_TABLE;
    return found ? BEGINS_HERE : BEGINS_NOT;
}

/* Names with spaces between are a header only where it matters which column is which. */
static struct columns columns_of_header(struct span line, const struct read_options *options)
{
    const struct columns columns = columns_of(line, options);
    if (columns.named != 1 || !columns.doubtful || !memchr(line.data, ' ', line.length))
        return columns;
    const struct columns spaced = columns_parted_by(line, ' ', options);
    return !spaced.doubtful && (spaced.two_answers || asks_for_columns(options)) ? spaced : columns;
}

static enum beginning read_header(const struct scanner *scanner, struct span line,
                                  struct columns *columns)
{
    line = after_byte_order_mark(line);
    /* NumPy writes a header as a comment. */
    const bool commented = span_starts(line, "#");
    *columns = columns_of_header(span_after(line, commented), scanner->options);
    const int *of = columns->of;
    const bool names_puzzle = of[ROLE_PUZZLE] != NO_COLUMN && !columns->doubtful,
               names_more = of[ROLE_ANSWER] != NO_COLUMN || of[ROLE_ID] != NO_COLUMN;
    const bool matters = of[ROLE_ANSWER] != NO_COLUMN || asks_for_columns(scanner->options);
    if (commented && (scanner->after_records || !names_more || !(names_puzzle || columns->cells)))
        return BEGINS_NOT;
    if (!names_puzzle && !columns->cells && !(columns->named > 1 && matters))
        return columns->named > 1 && !holds_cells(line) ? confirm_by_row(columns, scanner->cursor)
                                                        : BEGINS_NOT;
    struct span row;
    if (!find_first_row(scanner->cursor, columns, &row))
        return BEGINS_MAYBE;
    if (row.length == 0 || (commented && !memchr(row.data, columns->delimiter, row.length)))
        return BEGINS_NOT;
    if (columns->delimiter == ' ' && count_fields(span_trim(row, " "), ' ') != columns->named)
        return BEGINS_NOT;
    return confirm(columns, row, scanner->options) ? BEGINS_HERE : BEGINS_NOT;
}

static enum beginning begins(const struct scanner *scanner, const struct line *line)
{
    enum { SHORTEST_NUMBERED = 2 * CLASSIC_CELLS + 64, LONGEST = 64 << 10 };
    const struct span text = line->text;
    struct columns columns;
    if (line->puzzle.data || text.length > LONGEST ||
        (text.length < SHORTEST_NUMBERED && !(classes_in(text) & CHAR_LETTER)))
        return BEGINS_NOT;
    return read_header(scanner, text, &columns);
}

/* Returns true if it has, since the options name a column that the table lacks. */
static bool reject_header(const struct columns *columns, struct scanner *scanner)
{
    const struct read_options *options = scanner->options;
    struct text names = {0}, all = {0};
    for (struct span rest = columns->header; rest.data;) {
        const struct span name = column_name(cut_field(&rest, columns->delimiter));
        list_name(&names, name);
        kept_add(&all, name, name);
    }
    struct records *out = &scanner->out->finished;
    const struct kept *present = kept_finish(&all, out);
    const char *setting = NULL;
    struct span wanted = {0};
    for (enum role role = 0; role < ROLE_NONE && !setting; role++) {
        wanted = span_of(options->column[role]);
        setting = wanted.length && !kept_value(present, wanted).data ? role_setting(role) : NULL;
    }
    struct span rest = span_of(keeps_all_columns(options) ? "" : options->keep_columns);
    while (rest.length && !setting) {
        wanted = next_kept_name(&rest);
        setting = kept_value(present, wanted).data ? NULL : "keep_columns";
    }
    if (setting)
        reject_missing(records_add(out, scanner->cursor.line, FORM_TABLE), setting, wanted, &names);
    text_free(&names);
    return setting;
}

static enum step take_header(struct table_state *table, struct scanner *scanner)
{
    struct span line;
    (void)cursor_line(&scanner->cursor, &line);
    (void)read_header(scanner, line, &table->columns);
    grids_end(&scanner->grids, &scanner->out->finished);
    scanner->stopped =
        asks_for_columns(scanner->options) && reject_header(&table->columns, scanner);
    text_add_span(&table->header, table->columns.header);
    scanner->out->finished.failed |= table->header.failed;
    table->columns.header = text_span(&table->header);
    cursor_pass_line(&scanner->cursor, span_end(line));
    return STEP_TAKEN;
}

/* The reading is parsed when the table may be gone, so it gets a copy of the columns. */
static const struct columns *lend_columns(const struct table_state *table, struct reading *reading)
{
    struct columns *copy = records_take(&reading->finished, sizeof *copy);
    if (!copy)
        return NULL;
    *copy = table->columns;
    copy->header = records_keep(&reading->finished, copy->header);
    if (copy->two_answers)
        reading_note_graded(reading, column_name(field_at(table->columns.header, copy->delimiter,
                                                          copy->of[ROLE_ANSWER])));
    return copy;
}

/* The row starts with that line, and goes on for as long as a quote is open. */
static enum step take_row(struct table_state *table, const struct columns *columns,
                          struct span line, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    const char *end = span_end(line);
    uint64_t more_lines = 0;
    if (memchr(line.data, '"', line.length)) {
        const size_t left = (size_t)(span_end(cursor->rest) - line.data);
        const bool single = cursor->line < table->single_lines_until;
        const struct span ahead =
            single ? line : (struct span){line.data, MIN(left, MAX_RECORD_BYTES + 1)};
        const enum quoting quoting = measure_row(ahead, columns->delimiter, &end);
        const bool cut = !single && end == span_end(ahead);
        if (cut && !cursor->final && ahead.length <= MAX_RECORD_BYTES)
            return STEP_NEEDS_MORE;
        more_lines = count_line_ends(span_between(line.data, end));
        if (quoting != QUOTES_CLOSED || end - line.data > MAX_RECORD_BYTES) {
            table->single_lines_until = MAX(table->single_lines_until, cursor->line + more_lines);
            scanner_reject(scanner, cursor->line, columns->form, "a quoted field is not closed");
            cursor_pass_line(cursor, span_end(line));
            return STEP_TAKEN;
        }
    }
    reading_add(scanner->out, (struct passage){parse_row, span_between(line.data, end),
                                               cursor->line, .context = columns});
    cursor->line += more_lines;
    cursor_pass_line(cursor, end);
    return STEP_TAKEN;
}

/* Where tables have been joined, the next may have other columns. */
static bool is_other_header(struct span row, const struct read_options *options)
{
    if (row.length >= CLASSIC_CELLS || !(classes_in(row) & CHAR_LETTER))
        return false;
    const struct columns other = columns_of(row, options);
    return !other.doubtful &&
           (other.of[ROLE_ID] != NO_COLUMN || other.of[ROLE_ANSWER] != NO_COLUMN);
}

static enum step step(struct scanner *scanner, void *state)
{
    struct table_state *table = state;
    struct cursor *cursor = &scanner->cursor;
    if (!table->columns.delimiter)
        return take_header(table, scanner);
    const struct columns *columns = lend_columns(table, scanner->out);
    if (!columns)
        return STEP_NEEDS_MORE;
    for (struct span line; cursor->rest.length && reading_room(scanner->out);) {
        if (!cursor_line(cursor, &line))
            return STEP_NEEDS_MORE;
        if (line.length > MAX_RECORD_BYTES) {
            scanner_reject(scanner, cursor->line, columns->form, TOO_LONG);
            cursor->skipping = true;
            break;
        }
        line = after_byte_order_mark(line); /* where files have been joined */
        if (is_filler(line) || names_match(line, columns->header) || is_comment_row(columns, line))
            cursor_pass_line(cursor, span_end(line));
        else if (is_other_header(line, scanner->options))
            return STEP_ENDS;
        else if (take_row(table, columns, line, scanner) == STEP_NEEDS_MORE)
            return STEP_NEEDS_MORE;
    }
    return STEP_TAKEN;
}

static void finish(struct scanner *scanner, void *state)
{
    (void)scanner;
    text_free(&((struct table_state *)state)->header);
}

const struct syntax table_syntax = {sizeof(struct table_state), begins, step, finish,
                                    .has_columns = true};
