/* Grids in the cells of a sheet: a workbook's, or one that was saved as CSV. */
#include "read/fold.h"
#include "read/input/documents.h"
#include "read/notation/value.h"
#include "read/sheet/survey.h"
#include "read/syntax/csv.h"
#include "read/syntax/lines.h"
#include "read/syntax/sheet_head.h"
#include "read/syntax/table_cells.h"
#include "read/words.h"

struct sheet_state {
    bool begun;
    struct table *table; /* if a workbook's sheet has turned out to be one */
    uint64_t rows;       /* so far */
    bool overflowed;

    /* For CSV. */
    char delimiter;
    int64_t gap_row;          /* the row that the last empty lines stand before */
    uint64_t gap, gap_before; /* how many they are, and how many a block may have within it */
    bool in_other_text;

    struct survey survey;
};

static enum verdict recognises(const struct head *head)
{
    return head->medium == MEDIUM_WORKBOOK ? VERDICT_YES : looks_like_sheet(head);
}

static void end_block(struct sheet_state *sheet, struct scanner *scanner)
{
    survey_end_block(&sheet->survey, &scanner->documents->part, &scanner->out->finished);
}

static void end_row(struct sheet_state *sheet, struct sheet_row *row, int width,
                    struct scanner *scanner)
{
    struct window *window = &sheet->survey.placer.window;
    struct records *out = &scanner->out->finished;
    window->end++;
    window->width = MAX(window->width, MIN(width, SHEET_COLUMNS));
    row_finish(row);
    out->failed |= row->words.failed;
    if (row->overflows && !sheet->overflowed)
        record_reject(records_add(out, row->line, FORM_GRID), row->line,
                      "the sheet has values past its first 1,024 columns");
    sheet->overflowed |= row->overflows;
    survey_row_added(&sheet->survey, &scanner->documents->part, out);
}

/* Empty lines part grids, unless as many come after each row, or after each band of boxes. */
static void take_empty_line(struct sheet_state *sheet, struct scanner *scanner)
{
    const struct window *window = &sheet->survey.placer.window;
    if (sheet->gap_row != window->end) {
        const int64_t rows = window->end - MAX(sheet->gap_row, window->first);
        sheet->gap_before = sheet->gap_row > window->first ? sheet->gap : UINT64_MAX;
        sheet->gap_before = rows * rows > window->width ? 0 : sheet->gap_before;
        sheet->gap_row = window->end;
        sheet->gap = 0;
    }
    if (++sheet->gap > sheet->gap_before)
        end_block(sheet, scanner);
}

/* A title or a comment, or else puzzles that are not written as the sheet's are. */
static void take_other_line(struct sheet_state *sheet, struct span line, struct scanner *scanner)
{
    const uint64_t number = scanner->cursor.line;
    end_block(sheet, scanner);
    if (is_comment(line))
        return;
    if (find_puzzle_word(line).data) {
        reading_add(scanner->out, (struct passage){parse_line, line, .line = number});
    } else if (holds_cells(line) && !sheet->in_other_text) {
        record_reject(records_add(&scanner->out->finished, number, FORM_GRID), number,
                      "these cells are not parted as the sheet's are; put them in another file");
        sheet->in_other_text = true;
    }
}

static bool is_row(struct sheet_state *sheet, struct span line)
{
    enum { SHORTEST_PUZZLE = MIN_SIZE * MIN_SIZE };
    const size_t delimiters = span_count(line, sheet->delimiter);
    if (delimiters + 1 < MIN_SIZE || (sheet->delimiter == ',' && span_count(line, ';') >= MIN_SIZE))
        sheet->delimiter = delimiter_of(line);
    if (!sheet->delimiter || is_remark(line))
        return false;
    for (struct span rest = line; rest.data && line.length > 2 * delimiters + SHORTEST_PUZZLE;)
        if (find_puzzle_word(csv_cut(&rest, sheet->delimiter)).data)
            return false;
    return true;
}

static void take_line(struct sheet_state *sheet, struct span line, struct scanner *scanner)
{
    struct window *window = &sheet->survey.placer.window;
    struct sheet_row *row = window_next_row(window, ++sheet->rows, scanner->cursor.line);
    int width = 0;
    if (line.length && row_set_marks(row, line, sheet->delimiter)) {
        width = row->count;
    } else if (!is_row(sheet, line)) {
        if (span_trim(line, " \t\x1a").length)
            take_other_line(sheet, line, scanner);
        else
            take_empty_line(sheet, scanner);
        return;
    } else {
        for (; line.data; width++)
            row_add_text(row, span_trim(csv_cut(&line, sheet->delimiter), "\""));
    }
    /* A note that was typed after a row makes it longer than the others. */
    row->width = row->cells[row->count - 1] == SYMBOL_BAD ? 0 : width;
    sheet->in_other_text = false;
    end_row(sheet, row, width, scanner);
}

