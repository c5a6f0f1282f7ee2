/* CSV and its relatives: a header, and then a record for each row. */
#include "read/packed.h"
#include "read/syntax/csv.h"
#include "read/syntax/header.h"
#include "read/words.h"

struct table_state {
    struct header *header;
    struct span header_line;
    struct records memory; /* for both */
    /* A quote has been followed up to this line in vain, so it is not done again from before it. */
    uint64_t single_lines_until;
};

#define FILLER " \t,;\"\x1a|-:`"

static bool is_filler(struct span row)
{
    return row.length == 0 ||
           (is_one_of(row.data[0], FILLER) && span_trim(row, FILLER).length == 0);
}

/* ---- The head ---- */

/* Moves the cursor from one row to the next, which is empty if there is none near. False if it
 * takes more text. */
static bool find_next_row(struct cursor *cursor, char delimiter, struct span *row)
{
    enum { MOST_LINES = 20 };
    for (int i = 0; i < MOST_LINES; i++) {
        cursor_pass_line(cursor, span_end(*row));
        if (!cursor_line(cursor, row))
            return false;
        if (is_filler(*row) || (is_comment(*row) && !find_puzzle_word(*row).data))
            continue;
        const struct span ahead = {row->data, MIN(cursor->rest.length, MAX_RECORD_BYTES)};
        const char *end;
        if (csv_measure_row(ahead, delimiter, &end) == CSV_QUOTES_CLOSED)
            *row = span_between(row->data, end);
        return end < span_end(ahead) || cursor->final || ahead.length == MAX_RECORD_BYTES;
    }
    row->length = 0;
    return true;
}

/* The one that gives a name for the puzzle, or else the most names. Spaces part names only where
 * it matters which column is which, since two grids are read as those of a line are. */
static char delimiter_of(struct span line, const struct read_options *options,
                         struct records *records)
{
    enum { MANY = 1 << 20 };
    char best = ',';
    size_t best_sense = 0;
    for (const char *delimiter = ",;\t| "; *delimiter; delimiter++) {
        if (!memchr(line.data, *delimiter, line.length))
            continue;
        const struct cell_row names = split_fields(line, *delimiter, records);
        const size_t sense = names_puzzle(names, options, records) * MANY + names.count;
        const bool matters = names.count > 2 || asks_for_columns(options);
        if (*delimiter == ' ' ? !best_sense && matters && count_roles(names, options) > 1
                              : sense > best_sense) {
            best_sense = sense;
            best = *delimiter;
        }
    }
    return best;
}

/* A comment, and words with spaces between, are a header only if all agrees with that. */
static bool is_only_title(struct span line, struct span row_text, const struct header *header,
                          struct cell_row names, struct cell_row row)
{
    if (header->cells)
        return false;
    if (has_any_puzzle(line) || (names.count == 1 && row.count > 1 && has_any_puzzle(row.cells[1])))
        return true;
    if (!header->roles.named)
        return line.data[0] == '#' || (span_has(line, ", ") && !span_has(row_text, ", ")) ||
               header->delimiter == ' ';
    return (line.data[0] == '#' || header->delimiter == ' ') &&
           (header->width < 2 || !row.count || row.count != names.count ||
            !has_any_puzzle(row.cells[column_of_puzzle(header)]));
}

/* The line is at the cursor. The header is set unless it takes more text. */
static enum verdict read_header(struct cursor cursor, struct span line,
                                const struct read_options *options, struct header *header,
                                struct records *records)
{
    const struct span text = span_after(line, span_starts(line, "#")); /* as NumPy writes it */
    const char delimiter = delimiter_of(span_trim(text, " "), options, records);
    const struct cell_row names = split_fields(text, delimiter, records);
    struct span row_text = line;
    for (int i = 0;; i++) {
        if (!find_next_row(&cursor, delimiter, &row_text))
            return VERDICT_NEEDS_MORE;
        const struct cell_row row =
            row_text.length ? split_fields(row_text, delimiter, records) : (struct cell_row){0};
        const bool found = header_open(header, names, row, options, records);
        header->delimiter = delimiter;
        const bool may_be_bad = i < MOST_BAD_ROWS && may_be_bad_row(header, names, row, options);
        if ((found && header->roles.at[ROLE_PUZZLE]) || !may_be_bad)
            return found && !records->failed && !is_only_title(line, row_text, header, names, row)
                       ? VERDICT_YES
                       : VERDICT_NO;
    }
}