/* A note in quotes may run over several lines. False if it takes more text to tell. */
static bool extend_over_quotes(const struct cursor *cursor, struct span *line)
{
    const struct span ahead = {line->data, MIN(cursor->rest.length, MAX_RECORD_BYTES)};
    const char *end, delimiter = delimiter_of(*line);
    const enum csv_quotes quotes =
        csv_measure_row(ahead, (char)(delimiter ? delimiter : ','), &end);
    if (end == span_end(ahead) && !cursor->final && ahead.length < MAX_RECORD_BYTES)
        return false;
    if (quotes == CSV_QUOTES_CLOSED)
        *line = span_between(line->data, end);
    return true;
}

static enum step step_in_csv(struct sheet_state *sheet, struct scanner *scanner)
{
    struct cursor *cursor = &scanner->cursor;
    for (struct span line; cursor->rest.length && reading_room(scanner->out);) {
        if (!cursor_line(cursor, &line))
            return STEP_NEEDS_MORE;
        if (line.length > MAX_RECORD_BYTES) {
            end_block(sheet, scanner);
            scanner_reject(scanner, cursor->line, FORM_GRID, TOO_LONG);
            cursor->skipping = true;
            break;
        }
        const bool quoted = memchr(line.data, '"', line.length);
        if (quoted && !extend_over_quotes(cursor, &line))
            return STEP_NEEDS_MORE;
        take_line(sheet, after_byte_order_mark(line), scanner);
        cursor->line += quoted ? count_line_ends(line) : 0;
        cursor_pass_line(cursor, span_end(line));
    }
    return STEP_TAKEN;
}

/* Text that was pasted into a sheet has a line of a drawn grid in each cell of one column. */
enum pasted { PASTED_NOT, PASTED_BORDER, PASTED_ROW };

static enum pasted read_pasted_line(struct span text, struct symbols *symbols)
{
    char copy[256];
    if (text.length > sizeof copy)
        return PASTED_NOT;
    text = fold_to_ascii(memcpy(copy, text.data, text.length), text.length);
    if (!span_trim(text, "-=+|*.:' ").length &&
        (span_has(text, "---") || span_has(text, "===") || span_has(text, "+++")))
        return PASTED_BORDER;
    /* Only a 9x9's cells may be packed; other such runs are more often dates or numbers. */
    struct span rest = text;
    symbols_clear(symbols);
    for (struct span word; (word = take_word(&rest, CHAR_PARTS_CELLS)).length;)
        symbols_add_word(symbols, word);
    if (!symbols->bad[0] && is_usual_size((int)symbols->count))
        return PASTED_ROW;
    symbols_clear(symbols);
    for (struct span word; (word = take_word(&text, CHAR_PARTS_CELLS)).length;)
        symbols_add_packed(symbols, word);
    bool digits = symbols->count == 9;
    for (size_t i = 0; digits && i < 9; i++)
        digits = symbols->items[i] <= 9 ||
                 (blank_of(symbols->items[i]) && symbols->items[i] != SYMBOL_DASH);
    return digits ? PASTED_ROW : PASTED_NOT;
}

/* The context is the cell's part. An error is left to get the sheet's, in its message too. */
static void parse_cell(struct parser *parser, const struct passage *passage)
{
    struct records *out = parser->entries.out;
    size_t made = out->count;
    if (find_line_end(passage->text))
        read_string(passage->text, passage->line, parser->entries.options->box, out);
    else
        parse_line(parser, &(struct passage){parse_line, passage->text, .line = passage->line});
    for (; made < out->count; made++)
        if (is_pending(&out->items[made]))
            out->items[made].origin.part = passage->context;
}

static void take_puzzle_cell(const struct cell_row *cells, size_t column, struct scanner *scanner)
{
    struct records *store = &scanner->out->finished;
    struct part part = scanner->documents->part;
    part.row = (uint32_t)cells->number;
    part.column = (uint32_t)column + 1;
    reading_add(scanner->out,
                (struct passage){parse_cell, records_keep(store, cells->cells[column]),
                                 cells->number, .context = records_keep_part(store, &part)});
}

static bool holds_whole_puzzle(struct span text)
{
    return text.length >= (size_t)MIN_SIZE * MIN_SIZE &&
           (find_puzzle_word(text).data || (find_line_end(text) && holds_cells(text)));
}

static void take_cells(struct sheet_state *sheet, const struct cell_row *cells,
                       struct scanner *scanner)
{
    enum { MOST_EMPTY_ROWS = MAX_SIZE + 1 }; /* more would part grids no better */
    struct window *window = &sheet->survey.placer.window;
    for (uint64_t number =
             MAX(sheet->rows + 1, cells->number - MIN(cells->number, MOST_EMPTY_ROWS));
         number < cells->number; number++)
        end_row(sheet, window_next_row(window, number, number), SHEET_COLUMNS, scanner);
    sheet->rows = cells->number;