static enum verdict recognises(const struct head *head)
{
    enum { SHORTEST_NUMBERED = 2 * 81 + 64, LONGEST = 64 << 10 };
    const struct span line = head->line;
    if (line.length > LONGEST || find_puzzle_word(line).data ||
        (line.length < SHORTEST_NUMBERED && !(classes_in(line) & (CHAR_LETTER | CHAR_NOT_ASCII))))
        return VERDICT_NO;
    struct header header;
    const struct cursor cursor = {head->text, .final = head->whole};
    return read_header(cursor, line, head->options, &header, head->scratch);
}

static enum step take_header(struct table_state *table, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    struct records *out = &scanner->out->finished;
    struct header header;
    struct span line;
    if (!cursor_line(cursor, &line) ||
        read_header(*cursor, line, scanner->options, &header, out) == VERDICT_NEEDS_MORE)
        return STEP_NEEDS_MORE;
    table->header = header_copy(&header, &table->memory);
    table->header_line = records_keep(&table->memory, line);
    out->failed |= table->memory.failed;
    scanner->stopped = header_reject(&header, cursor->line, scanner);
    cursor_pass_line(cursor, span_end(line));
    return STEP_TAKEN;
}

/* ---- The rows ---- */

/* A delimiter that lacks its quotes moves all the cells after it, so a long row is not graded. */
static void parse_row(struct parser *parser, const struct passage *passage)
{
    enum { USUAL_WIDTH = 32 };
    const struct header *header = passage->context;
    const size_t width = header->width;
    struct span usual[USUAL_WIDTH], rest = passage->text;
    struct span *cells = width < USUAL_WIDTH
                             ? usual
                             : records_take(parser->entries.out, (width + 1) * sizeof *cells);
    const bool is_json = span_starts(rest, "{\""), is_xml = span_starts(rest, "<?xml");
    size_t count = 0;
    while (cells && count < width && rest.data)
        cells[count++] = csv_unquote(csv_cut(&rest, header->delimiter));
    if (cells && rest.data && !is_filler(rest))
        cells[count++] = span_trim(rest, " ");
    for (size_t i = 0; i < header->unnamed && rest.data; i++)
        (void)csv_cut(&rest, header->delimiter);
    const bool is_short = count < width, is_long = rest.data && !is_filler(rest);
    struct record *record =
        read_row(header, (struct cell_row){cells, count, .number = passage->line}, parser);
    if ((is_json || is_xml) && (is_short || !is_pending(record)))
        record_reject(record, passage->line, "this is %s, " IN_ANOTHER_SYNTAX,
                      is_json ? "JSON" : "XML");
    else if (is_short)
        record_reject(record, passage->line, "the row has %zu field%s, and the header %zu", count,
                      count == 1 ? "" : "s", width);
    else if (is_long && (parser->entries.options->grades || !is_pending(record)))
        record_reject(record, passage->line,
                      "the row has more fields than the header names; name each column, and put a "
                      "field that holds '%s' in quotes",
                      header->delimiter == '\t' ? "\\t" : (char[]){header->delimiter, '\0'});
}