    size_t first = 0;
    while (!cells->cells[first].length)
        first++;
    const bool alone = first + 1 == cells->count;
    if (alone && holds_whole_puzzle(cells->cells[first])) {
        end_block(sheet, scanner);
        take_puzzle_cell(cells, first, scanner);
        return;
    }
    struct symbols symbols;
    const enum pasted pasted = alone ? read_pasted_line(cells->cells[first], &symbols) : PASTED_NOT;
    if (pasted == PASTED_BORDER)
        return;
    struct sheet_row *row = window_next_row(window, cells->number, cells->number);
    for (size_t i = 0; i < (pasted ? first : cells->count); i++) {
        const struct shape named = shape_of_box_note(cells->cells[i]); /* our workbooks have it */
        if (named.size)
            sheet->survey.placer.box = named;
        if (holds_whole_puzzle(cells->cells[i]))
            take_puzzle_cell(cells, i, scanner);
        row_add_text(row, cells->cells[i]);
    }
    for (size_t i = 0; pasted && i < symbols.count; i++)
        row_add_symbol(row, symbols.items[i]);
    end_row(sheet, row, SHEET_COLUMNS, scanner);
}

static void take_row(struct sheet_state *sheet, const struct cell_row *row, struct scanner *scanner)
{
    if (sheet->table)
        table_add_row(sheet->table, row, scanner);
    else
        take_cells(sheet, row, scanner);
}

static struct cell_row keep_row(struct cell_row row, struct records *store, size_t *bytes)
{
    struct span *cells = records_take(store, row.count * sizeof *cells);
    for (size_t i = 0; cells && i < row.count; i++) {
        cells[i] = records_keep(store, row.cells[i]);
        *bytes += sizeof *cells + cells[i].length;
    }
    const struct span flags =
        records_keep(store, (struct span){(const char *)row.is_json, row.count});
    return (struct cell_row){cells, row.count, row.number, (const bool *)flags.data};
}

/* A workbook that we write ends with a sheet that sums up the others. */
static bool is_our_summary(const struct cell_row *rows, size_t count)
{
    return count > 1 && rows[1].number == 2 && span_is(rows[0].cells[0], "Summary") &&
           span_is(rows[1].cells[0], "Time (s)");
}

/* The first rows show whether the sheet is a table. */
static void take_head(struct sheet_state *sheet, struct scanner *scanner)
{
    struct cell_row rows[TABLE_HEAD_ROWS];
    struct records store = {0};
    size_t count = 0, bytes = 0, header_rows = 0;
    for (; count < TABLE_HEAD_ROWS && bytes <= (size_t)4 * MAX_RECORD_BYTES &&
           scanner->documents->next_row(scanner->documents, &rows[count]);
         count++)
        rows[count] = keep_row(rows[count], &store, &bytes);
    scanner->out->finished.failed |= store.failed;
    scanner->stopped = !store.failed && is_our_summary(rows, count);
    if (!store.failed && !scanner->stopped) {
        sheet->table = table_open(rows, count, scanner, &header_rows);
        for (size_t i = sheet->table ? header_rows : 0; i < count && !scanner->stopped; i++)
            take_row(sheet, &rows[i], scanner);
    }
    records_free(&store);
}

static enum step step_in_workbook(struct sheet_state *sheet, struct scanner *scanner)
{
    enum { STEP_BYTES = 256 << 10 };
    struct cell_row row;
    for (size_t bytes = 0; bytes < STEP_BYTES && reading_room(scanner->out) && !scanner->stopped;) {
        if (!scanner->documents->next_row(scanner->documents, &row))
            return STEP_ENDS;
        take_row(sheet, &row, scanner);
        for (size_t i = 0; i < row.count; i++)
            bytes += 1 + row.cells[i].length;
    }
    return STEP_TAKEN;
}

static enum step step(struct scanner *scanner, void *state)
{
    struct sheet_state *sheet = state;
    const bool is_csv = scanner->documents->medium == MEDIUM_TEXT;
    if (!sheet->begun) {
        sheet->begun = true;
        sheet->survey.placer.box = scanner->options->box;
        sheet->survey.placer.window.has_edges = is_csv;
        if (!is_csv)
            take_head(sheet, scanner);
    }
    return is_csv ? step_in_csv(sheet, scanner) : step_in_workbook(sheet, scanner);
}

static void finish(struct scanner *scanner, void *state)
{
    struct sheet_state *sheet = state;
    end_block(sheet, scanner);
    if (sheet->table)
        table_close(sheet->table);
    window_free(&sheet->survey.placer.window);
}

const struct syntax sheet_syntax = {
    .name = "sheet",
    .media = 1 << MEDIUM_TEXT | 1 << MEDIUM_WORKBOOK,
    .state_bytes = sizeof(struct sheet_state),
    .recognises = recognises,
    .step = step,
    .finish = finish,
};