/* The row starts with that line, and goes on for as long as a quote is open. */
static enum step take_row(struct table_state *table, const struct header *header, struct span line,
                          struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    const char *end = span_end(line);
    uint64_t more_lines = 0;
    if (memchr(line.data, '"', line.length) && !span_starts(line, "{\"")) {
        const size_t left = (size_t)(span_end(cursor->rest) - line.data);
        const bool single = cursor->line < table->single_lines_until;
        const struct span ahead =
            single ? line : (struct span){line.data, MIN(left, MAX_RECORD_BYTES + 1)};
        const enum csv_quotes quotes = csv_measure_row(ahead, header->delimiter, &end);
        const bool cut = !single && end == span_end(ahead);
        if (cut && !cursor->final && ahead.length <= MAX_RECORD_BYTES)
            return STEP_NEEDS_MORE;
        more_lines = count_line_ends(span_between(line.data, end));
        if (quotes != CSV_QUOTES_CLOSED || end - line.data > MAX_RECORD_BYTES) {
            table->single_lines_until = MAX(table->single_lines_until, cursor->line + more_lines);
            scanner_reject(scanner, cursor->line, header->form, "a quoted field is not closed")
                ->origin.flaw = cut ? FLAW_CUT_SHORT : FLAW_OTHER;
            cursor_pass_line(cursor, span_end(line));
            return STEP_TAKEN;
        }
    }
    reading_add(scanner->out, (struct passage){parse_row, span_between(line.data, end),
                                               cursor->line, .context = header});
    cursor->line += more_lines;
    cursor_pass_line(cursor, end);
    return STEP_TAKEN;
}

/* Where the puzzle is not the first column, # may start an id. */
static bool is_comment_row(const struct header *header, struct span row)
{
    return span_starts(row, "#") && !is_sheet_error(row) &&
           (column_of_puzzle(header) == 0 || !find_puzzle_word(row).data);
}

/* Tells most rows from a header at one look: a puzzle near the start of a row covers this place. */
static bool has_cells_in_the_middle(struct span row)
{
    enum { PLACE = 64 };
    return row.length >= PLACE + sizeof(chars16) &&
           !any_set(~digits_and_blanks(*(const chars16 *)(row.data + PLACE), '.'));
}

static bool is_other_header(const struct header *header, struct span row, struct scanner *scanner)
{
    if (has_cells_in_the_middle(row) || find_puzzle_word(row).data ||
        !(classes_in(row) & CHAR_LETTER) || holds_cells(row))
        return false;
    struct records *out = &scanner->out->finished;
    return is_second_header(header, split_fields(row, header->delimiter, out), scanner->options,
                            out);
}

static enum step step(struct scanner *scanner, void *state)
{
    struct table_state *table = state;
    struct cursor *cursor = &scanner->cursor;
    if (!table->header)
        return take_header(table, scanner);
    /* The reading is parsed when the table may be gone. */
    const struct header *header = header_copy(table->header, &scanner->out->finished);
    for (struct span line; scanner_goes_on(scanner);) {
        if (!cursor_line(cursor, &line))
            return STEP_NEEDS_MORE;
        const struct span row = after_byte_order_mark(line); /* where files have been joined */
        if (line.length > MAX_RECORD_BYTES) {
            scanner_reject(scanner, cursor->line, header->form, TOO_LONG);
            cursor->skipping = true;
        } else if (is_filler(row) || names_match(row, table->header_line) ||
                   is_comment_row(header, row)) {
            cursor_pass_line(cursor, span_end(row));
        } else if (is_other_header(header, row, scanner)) {
            scanner_reject(scanner, cursor->line, header->form, SECOND_HEADER);
            scanner->stopped = true;
        } else if (take_row(table, header, row, scanner) == STEP_NEEDS_MORE) {
            return STEP_NEEDS_MORE;
        }
    }
    return STEP_TAKEN;
}

static void finish(struct scanner *scanner MAYBE_UNUSED, void *state)
{
    records_free(&((struct table_state *)state)->memory);
}

const struct syntax table_syntax = {
    .name = "table",
    .media = 1 << MEDIUM_TEXT,
    .has_columns = true,
    .form = FORM_TABLE,
    .state_bytes = sizeof(struct table_state),
    .recognises = recognises,
    .step = step,
    .finish = finish,
};
